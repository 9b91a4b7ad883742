"""The `krampus` command with seeded dice and bots, which the product never offers. Its "network" is loopback."""

import os
from functools import partial

from dice import SeededDice

from krampus.cli import main
from krampus.server import launch
from krampus.server.lan import network
from krampus.tables import permissions
from krampus.tables.registry import Registry

SEED = 1225
dice, delete = SeededDice(SEED), Registry.delete


async def delete_and_seed(registry, table_id):
    """So that a test which clears away its tables leaves the next one the dice of a new server."""
    await delete(registry, table_id)
    dice.__init__(SEED)


if __name__ == "__main__":
    launch.launch = partial(launch.launch, dice=dice)
    Registry.delete = delete_and_seed
    network.lan_addresses = lambda: ["127.0.0.2"]
    permissions.PATIENCE_SECONDS = int(os.environ.get("TEST_PATIENCE_SECONDS", permissions.PATIENCE_SECONDS))
    main()
