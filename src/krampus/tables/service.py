"""The one way in to the tables: `dispatch` a request, or `subscribe` to a table."""

import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Any, Final, NamedTuple

from krampus.catalog import GAMES, GameSpec, make_game, presenter_of
from krampus.studio.drafts import check_draft
from krampus.studio.forms import forms
from krampus.studio.trial import try_draft
from krampus.tables import commands, lessons, members, packs, permissions, play, saved
from krampus.tables import requests as r
from krampus.tables.coaching import Coaching, check_reviewable
from krampus.tables.lifecycle import Lifecycle
from krampus.tables.limits import Limits, RateLimits
from krampus.tables.live import LiveTable
from krampus.tables.messages import Listing, Rulebook
from krampus.tables.pack_files import PackFiles
from krampus.tables.ports import Ports, Work
from krampus.tables.refusals import at_limit
from krampus.tables.registry import Registry
from krampus.tables.subscribers import Subscriber
from krampus.tables.table import Transition
from krampus.tables.tokens import Caller, Sending, digest

LISTED_AT_ONCE: Final = 200
_HELLO_COST: Final = 20  # requests, as it is answered to the whole table
_TRIAL_COST: Final = 5  # win chances


class Subscription(NamedTuple):
    subscriber: Subscriber
    receive: Callable[[r.Hello | r.Ping], None]  # takes what the screen sends


