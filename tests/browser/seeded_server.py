"""The `krampus` command with seeded dice and bots, which the product never offers. Its "network" is loopback."""

from random import Random

from krampus.cli import main
from krampus.server import network, table, thinkers
from krampus.server.hall import Hall

delete = Hall.delete


def seed():
    table.choice = Random(1225).choice
    thinkers.getrandbits = Random(1226).getrandbits


async def delete_and_seed(hall, table_id):
    """So that a test which clears away its tables leaves the next one the dice of a new server."""
    await delete(hall, table_id)
    seed()


if __name__ == "__main__":
    seed()
    Hall.delete = delete_and_seed
    network.lan_addresses = lambda: ["127.0.0.2"]
    main()
