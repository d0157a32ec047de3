"""What the start page's link leads to."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from des.core.errors import InputError
from des.core.scenario import Scenario
from des.core.words import shown, suggest
from des.server import folder, pages, questions
from des.server.bodies import json_reply, read_body
from des.server.hall import Hall
from des.server.work import Work
from des.table.opening import TableDice


class StartRoutes:
    def __init__(self, hall: Hall, dice: TableDice, work: Work) -> None:
        self._hall, self._dice, self._work = hall, dice, work

    async def page(self, request: Request) -> Response:
        return HTMLResponse(pages.start_page())

    async def games(self, request: Request) -> Response:
        self._check(request)
        return json_reply(await self._work.run(partial(folder.listing, self._hall.path)))

    async def answer(self, request: Request) -> Response:
        self._check(request)
        body = await read_body(request, kind=str, values=dict)
        job = partial(questions.answer, _one_of(body["kind"], *questions.QUESTIONS), body["values"] or {})
        return json_reply(await self._work.run(job))

    async def open(self, request: Request) -> Response:
        """Gives the game master's link to a saved game, or to a new game of an example or of an answer."""
        self._check(request)
        body = await read_body(request, kind=str, name=str, values=dict)
        hall, name = self._hall, body["name"] or ""
        kind = _one_of(body["kind"], "saved", "example", *questions.QUESTIONS)
        if kind == "saved":
            await hall.resume(name)
        else:
            if kind == "example":
                job: Callable[[], Scenario] = partial(folder.example, name)
            else:
                name, job = kind, partial(questions.scenario_to_play, kind, body["values"] or {})
            scenario = await self._work.run(job)
            name = await hall.begin(partial(folder.new_game, hall.path, name, scenario, self._dice))
        return json_reply({"link": f"/{hall.links.of_game(name)[None]}"})

    def _check(self, request: Request) -> None:
        self._hall.check_start_page(request.path_params["secret"])


def _one_of(kind: str, *kinds: str) -> str:
    if kind not in kinds:
        raise InputError(f"kind: there is no {shown(kind)}. {suggest(kind, kinds)}")
    return kind