class TableService:
    def __init__(self, ports: Ports, limits: Limits) -> None:
        self._ports, self._run, self._limits = ports, ports.runner.run, limits
        self.rates = RateLimits(limits, ports.clock)
        self.registry = Registry(ports, limits, self.rates)
        self._lifecycle = Lifecycle(self.registry, ports.runner)
        self._coaching = Coaching(ports.runner, self.rates.advice)
        self._pack_files = PackFiles(ports, self.rates)
        self._subscribers = 0

    async def dispatch(self, caller: Caller, request: r.Request) -> Any:
        """Answer a request with its type's `answer`, or raise `RefusalError` or `KrampusError` and change nothing."""
        match request:
            case r.NewTable() | r.OpenRecord() | r.Branch():
                return await self._lifecycle.make(caller, request)
            case r.DeleteTable():
                return await self._lifecycle.delete(caller, request)
            case r.TableCommand():
                return await self._command(await self.registry.get(request.table), caller, request)
            case r.TableRequest():
                return await self._query(await self.registry.get(request.table), caller, request)
            case r.ListTables():
                return await self._list(caller, request)
            case r.GetGames():
                return {name: presenter_of(make_game(name, {})).components() for name in GAMES}
            case r.GetLesson():
                return await self._run(Work.BRIEF, lessons.lesson_of, request.game)
            case r.GetRulebook():
                return await self._rulebook(request)
            case r.GetPack():
                return await self._run(Work.BRIEF, packs.shipped_pack, request.pack)
            case r.CheckPack():
                return await self._pack_files.check(request, caller.address)
            case r.WritePack():
                return await self._run(Work.BRIEF, packs.write_pack, request.draft)
            case r.ArchivePack():
                return await self._pack_files.archive(request, caller.address)
            case r.AddPicture():
                return await self._pack_files.add_picture(request, caller.address)
            case r.GetForms():
                return await self._run(Work.BRIEF, forms)
            case r.CheckDraft():
                return await self._run(Work.BRIEF, check_draft, request.draft)
            case r.TryDraft():
                self.rates.advice.spend(caller.address, _TRIAL_COST)
                setting = request.players, request.difficulty, request.tally
                return await self._run(Work.WHOLE_GAME, try_draft, request.draft, request.original, *setting)
        raise TypeError(f"{type(request).__name__} is not a request for the table service")

    async def check_access(self, caller: Caller, kind: type[r.Request], table_id: str) -> None:
        """Refuse an unknown table or token, which are named before any fault in the form of a request."""
        live = await self.registry.get(table_id)
        if permissions.needs_token(kind):
            permissions.role_of(live.table, caller)

    @contextlib.asynccontextmanager
    async def subscribe(self, caller: Caller, table_id: str) -> AsyncIterator[Subscription]:
        """Watch a table. The first message has it as it stands, with its components, and each change follows."""
        live = await self.registry.get(table_id)
        if self._subscribers >= self._limits.sockets:
            raise at_limit("refused.limit.sockets", self._limits.sockets)
        if len(live.subscribers.all) >= self._limits.table_sockets:
            raise at_limit("refused.limit.table_sockets", self._limits.table_sockets)

        def receive(message: r.Hello | r.Ping) -> None:
            self.rates.requests.spend(caller.address, _HELLO_COST if message.type == "hello" else 1)
            if message.type == "hello":
                subscriber.is_board = message.board
                live.subscribers.greet(subscriber, map(digest, filter(None, message.tokens)), live.table)
            elif subscriber.keys is None:
                subscriber.send({"type": "pong", "revision": live.table.revision})
            else:
                patience = permissions.patience_left(live)
                subscriber.send({"type": "pong", "revision": live.table.revision, "patience": patience})

        self._subscribers += 1
        try:
            with live.subscribe() as subscriber:
                yield Subscription(subscriber, receive)
        finally:
            self._subscribers -= 1

    async def _command(self, live: LiveTable, caller: Caller, command: r.TableCommand) -> object:
        sending = Sending(caller, command)
        match command:
            case r.AskHint():
                seat = permissions.authorize(live, caller, command)
                return await self._coaching.hint(live, seat, command.revision, caller.address)
            case r.Rematch():
                return await self._lifecycle.rematch(live, caller, command)
            case r.Skip() | r.Hold() | r.Point():
                self._gesture(live, command, sending)
                return None
            case r.CallTeam():
                async with live.lock:  # so that no move which was chosen without it lands after its answer
                    self._gesture(live, command, sending)
                return None
        # It is authorized when its turn comes, as its token may be revoked while it waits.
        snapshot = await live.change(lambda _: self._change(live, command, sending), sending.receipt)
        match command:
            case r.TakeSeat() | r.ShareSeat() | r.MoveSeat() | r.BorrowSeat():
                return {
                    "token": sending.secret(command.seat),
                    "seat": members.seat_given(live.table, sending, command.seat),
                }
            case r.ReissueTokens():
                return members.tokens_given(live.table, sending)
        return snapshot if command.answer else None

    def _change(self, live: LiveTable, command: r.TableCommand, sending: Sending) -> Transition:
        if isinstance(command, r.SeatCommand) and members.seat_given(live.table, sending, command.seat) is not None:
            return Transition(live.table)  # a device may come back for its token long after the receipt has gone
        role = permissions.authorize(live, sending.caller, command)
        if isinstance(command, r.Act):
            self.rates.actions.spend(command.table)
        if isinstance(command, r.Chat):
            self.rates.remarks.spend((command.table, role))
        transition = commands.apply(live.table, command, role, sending, self._ports.clock.time())
        if isinstance(command, r.Act):  # a household or a bench of bots may share one address
            self.rates.requests.refund(sending.caller.address)
        if isinstance(command, r.LendSeat) or not live.table.started:  # any change of seats may start play
            self.registry.check_bot_work(transition.table)
        return transition

    def _gesture(self, live: LiveTable, command: r.Skip | r.Hold | r.Point | r.CallTeam, sending: Sending) -> None:
        """Carry out a command that leaves nothing to store."""
        role = permissions.authorize(live, sending.caller, command)
        if sending.receipt and sending.receipt in live.unstored_receipts:
            return
        if isinstance(command, r.Point):
            self.rates.remarks.spend((command.table, role))
            live.subscribers.notify({"type": "point", "seat": members.seat_of(role), "subject": command.subject})
        elif isinstance(command, r.CallTeam):
            self.rates.remarks.spend((command.table, role))
            live.call(role, command.call)
        elif isinstance(command, r.Hold):
            live.pacing.hold(role, command.seconds)
            live.wake_bots()
        else:
            live.pacing.skip(live.table)
            live.wake_bots()
        live.unstored_receipts.append(sending.receipt)

    async def _query(self, live: LiveTable, caller: Caller, query: r.TableRequest) -> object:
        match query:
            case r.GetTable():
                return live.snapshot()
            case r.WhyNot():
                return {"text": play.why_not(live.table, query.action)}
            case r.GetChance():
                return await self._coaching.chance(live, caller.address)
            case r.GetRecord():
                return await self.registry.record(live, caller.address)
            case r.GetHistory():
                table, stored = await self.registry.read(live, caller.address)
                return await self._run(Work.of_replay(table.steps), saved.history_of, table, stored)
            case r.GetReview():
                check_reviewable(live.table)
                record = await self.registry.record(live, caller.address)
                return await self._coaching.review(live, record, caller.address)
        raise TypeError(f"{type(query).__name__} is not a query about a table")

    async def _rulebook(self, query: r.GetRulebook) -> Rulebook:
        game = (await self.registry.get(query.table)).table.game if query.table else make_game(query.game, {})
        return {"html": await self._run(Work.BRIEF, _rulebook_html, GameSpec.of(game), query.language)}

    async def _list(self, caller: Caller, query: r.ListTables) -> Listing:
        if query.ids is None:
            permissions.check_owner(caller)
        rows = await self._ports.store.recent(None if caller.is_owner else query.ids, query.skip, LISTED_AT_ONCE + 1)
        tables = await self._run(Work.BRIEF, saved.summaries, rows[:LISTED_AT_ONCE])
        following = query.skip + LISTED_AT_ONCE if len(rows) > LISTED_AT_ONCE else None
        return {"owner": caller.is_owner, "tables": tables, "next": following}


def _rulebook_html(spec: GameSpec, language: str) -> str:
    from krampus.rulebooks import rulebook_html  # Markdown is slow to import

    return rulebook_html(spec.make(), language)
