"""What every request must pass before it is routed, and the headers that every reply carries."""

from collections.abc import Callable, Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A link is a secret, so it must reach no other site, no cache and no frame.
_HEADERS = {
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
    "content-security-policy": "frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """Refuses a request that is not for one of this computer's `names`, or that another site's page sent."""

    def __init__(self, app: ASGIApp, names: Callable[[], Collection[str]]) -> None:
        self._app, self._names = app, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if not (why := self._objection(Headers(scope=scope))):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": why}, 403)(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        name, _, port = host.partition(":")
        # A site can point its own name at this computer, and its pages would then count as ours.
        if name not in self._names() or not (port.isdecimal() or not port):
            return "This table is not served under that name. Use a link that `des serve` gave."
        # To follow a link from a chat or a mail is fine.
        is_embedded = headers.get("sec-fetch-dest") != "document"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and is_embedded
        if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Another site's page may not use this table."
        return None
