"""The commands that make and delete tables."""

import contextlib

from krampus.tables import members, permissions, play, seating
from krampus.tables import requests as r
from krampus.tables.coaching import check_reviewable
from krampus.tables.live import LiveTable
from krampus.tables.messages import TableId, Tokens
from krampus.tables.ports import Runner, Work
from krampus.tables.refusals import RefusalError
from krampus.tables.registry import Registry
from krampus.tables.table import Table, Transition
from krampus.tables.tokens import Caller, Sending, new_secret
from krampus.text import phrase


class Lifecycle:
    def __init__(self, registry: Registry, runner: Runner) -> None:
        self._registry, self._run = registry, runner.run

    async def make(self, caller: Caller, command: r.NewTable | r.OpenRecord | r.Branch) -> Tokens:
        """Make a table. Its id is derived from the command's, so a repeated command finds the same table."""
        sending = Sending(caller, command)
        table_id = sending.secret("table")
        async with self._registry.lock(table_id):
            if not (command.id and await self._registry.exists(table_id)):
                table, steps = await self._set_up(caller, command)
                table = members.add_all_tokens(table._replace(id=table_id), sending)
                await self._registry.add(table, caller.address, steps)
        return members.tokens_given((await self._registry.get(table_id)).table, sending)

    async def _set_up(self, caller: Caller, command: r.NewTable | r.OpenRecord | r.Branch) -> tuple[Table, str]:
        """The new table, and the steps that it has already taken, one a line."""
        if isinstance(command, r.NewTable):
            work = Work.of_file(len(str(command.options.get("pack"))))
            return await self._run(work, seating.requested_table, command), ""
        if isinstance(command, r.OpenRecord):
            work = Work.of_file(len(command.file))
            table, lines = await self._run(work, seating.recorded_table, command.file)
            return table._replace(speed=command.speed), lines
        live = await self._registry.get(command.table)
        check_reviewable(live.table)
        old, record = live.table, await self._registry.record(live, caller.address)
        if command.step not in range(len(record.steps) + 1):
            raise RefusalError(422, phrase("refused.step", step=str(command.step)[:20]))
        record = record.model_copy(update={"steps": record.steps[: command.step], "stop": None})
        table = await self._run(Work.of_replay(command.step), play.table_of, record)
        return table._replace(speed=command.speed or old.speed, coach=old.coach), "\n".join(record.steps)

    async def rematch(self, live: LiveTable, caller: Caller, command: r.Rematch) -> TableId:
        permissions.authorize(live, caller, command)
        async with self._registry.lock(command.table):
            if (known := live.table.rematch) and await self._registry.exists(known):
                return {"id": known}
            table = seating.rematch_of(live.table)._replace(id=new_secret())
            await self._registry.add(table, caller.address)
            try:
                await live.change(lambda now: Transition(now._replace(rematch=table.id)))
            except RefusalError:
                await self._registry.delete(table.id)
                raise
            return {"id": table.id}

    async def delete(self, caller: Caller, command: r.DeleteTable) -> None:
        if command.id and not await self._registry.exists(command.table):
            return  # it may be a repeat, whose receipt went with the table
        if not caller.is_owner:  # who can also delete a table too damaged to load
            permissions.authorize(await self._registry.get(command.table), caller, command)
        await self._registry.delete(command.table)
        # A table that is not in memory finds its rematch gone when it is loaded.
        for live in [live for live in self._registry.live.values() if live.table.rematch == command.table]:
            with contextlib.suppress(RefusalError):
                await live.change(lambda now: Transition(now._replace(rematch=None)))
