"""A small neural network for each variant, fitted to perfect play by scripts/fit_sleigh.py."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

import numpy as np
from numpy.typing import NDArray

from krampus.sleigh.bots import features
from krampus.sleigh.solver.layout import Layer, layer_of, placement
from krampus.sleigh.state import Position

_AT_ONCE: Final = 48  # for more positions BLAS would wake its threads, which costs more than the sums


class Network:
    def __init__(self, variant: str, exact: bool) -> None:
        self._variant, self._exact = variant, exact
        with files("krampus.sleigh.bots").joinpath("fitted", f"{variant}.npz").open("rb") as file:
            parts = [part.astype(float) for part in np.load(file).values()]
        (first, self._bias), *self._stages = zip(parts[::2], parts[1::2], strict=True)
        self._pieces = [features.of_placements(seat)[0] for seat in (0, 1)]
        self._for_pieces, self._for_layer = np.split(first, [self._pieces[0].shape[1]])
        self._ground = lru_cache(256)(self._weigh_layer)

    def _weigh_layer(self, layer: Layer, seat: int) -> NDArray[np.float64]:
        """A layer's share of the first stage, which is the same for most of a turn's endings."""
        ground = features.of_layer(layer, seat, self._variant, self._exact)
        return np.asarray(ground @ self._for_layer + self._bias)

    def chances(self, positions: Sequence[Position], seat: int) -> list[float]:
        """The chance that `seat` wins, with its turn about to begin in each of these undecided positions."""
        if len(positions) > _AT_ONCE:
            return self.chances(positions[:_AT_ONCE], seat) + self.chances(positions[_AT_ONCE:], seat)
        signal = self._pieces[seat][[placement(position, seat) for position in positions]] @ self._for_pieces
        signal += [self._ground(layer_of(position), seat)[position.sleigh - 1] for position in positions]
        for weights, bias in self._stages:
            signal = np.maximum(signal, 0) @ weights + bias
        # Rounded, so that a position's worth does not hang on how the library splits up a batch.
        chances: list[float] = (1 / (1 + np.exp(-signal[:, 0]))).round(9).tolist()
        return chances


@cache
def network_of(variant: str, exact: bool) -> Network:
    return Network(variant, exact)
