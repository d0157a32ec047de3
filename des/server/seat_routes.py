"""What a seat's link leads to."""

import asyncio
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import segno
from anyio import to_thread
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.websockets import WebSocket

from des.core import limits
from des.core.errors import InputError
from des.core.words import printable
from des.reports.replay import page
from des.server import pages
from des.server.bodies import json_reply, read_body
from des.server.feed import feed
from des.server.hall import Hall
from des.server.hosted import Hosted
from des.server.menus import advice_json, menu_json
from des.server.network import Listener
from des.server.work import Work
from des.table import replies
from des.table.menus import detached
from des.table.table import Table
from des.table.vocabulary import quoted
from des.table.wording import words


class SeatRoutes:
    def __init__(self, hall: Hall, listener: Listener, work: Work) -> None:
        self._hall, self._listener, self._work = hall, listener, work
        self._feeds = Counter[str]()
        self._busy = defaultdict[str, asyncio.Lock](asyncio.Lock)

    async def page(self, request: Request) -> Response:
        hosted, seat = await self._seat(request)
        return HTMLResponse(pages.table_page(hosted.kind, seat))

    async def view(self, request: Request) -> Response:
        hosted, seat = await self._seat(request)
        return json_reply((await hosted.sight(seat)).view)

    async def command(self, request: Request) -> Response:
        hosted, seat = await self._seat(request)
        body = await read_body(request, line=str, revision=int, id=str)
        reply, revision = await hosted.do(seat, body["line"], body["revision"], body["id"])
        if isinstance(reply, replies.Quit):
            raise InputError("The game is saved, so just close the page. Ctrl-C stops the server.")
        if isinstance(reply, replies.Question):
            lines = await self._worked_out(request, hosted, lambda _: partial(_answer, reply, hosted.part))
        else:
            lines = list(words(reply, hosted.part))
        lines = list(map(printable, lines))
        return json_reply({"revision": revision, "lines": lines, "warnings": _warnings(reply, lines)})

    async def menu(self, request: Request) -> Response:
        hosted, seat = await self._seat(request)
        ship, at = (request.query_params.get(key, "") for key in ("ship", "at"))
        async with self._busy[_secret(request)]:
            # A finger on a slider asks for many, and wants only the last.
            if await request.is_disconnected():
                return Response(status_code=204)
            view = await hosted.use(lambda table: detached(table.view(seat)))
            return json_reply(await to_thread.run_sync(menu_json, view, ship, at, abandon_on_cancel=True))

    async def advice(self, request: Request) -> Response:
        hosted, seat = await self._seat(request)

        def job(table: Table) -> Callable[[], Any]:
            view = table.view(seat)
            question = table.do(
                seat, f"advise {quoted(view.ship(request.query_params.get('ship', '')) or '')}"
            )
            assert isinstance(question, replies.Question)
            return partial(advice_json, view, question)

        return json_reply(await self._worked_out(request, hosted, job))

    async def seats(self, request: Request) -> Response:
        """The game master has every seat's link, and a side just its own."""
        _, seat = await self._seat(request)
        links = self._hall.links.at_table_of(_secret(request))
        shown = {side: secret for side, secret in links.items() if seat in (None, side)}
        return json_reply(await to_thread.run_sync(_seats, shown, self._listener))

    async def replay(self, request: Request) -> Response:
        hosted, seat = await self._seat(request)
        async with self._busy[_secret(request)]:
            text = await to_thread.run_sync(page, (await hosted.sight(seat)).result, abandon_on_cancel=True)
        return HTMLResponse(text, headers={"content-disposition": 'attachment; filename="replay.html"'})

    async def feed(self, socket: WebSocket) -> None:
        secret = _secret(socket)
        try:
            hosted, seat = await self._seat(socket)
        except (HTTPException, InputError):
            return await socket.close()
        if self._feeds[secret] >= limits.SEAT_PAGES:
            return await socket.close()
        self._feeds[secret] += 1
        try:
            await feed(socket, hosted, seat)
        finally:
            self._feeds[secret] -= 1

    async def _seat(self, request: HTTPConnection) -> tuple[Hosted, str | None]:
        return await self._hall.seat(_secret(request))

    async def _worked_out(
        self, request: Request, hosted: Hosted, job_at: Callable[[Table], Callable[[], Any]]
    ) -> Any:
        """A job may hold the game itself, so it is pickled while no command is changing that."""
        pickled = await hosted.use(lambda table: pickle.dumps(job_at(table)))
        return await self._work.run(partial(_run_pickled, pickled), _secret(request))


def _secret(request: HTTPConnection) -> str:
    return str(request.path_params["secret"])


def _run_pickled(job: bytes) -> Any:
    return pickle.loads(job)()


def _answer(question: replies.Question, part: str) -> list[str]:
    return list(words(question.answer(), part))


def _warnings(reply: replies.Reply, lines: list[str]) -> list[str]:
    """The lines that say more than that it was done."""
    if isinstance(reply, replies.Noted):
        return lines[len(reply.orders) :]
    return lines[1:] if isinstance(reply, replies.TakenBack) else []


def _seats(links: dict[str | None, str], listener: Listener) -> dict[str, Any]:
    origins = listener.lan_origins() or {listener.origin(): "this computer"}

    def seat(side: str | None, path: str) -> dict[str, Any]:
        codes = [segno.make(origin + path).png_data_uri(scale=1) for origin in origins]
        return {"name": printable(side or pages.GAME_MASTER), "path": path, "codes": codes}

    return {
        "is_on_lan": bool(listener.lan_origins()),
        "networks": [{"origin": origin, "name": name} for origin, name in origins.items()],
        "seats": [seat(side, f"/{secret}") for side, secret in links.items()],
    }
