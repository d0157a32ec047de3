"""The games that one server has open, and the way from a link to its seat."""

import asyncio
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from anyio import to_thread
from starlette.exceptions import HTTPException

from des.core import limits
from des.core.errors import InputError
from des.server import folder
from des.server.hosted import Hosted
from des.server.links import START_PAGE, Links
from des.table.opening import Opening, seated
from des.table.sides import EVERY_SIDE

NO_SUCH_LINK = "There is no such link. Use one that `des serve` gave, whole."


class Hall:
    """Its games are all in one folder. Each stays open, with its file locked, until the server stops."""

    def __init__(self, path: Path, exits: ExitStack) -> None:
        self.path, self.links = path, Links(path)
        self._exits, self._opening = exits, asyncio.Lock()
        self._games: dict[str, Hosted] = {}
        self._start_secret: str | None = None

    def open_start_page(self) -> str:
        """From now on any game in the folder may be opened. This gives the page's secret."""
        self._start_secret = self.links.issue(START_PAGE, (), is_new=False)[None]
        return self._start_secret

    def host(self, opening: Opening) -> str:
        """Seat a game, and give the name by which it is known here."""
        assert opening.path
        if len(self._games) >= limits.SERVED_GAMES:
            limit = f"The server has its limit of {limits.SERVED_GAMES} games open."
            raise HTTPException(429, f"{limit} Stop it and start it again: they are all saved.")
        name = Path(os.path.realpath(opening.path)).name
        table = self._exits.enter_context(seated(opening, side=EVERY_SIDE))
        self.links.issue(name, table.sides, is_new=not opening.is_resumed)
        self._games[name] = Hosted(table)
        return name

    async def begin(self, opening_of: Callable[[], Opening]) -> str:
        async with self._opening:
            return await to_thread.run_sync(lambda: self.host(opening_of()), abandon_on_cancel=True)

    async def resume(self, name: str) -> Hosted:
        if name not in self._games:
            async with self._opening:
                if name not in self._games:
                    opening = await to_thread.run_sync(folder.saved_game, self.path, name)
                    await to_thread.run_sync(self.host, opening, abandon_on_cancel=True)
        return self._games[name]

    def is_start_page(self, secret: str) -> bool:
        return self._start_secret is not None and self.links.seat_of(secret) == (START_PAGE, None)

    async def seat(self, secret: str) -> tuple[Hosted, str | None]:
        """After a restart, the first page to come back opens its game again."""
        seat = self.links.seat_of(secret)
        if seat and seat.game in self._games:
            return self._games[seat.game], seat.side
        if seat and self._start_secret:
            # What is wrong with a file could quote its secrets, so only the start page is told.
            with suppress(InputError):
                return await self.resume(seat.game), seat.side
        raise HTTPException(404)

    def check_start_page(self, secret: str) -> None:
        if not self.is_start_page(secret):
            raise HTTPException(404)
