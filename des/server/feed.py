"""Pushes a seat's view down a WebSocket. Each has its own task, so one that is slow delays no other."""

import json
from contextlib import suppress
from typing import Any

import anyio
from starlette.websockets import WebSocket, WebSocketDisconnect

from des.server.hosted import Hosted
from des.server.views import BLOCK, Sight

_HEARTBEAT_SECONDS = 5


async def feed(socket: WebSocket, hosted: Hosted, seat: str | None) -> None:
    await socket.accept()
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(_push, socket, hosted, seat)
        tasks.start_soon(_beat, socket)
        # A page sends nothing here, so this returns when it has gone.
        await socket.receive()
        tasks.cancel_scope.cancel()


async def _push(socket: WebSocket, hosted: Hosted, seat: str | None) -> None:
    sent: Sight | None = None
    while True:
        changed, sight = hosted.changed, await hosted.sight(seat)
        # Even a message with nothing new would tell a side that another had given an order.
        if sent is None or (sight.view, sight.events) != (sent.view, sent.events):
            await _send(socket, _news(sight, sent))
        sent = sight
        await changed.wait()


async def _beat(socket: WebSocket) -> None:
    while True:
        await anyio.sleep(_HEARTBEAT_SECONDS)
        await _send(socket, {})


async def _send(socket: WebSocket, message: dict[str, Any]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(json.dumps(message, separators=(",", ":")))


def _news(sight: Sight, last: Sight | None) -> dict[str, Any]:
    """The record goes in blocks of events, and only those that have changed are sent again."""
    events = sight.events
    # Rows name ships by number, and a reserve that arrives may renumber them.
    sent = last.events if last and list(last.view["ships"]) == list(sight.view["ships"]) else ()
    starts = range(0, len(events) or 1, BLOCK)
    changed = [n for n in starts if not sent or events[n : n + BLOCK] != sent[n : n + BLOCK]]
    blocks = {start // BLOCK: sight.rows(start) for start in changed} if sight.outline else {}
    return {"view": sight.view, "outline": sight.outline, "count": len(starts), "changed": blocks}
