"""The routes of a paired phone. Each needs the secret, in a header.

A browser adds no such header by itself, and lets no other site add one unless we
agree, which we never do. So there is no cookie or form for another site to borrow.
"""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import asdict
from http import HTTPStatus

from aiohttp import web

from companion.engine.notation import parse_line
from companion.scene.as_json import Json, scene_json
from companion.scene.remote import PhoneReply, Picked, Pressed, RemoteTable, Typed, Wish

#: All phones together may send this many inputs at once, and then so many a second.
BURST, PER_SECOND = 100, 20
SLOWEST_BODY, SLOWEST_TABLE = 5.0, 15.0
#: How many replies are kept for a phone that sends the same again.
MOST_TICKETS = 50
_SHAPE = 'Send JSON like {"word": "undo", "after": ID}, with the id of the latest view.'


class Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._left = float(BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(BURST, self._left + (now - self._counted_at) * PER_SECOND)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class RemoteDoor:
    """Checks each request, and hands its input to the table. None is a remote off."""

    def __init__(self, table: RemoteTable | None) -> None:
        self._table = table
        self._allowance = Allowance()
        self._by_ticket: dict[str, asyncio.Task[PhoneReply]] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            self._route("/api/input", "word", _typed, _for_scripts),
            self._route("/page/type", "word", _typed, _for_the_page),
            self._route("/page/press", "word", _pressed, _for_the_page),
            self._route("/page/pick", "item", _picked, _for_the_page),
        ]

    def is_paired(self, request: web.Request) -> bool:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if self._table is None or scheme.lower() != "bearer":
            return False
        return self._table.admits(secret.strip())

    def check(self, request: web.Request) -> RemoteTable:
        if self._table is None:
            raise web.HTTPNotFound(text="The remote is off. Start with --remote.")
        if not self.is_paired(request):
            raise web.HTTPUnauthorized(
                text="The secret is missing or wrong. Pair again.",
                headers={"WWW-Authenticate": "Bearer"},
            )
        return self._table

    def _route(
        self,
        path: str,
        key: str,
        read: Callable[[object], Wish | None],
        write: Callable[[PhoneReply], Json],
    ) -> web.RouteDef:
        async def take(request: web.Request) -> web.Response:
            table = self.check(request)
            # Only now, so that a stranger cannot use up what the phones may send.
            if not self._allowance.spend():
                raise web.HTTPTooManyRequests(
                    text=f"At most {PER_SECOND} inputs a second. Wait a moment.",
                    headers={"Retry-After": "1"},
                )
            body = await _json_object(request)
            wish, after = read(body.get(key)), body.get("after")
            if wish is None or not isinstance(after, str):
                raise web.HTTPBadRequest(text=_SHAPE)
            reply = await _in_time(self._submit(table, wish, after, body.get("ticket")))
            status = HTTPStatus.CONFLICT if reply.is_stale else HTTPStatus.OK
            return web.json_response(write(reply), status=status)

        return web.post(path, take)

    def _submit(
        self, table: RemoteTable, wish: Wish, after: str, ticket: object
    ) -> asyncio.Task[PhoneReply]:
        """A second try has the ticket of the first, and gets the first one's reply."""
        if not isinstance(ticket, str):
            return asyncio.create_task(_reply_of(table, wish, after))
        if ticket not in self._by_ticket:
            self._by_ticket[ticket] = asyncio.create_task(_reply_of(table, wish, after))
        if len(self._by_ticket) > MOST_TICKETS:
            del self._by_ticket[next(iter(self._by_ticket))]
        return self._by_ticket[ticket]


async def _json_object(request: web.Request) -> dict[str, object]:
    try:
        async with asyncio.timeout(SLOWEST_BODY):
            body = json.loads(await request.read())
        json.dumps(
            body, ensure_ascii=False
        ).encode()  # half a surrogate pair is no text
    except (ValueError, RecursionError, TimeoutError, web.RequestPayloadError):
        body = None
    if not isinstance(body, dict):
        raise web.HTTPBadRequest(text=_SHAPE)
    return body


async def _reply_of(table: RemoteTable, wish: Wish, after: str) -> PhoneReply:
    # A full inbox makes `submit` wait, which the other phones must not.
    coming = await asyncio.to_thread(table.submit, wish, after)
    return await asyncio.shield(asyncio.wrap_future(coming))


async def _in_time(reply: asyncio.Task[PhoneReply]) -> PhoneReply:
    try:
        async with asyncio.timeout(SLOWEST_TABLE):
            return await asyncio.shield(reply)
    except TimeoutError:
        raise web.HTTPServiceUnavailable(
            text="The table is not answering. Send the same again."
        ) from None


def _for_scripts(reply: PhoneReply) -> Json:
    return scene_json(reply.scene)


def _for_the_page(reply: PhoneReply) -> Json:
    answer = reply.scene.answer
    return scene_json(reply.scene) | {
        "waits": answer is not None and answer.waits,
        "file": reply.download and asdict(reply.download),
        "secret": reply.secret,
    }


def _typed(value: object) -> Wish | None:
    return Typed(value) if isinstance(value, str) and parse_line(value) else None


def _pressed(value: object) -> Wish | None:
    actions = parse_line(value) if isinstance(value, str) else []
    return Pressed(actions[0]) if len(actions) == 1 else None


def _picked(value: object) -> Wish | None:
    return Picked(value) if type(value) is int else None
