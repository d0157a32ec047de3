"""A table that is being served: one command at a time, and word to every open seat when one is done."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from anyio import to_thread

from des.server.views import Sight, notice_of, sight_of
from des.table.replies import Reply
from des.table.table import Table

T = TypeVar("T")


class Hosted:
    def __init__(self, table: Table) -> None:
        self.kind, self.part = table.game.engine.scenario.kind, table.part
        # It is set when a command has been carried out, and a new one then takes its place.
        self.changed = asyncio.Event()
        self._table, self._lock = table, asyncio.Lock()
        self._sights: dict[str | None, Sight] = {}
        self._notice = ""

    async def use(self, work: Callable[[Table], T]) -> T:
        """Work may be long, and a save waits for the disk, so it is done in a thread."""
        async with self._lock:
            return await to_thread.run_sync(work, self._table, abandon_on_cancel=True)

    async def do(
        self, seat: str | None, line: str, revision: int | None, id: str | None
    ) -> tuple[Reply, int]:
        """The reply, and the revision after it."""

        def do(table: Table) -> tuple[Reply, int]:
            before, self._sights = table.revision, {}
            reply = table.do(seat, line, revision=revision, id=id)
            if table.revision != before:
                self._notice = notice_of(reply)
            return reply, table.revision

        done = await self.use(do)
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()
        return done

    async def sight(self, seat: str | None) -> Sight:
        """All the pages of one seat share it."""

        def look(table: Table) -> Sight:
            if seat not in self._sights:
                self._sights[seat] = sight_of(table, seat, self._notice)
            return self._sights[seat]

        return self._sights.get(seat) or await self.use(look)
