from random import Random

from krampus.tables.ports import Dice


class SeededDice(Dice):
    """Rolls and bots have a generator each, so that a bot's timing never shifts the dice."""

    def __init__(self, seed=1):
        self.rolls, self.seeds = Random(seed), Random(seed + 1)

    def roll(self, chance):
        return self.rolls.choice(chance.urn)

    def seed(self):
        return self.seeds.getrandbits(64)
