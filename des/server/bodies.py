"""The JSON that a browser or a bot sends, and that it is sent."""

import json
from typing import Any

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from des.core import limits
from des.core.errors import InputError
from des.core.words import shown, suggest

_TYPE_NAMES = {str: "text", int: "a whole number", dict: "an object"}


def json_reply(value: Any, status: int = 200) -> Response:
    """As ASCII, since a line that is sent back in an error may hold text that UTF-8 cannot."""
    return Response(json.dumps(value), status, media_type="application/json")


async def read_body(request: Request, **types: type) -> dict[str, Any]:
    """An object with the first of these keys and any of the others, each of its type. Null is as left out."""
    try:
        body = json.loads(await _read_bytes(request))
    except (ValueError, RecursionError):
        body = None
    required = next(iter(types))
    if not isinstance(body, dict) or body.get(required) is None:
        raise InputError(f'The body must be a JSON object with the key "{required}".')
    for key, value in body.items():
        if key not in types:
            raise InputError(f"The body has an unknown key, {shown(key)}. {suggest(key, types)}")
        if value is not None and type(value) is not types[key]:
            raise InputError(f"{key}: this must be {_TYPE_NAMES[types[key]]}.")
    return dict.fromkeys(types) | body


async def _read_bytes(request: Request) -> bytes:
    too_long = HTTPException(413, f"The body is past the limit of {limits.BODY_BYTES:,} bytes.")
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_long
    data = b""
    try:
        with anyio.fail_after(limits.BODY_SECONDS):
            async for chunk in request.stream():
                if len(data := data + chunk) > limits.BODY_BYTES:
                    raise too_long
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"The body did not all come within {limits.BODY_SECONDS} seconds.") from None
    return data
