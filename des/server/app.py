"""The routes, and the server that answers them. Each starts with a link's secret."""

import traceback

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from des.core import limits
from des.core.errors import InputError, ScenarioError
from des.core.words import printable
from des.server.bodies import json_reply
from des.server.guard import Guard
from des.server.hall import NO_SUCH_LINK, Hall
from des.server.network import Listener
from des.server.seat_routes import SeatRoutes
from des.server.start_routes import StartRoutes
from des.server.work import Work
from des.table.opening import TableDice
from des.table.seats import NotAllowed, Outdated

_SECONDS_TO_FINISH = 1


def server_of(hall: Hall, listener: Listener, dice: TableDice) -> uvicorn.Server:
    """`dice` are for the games that the start page begins."""
    config = uvicorn.Config(
        _application(hall, listener, dice),
        # Its log would hold the links.
        log_level="critical",
        lifespan="off",
        proxy_headers=False,
        date_header=False,
        limit_concurrency=limits.CONNECTIONS,
        ws="websockets-sansio",
        ws_max_size=limits.BODY_BYTES,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)


def _application(hall: Hall, listener: Listener, dice: TableDice) -> Starlette:
    work = Work()
    seat, start = SeatRoutes(hall, listener, work), StartRoutes(hall, dice, work)

    async def front(request: Request) -> Response:
        is_start = hall.is_start_page(request.path_params["secret"])
        return await (start.page if is_start else seat.page)(request)

    routes = [
        Route("/{secret}", front),
        Route("/{secret}/view", seat.view),
        Route("/{secret}/command", seat.command, methods=["POST"]),
        Route("/{secret}/menu", seat.menu),
        Route("/{secret}/advice", seat.advice),
        Route("/{secret}/seats", seat.seats),
        Route("/{secret}/replay", seat.replay),
        WebSocketRoute("/{secret}/feed", seat.feed),
        Route("/{secret}/games", start.games),
        Route("/{secret}/answer", start.answer, methods=["POST"]),
        Route("/{secret}/open", start.open, methods=["POST"]),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, listener.names)],
        exception_handlers={HTTPException: _refusal, InputError: _refusal, Exception: _failure},
    )
    app.router.redirect_slashes = False
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        why = NO_SUCH_LINK if error.status_code == 404 else error.detail
        return json_reply({"error": why}, error.status_code)
    status = 403 if isinstance(error, NotAllowed) else 409 if isinstance(error, Outdated) else 400
    lines = error.lines() if isinstance(error, ScenarioError) else [str(error)]
    return json_reply({"error": "\n".join(map(printable, lines))}, status)


async def _failure(request: Request, error: Exception) -> Response:
    """What went wrong could quote a secret, so only the terminal is told."""
    traceback.print_exception(error)
    return json_reply({"error": "The server has a fault. Its terminal says what."}, 500)
