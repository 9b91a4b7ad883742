"""The table service with the server's ports, and the answers to the requests that only a server takes."""

import asyncio
import contextlib
import json
import logging
import secrets
from pathlib import Path
from typing import Any, Final

from starlette.types import ASGIApp

from krampus.core.pictures import names_in
from krampus.server import protocol as p
from krampus.server.lan.links import links_to
from krampus.server.lan.network import Network
from krampus.server.lan.room_codes import RoomCodes
from krampus.server.limits import ServerLimits
from krampus.server.security.owner import owner_key
from krampus.server.storage import database
from krampus.server.storage.pictures import SqlitePictures
from krampus.server.storage.sqlite_store import SqliteStore
from krampus.server.workers.print_queue import PrintQueue
from krampus.server.workers.runner import ProcessRunner
from krampus.tables.limits import HOUR, MINUTE, RateLimit
from krampus.tables.permissions import check_owner
from krampus.tables.ports import Clock, Dice, Ports
from krampus.tables.refusals import RefusalError
from krampus.tables.requests import CheckDraft, GetTable, Request, ShareSeat
from krampus.tables.service import TableService
from krampus.tables.tokens import Caller, digest

_PRINTOUT_COST: Final = 200  # requests, as even one that is ready is large
_DELETED_AT_ONCE: Final = 100  # old tables a minute, so that play hardly waits for the disk

log = logging.getLogger(__name__)


class Host:
    app: ASGIApp  # which `create_app` sets, for listening on more addresses

    def __init__(self, folder: Path, network: Network, limits: ServerLimits, dice: Dice, clock: Clock) -> None:
        self.network, self._limits = network, limits
        self._owner_digest = digest(owner_key(folder))
        self.store, self._runner = SqliteStore(folder / "tables.sqlite3"), ProcessRunner(limits)
        self.pictures = SqlitePictures(self.store, self._runner, limits.picture_megabytes)
        self.tables = TableService(Ports(self.store, self._runner, dice, clock, self.pictures), limits)
        self._codes = RoomCodes(limits.guesses, clock)
        self._print_queue = PrintQueue(RateLimit("printouts", limits.printouts, HOUR, clock), self.pictures)

    def caller(self, token: str, address: str) -> Caller:
        """Identify a caller. Only the key shows the owner, as a proxy's requests also come from loopback."""
        return Caller(token, address, secrets.compare_digest(digest(token), self._owner_digest))

    async def dispatch(self, caller: Caller, request: Request) -> Any:
        network = self.network
        match request:
            case p.GetInvitation(table=table):  # for a spectator too, whose own link is already an invitation
                await self.tables.dispatch(caller, GetTable(table=table))
                code, seconds = self._codes.code_for(table)
                links = links_to(f"/t/{table}#join", network)
                return p.Invitation(
                    reach=network.reach, links=links, code=code, seconds=seconds, visited=network.visited
                )
            case p.LinkSeat(table=table, seat=seat):
                shared = await self.tables.dispatch(caller, ShareSeat(**dict(request)))
                return shared | {"links": links_to(f"/t/{table}#seat={seat}&token={shared['token']}", network)}
            case p.Join():
                return {"id": self._codes.table_for(request.code, caller.address)}
            case p.GetNetwork() | p.SetNetwork():
                if isinstance(request, p.SetNetwork):
                    check_owner(caller)
                    await network.switch(request.lan, self.app, self._limits)
                return p.NetworkState(reach=network.reach, switchable=network.switchable)
            case p.Print():
                self.tables.rates.requests.spend(caller.address, _PRINTOUT_COST)
                return await self._print_queue.print(caller, request)
            case CheckDraft():
                with contextlib.suppress(RefusalError):  # a draft can be checked without the database
                    await self.pictures.mark_used(names_in(json.dumps(request.draft)))
        return await self.tables.dispatch(caller, request)

    async def tidy(self) -> None:
        """Do a minute's housekeeping."""
        registry, days = self.tables.registry, self._limits.keep_days
        registry.unload_idle()
        self._codes.forget_expired()
        await self.store.write(database.count_minute)
        if days:
            for table_id in (await self.store.read(database.unchanged_for, days * 24 * 60))[:_DELETED_AT_ONCE]:
                if table_id not in registry.live:
                    await registry.delete(table_id)
                    log.warning("Table %s has been deleted, as --limit keep-days=%d asks", table_id, days)
        if days := self._limits.picture_days or days:
            for name in await self.pictures.delete_unused(days * 24 * 60):
                log.warning("%s has been deleted, as it is at no table and was not used for %d days", name, days)

    async def start(self) -> None:
        if self.network.was_open_here():
            with contextlib.suppress(RefusalError):  # the waiting room will offer the switch again
                await self.network.switch(True, self.app, self._limits)
        self._tidying = asyncio.create_task(self._keep_tidy())

    async def _keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(MINUTE)
            with contextlib.suppress(RefusalError):  # the database has been logged, and may be back next time
                await self.tidy()

    async def close(self) -> None:
        self._tidying.cancel()
        self.network.switch_off()
        await self.network.closed()
        await self.tables.registry.close()
        self._runner.close()
        await self.store.close()
