"""The `krampus` command with seeded dice and bots, which the product never offers. Its "network" is loopback."""

from random import Random

from krampus.cli import main
from krampus.server import network, table, thinkers

if __name__ == "__main__":
    table.choice = Random(1225).choice
    thinkers.getrandbits = Random(1226).getrandbits
    network.lan_addresses = lambda: ["127.0.0.2"]
    main()
