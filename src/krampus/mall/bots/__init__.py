"""The bots, by name."""

from krampus.core.game import BotMaker
from krampus.core.playout import RandomBot
from krampus.mall.bots.casual import Casual
from krampus.mall.bots.expert import Expert
from krampus.mall.bots.steady import Steady

BOTS: dict[str, BotMaker] = {"random": RandomBot, "casual": Casual, "steady": Steady, "expert": Expert}
