"""The `krampus` command with seeded dice and bots, which the product itself never offers."""

from random import Random

from krampus.cli import main
from krampus.server import room, table

if __name__ == "__main__":
    table.choice = Random(1225).choice
    bots = Random(1226)
    room.Random = lambda: bots
    main()
