"""Dealing shoppers, so that figures are about a whole pack and not its first few."""

from krampus.core.chance import derive_seed
from krampus.core.game import AnyGame


def shoppers_differ(game: AnyGame) -> bool:
    return "shoppers" in game.options()


def dealt_shoppers(game: AnyGame, seed: int, number: int) -> list[str]:
    """By seat, for one game of a seed. Each draws a lot, so two packs deal the shoppers that they share alike."""
    return sorted(game.pieces, key=lambda piece: derive_seed("shoppers", seed, number, piece))[: game.seats]
