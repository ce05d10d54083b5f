"""Server-sent events for many viewers, none of whom can hold up another."""

import asyncio
import json
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from aiohttp import web

PING_EVERY = 4.0
#: Some Safaris hold back a chunk that comes while the page is not reading, until the
#: next one comes (WebKit bug 322545). So another follows each event this soon.
NUDGE_AFTER = 0.15
#: A viewer is dropped this many sendings behind, or when one takes this many seconds.
#: A page reconnects by itself.
MOST_BEHIND, SLOWEST_WRITE = 32, 10.0
_PING = b": ping\n\n"
#: `EventSource` cannot see a comment, so `?ping` asks for pings that are events.
_PING_EVENT = b"event: ping\ndata: {}\n\n"

#: What decides the bytes that a viewer gets, such as a language.
Edition = TypeVar("Edition", bound=Hashable)


def event(value: object) -> bytes:
    return f"data: {json.dumps(value)}\n\n".encode()


@dataclass(eq=False)
class _Viewer(Generic[Edition]):
    request: web.Request
    edition: Edition
    is_welcome: Callable[[], bool]
    waiting: asyncio.Queue[bytes] = field(
        default_factory=lambda: asyncio.Queue(MOST_BEHIND)
    )

    def drop(self) -> None:
        if self.request.transport:
            self.request.transport.abort()


class Audience(Generic[Edition]):
    """Up to `most` open streams. Only for the site's own thread."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._viewers: set[_Viewer[Edition]] = set()

    def send(self, events_for: Callable[[Edition], bytes]) -> None:
        """Each edition is made once, however many read it."""
        made = {}
        for edition in {viewer.edition for viewer in self._viewers}:
            # Its viewers are dropped below, and so know that they are out of date.
            with suppress(Exception):
                made[edition] = events_for(edition)
        for viewer in self._viewers:
            if viewer.waiting.full() or viewer.edition not in made:
                viewer.drop()
            elif events := made[viewer.edition]:
                viewer.waiting.put_nowait(events)

    async def admit(
        self,
        request: web.Request,
        edition: Edition,
        first: Callable[[], bytes],
        is_welcome: Callable[[], bool] = lambda: True,
    ) -> web.StreamResponse:
        """Answers a request with a stream. `is_welcome` is asked before each write."""
        if len(self._viewers) >= self._most:
            raise web.HTTPServiceUnavailable(
                text=f"{self._most} are watching already. Try again later."
            )
        viewer = _Viewer(request, edition, is_welcome)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._viewers.add(viewer)
        try:
            await _feed(viewer, response, first())
        except OSError:
            viewer.drop()
        finally:
            self._viewers.remove(viewer)
        return response


async def _feed(
    viewer: _Viewer[Edition], response: web.StreamResponse, chunk: bytes
) -> None:
    ping = _PING_EVENT if "ping" in viewer.request.query else _PING
    await response.prepare(viewer.request)
    chunk = chunk or ping
    while viewer.is_welcome():
        async with asyncio.timeout(SLOWEST_WRITE):
            await response.write(chunk)
        if chunk in (ping, _PING):
            chunk = await _next_chunk(viewer, PING_EVERY) or ping
        else:
            chunk = await _next_chunk(viewer, NUDGE_AFTER) or _PING


async def _next_chunk(viewer: _Viewer[Edition], within: float) -> bytes | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(within):
            return await viewer.waiting.get()
    return None
