"""The server, on a thread of its own. The table only ever hands it a scene."""

import asyncio
import json
import logging
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files

from aiohttp import web

from companion.formats.chart import chart_svg
from companion.formats.recap_page import write_recap_page
from companion.outputs.web.address import listen_on, page_url
from companion.outputs.web.bgstats import play_link
from companion.scene.as_json import Json, scene_json
from companion.scene.scene import Scene

MOST_VIEWERS = 100
MOST_CONNECTIONS = 300
#: Phones wait this long, so that their share of the processor comes after the dashboard's.
SCREEN_GOES_FIRST = 0.05
PING_EVERY = 4.0
#: A phone that is this many sendings behind, or this many seconds, is dropped. It reconnects by itself.
MOST_BEHIND, SLOWEST_WRITE = 32, 10.0
_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class _TurnAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        transport.write(
            b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        )
        transport.close()


class WebServer:
    def __init__(self, address: str) -> None:
        self._socket = listen_on(address)
        self._host, self.port = self._socket.getsockname()[:2]
        self._url, self._url_found_at = (
            page_url(self._host, self.port),
            time.monotonic(),
        )
        self._scene = Scene(None)
        self._unsent: deque[Scene] = deque(maxlen=1000)
        self._viewers: dict[asyncio.Queue[bytes], web.Request] = {}
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        if (
            time.monotonic() - self._url_found_at > 10
        ):  # Wi-Fi may come up long after boot
            self._url, self._url_found_at = (
                page_url(self._host, self.port),
                time.monotonic(),
            )
        return self._url

    def show(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        if scene.view and (
            scene.view != before.view or (scene.fresh and not scene.menu)
        ):
            self._unsent.append(scene)
            self._loop.call_soon_threadsafe(
                self._loop.call_later, SCREEN_GOES_FIRST, self._send
            )

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(3)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(client_max_size=1024)
        app.on_response_prepare.append(_secure)
        app.add_routes(
            [
                *(web.get(path, _file) for path in _FILES),
                web.get("/api/view", self._view),
                web.get("/api/events", self._events, allow_head=False),
                web.get("/api/bgstats", self._bgstats),
                web.get("/chart.svg", self._chart),
                web.get("/recap.html", self._recap),
            ]
        )
        # A stranger's malformed request must not be written over the dashboard.
        quiet = logging.Logger("web", level=logging.CRITICAL + 1)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=quiet,
            handler_cancellation=True,
            keepalive_timeout=15,
            shutdown_timeout=0.2,
        )
        await runner.setup()
        http = runner.server
        assert http

        def admit() -> asyncio.Protocol:
            return http() if len(http.connections) < MOST_CONNECTIONS else _TurnAway()

        listener = await self._loop.create_server(admit, sock=self._socket)
        await self._closing.wait()
        listener.close()
        self._send()
        await runner.cleanup()

    def _send(self) -> None:
        scenes = [self._unsent.popleft() for _ in range(len(self._unsent))]
        if not scenes or not self._viewers:
            return
        events = b"".join(_event(scene) for scene in scenes)
        for waiting, request in self._viewers.items():
            if not waiting.full():
                waiting.put_nowait(events)
            elif request.transport:
                request.transport.abort()

    async def _view(self, _request: web.Request) -> web.Response:
        return web.json_response(
            _table_json(self._scene, fresh=False) if self._scene.view else {}
        )

    async def _events(self, request: web.Request) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(
                text=f"{MOST_VIEWERS} are watching already. Try again later."
            )
        self._send()  # what is older than the view that it starts with is not for the newcomer
        waiting: asyncio.Queue[bytes] = asyncio.Queue(MOST_BEHIND)
        self._viewers[waiting] = request
        # A browser cannot see a comment, so the page asks for pings that are events.
        ping = (
            b"event: ping\ndata: {}\n\n" if "ping" in request.query else b": ping\n\n"
        )
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        chunk = _event(replace(self._scene, fresh=False)) if self._scene.view else ping
        try:
            await response.prepare(request)
            while True:
                async with asyncio.timeout(SLOWEST_WRITE):
                    await response.write(chunk)
                chunk = ping
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_EVERY):
                        chunk = await waiting.get()
        except OSError:
            if request.transport:
                request.transport.abort()
            return response
        finally:
            del self._viewers[waiting]

    async def _bgstats(self, _request: web.Request) -> web.Response:
        view, stamp = self._scene.view, self._scene.stamp
        return web.json_response(
            {
                "link": play_link(view, stamp)
                if view and view.finished and stamp
                else None
            }
        )

    async def _chart(self, _request: web.Request) -> web.Response:
        if not (view := self._scene.view):
            raise web.HTTPNotFound(text="No game is being played.")
        return web.Response(text=chart_svg(view.chart()), content_type="image/svg+xml")

    async def _recap(self, _request: web.Request) -> web.Response:
        if not (view := self._scene.view) or not view.recap:
            raise web.HTTPNotFound(text="The recap comes when the game is over.")
        saved_as = {"Content-Disposition": 'attachment; filename="recap.html"'}
        return web.Response(
            text=write_recap_page(view, view.recap, self._scene.language),
            content_type="text/html",
            headers=saved_as,
        )


def _table_json(scene: Scene, fresh: bool) -> Json:
    """Without the menu, or its refusals."""
    return scene_json(replace(scene, menu=None, fresh=fresh and not scene.menu))


def _event(scene: Scene) -> bytes:
    shown = _table_json(scene, scene.fresh)
    return f"data: {json.dumps(shown)}\n\n".encode()


async def _file(request: web.Request) -> web.Response:
    name, kind = _FILES[request.path]
    return web.Response(
        text=files(__package__).joinpath("static", name).read_text("utf-8"),
        content_type=kind,
    )


async def _secure(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
