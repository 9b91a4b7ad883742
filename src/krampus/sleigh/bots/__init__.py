"""The bots, by name."""

from krampus.core.game import BotMaker
from krampus.core.playout import RandomBot
from krampus.sleigh.bots.expert import Expert
from krampus.sleigh.bots.players import Casual, Steady

BOTS: dict[str, BotMaker] = {"random": RandomBot, "casual": Casual, "steady": Steady, "expert": Expert}
