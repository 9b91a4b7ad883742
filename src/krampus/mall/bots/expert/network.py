"""The fitted evaluation. Shoppers and stores each share one set of weights, so their numbers mean nothing to it."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from krampus.mall.bots.expert.features import MALL_WIDTH, SEATS, SHOPPER_WIDTH, STORE_WIDTH, TIES
from krampus.mall.cards import STORES

Weights: TypeAlias = Mapping[str, Any]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_STORES = len(STORES)
_TIES = TIES * _STORES
_NARROW, _WIDE = 24, 48
LAYERS = {  # inputs and outputs
    "shopper": (SHOPPER_WIDTH - _TIES, _NARROW),
    "mall": (MALL_WIDTH + _NARROW, _NARROW),
    "store": (STORE_WIDTH + TIES * _NARROW, _WIDE),
    "mall_to_store": (_NARROW, _WIDE),
    "store_again": (_WIDE, _WIDE),
    "shopper_again": (_NARROW + 2 * _NARROW, _WIDE),
    "team": (2 * _WIDE + _NARROW, 64),
    "team_again": (64, 32),
    "verdict": (32 + 2 * _WIDE, 2),
}


@cache
def fitted_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as file:
        return dict(file)


def forward(weights: Weights, rows: Any, xp: Any = np) -> Any:
    """For each row of features: the rounds still needed, and the log-odds that the portal takes everyone first.

    `xp` is NumPy, or JAX's copy of it for fitting. Every product is of one position's small matrices, so BLAS
    starts no threads, and an answer does not depend on the rest of its batch.
    """

    def linear(name: str, *inputs: Any) -> Any:
        joined = xp.concatenate(inputs, axis=2) if len(inputs) > 1 else inputs[0]
        return joined @ weights[name] + weights[name + "_bias"]

    def layer(name: str, *inputs: Any) -> Any:
        return xp.maximum(linear(name, *inputs), 0)

    count, split = len(rows), SEATS * SHOPPER_WIDTH
    seats = rows[:, :split].reshape(count, SEATS, SHOPPER_WIDTH)
    ties, seated = seats[:, :, :_TIES], seats[:, None, :, _TIES] / 3
    shoppers = layer("shopper", seats[:, :, _TIES:])
    mall = layer("mall", rows[:, None, -MALL_WIDTH:], seated @ shoppers)

    # Each store hears from those who are tied to it, and then each shopper from their stores.
    callers = (ties.transpose(0, 2, 1) @ shoppers).reshape(count, _STORES, TIES * _NARROW)
    stores = rows[:, split:-MALL_WIDTH].reshape(count, _STORES, STORE_WIDTH)
    stores = xp.maximum(linear("store", stores, callers) + linear("mall_to_store", mall), 0)
    here = (ties[:, :, 0::TIES] + ties[:, :, 1::TIES]) @ stores[:, :, :_NARROW]
    to_visit = (ties[:, :, 2::TIES] + ties[:, :, 3::TIES]) @ stores[:, :, _NARROW:]
    all_shoppers = seated @ layer("shopper_again", shoppers, here, to_visit)
    all_stores = layer("store_again", stores).sum(axis=1, keepdims=True) / 3

    team = layer("team_again", layer("team", all_shoppers, all_stores, mall))
    return linear("verdict", team, all_shoppers, all_stores)[:, 0]
