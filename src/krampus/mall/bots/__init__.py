"""The bots, by name."""

from krampus.core.game import BotMaker
from krampus.core.playout import RandomBot

BOTS: dict[str, BotMaker] = {"random": RandomBot}
