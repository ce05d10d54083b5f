"""A small, strict web site on a thread of its own. It knows nothing of tables."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from companion.outputs.web.address import listen_on, page_url

MOST_CONNECTIONS = 300
LARGEST_BODY = 4096
#: Wi-Fi may come up long after boot.
ADDRESS_KEEPS = 10.0
_KINDS = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; "
    "style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Site:
    """Listens from the start, so a bad address is refused at once. `serve` answers."""

    def __init__(self, address: str) -> None:
        self._socket = listen_on(address)
        self.host: str = self._socket.getsockname()[0]
        self.port: int = self._socket.getsockname()[1]
        self._url = ""
        self._url_keeps_until = 0.0
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._routes: list[web.RouteDef] = []
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    @property
    def url(self) -> str:
        if time.monotonic() >= self._url_keeps_until:
            self._url = page_url(self.host, self.port)
            self._url_keeps_until = time.monotonic() + ADDRESS_KEEPS
        return self._url

    def serve(self, routes: Iterable[web.RouteDef]) -> None:
        self._routes.extend(routes)
        self._thread.start()

    def call_later(self, seconds: float, job: Callable[[], object]) -> None:
        """Run `job` on the site's thread. From any thread."""
        self._loop.call_soon_threadsafe(self._loop.call_later, seconds, job)

    def close(self) -> None:
        self.call_later(0, self._closing.set)
        self._thread.join(3)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(client_max_size=LARGEST_BODY)
        app.on_response_prepare.append(_secure)
        app.add_routes(self._routes)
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
        await runner.cleanup()


def file_route(path: str, package: str, name: str) -> web.RouteDef:
    """Serves one script, style or picture of a package."""

    async def send(_request: web.Request) -> web.Response:
        text = files(package).joinpath(name).read_text("utf-8")
        response = web.Response(text=text, content_type=_KINDS[PurePath(name).suffix])
        # A browser opens six connections for its files. Kept open, they would use up
        # the limit when a whole room scans the code.
        response.force_close()
        return response

    return web.get(path, send)


def static_routes(package: str = __package__) -> list[web.RouteDef]:
    """Serves each file of the package's `static` folder as `/NAME`."""
    names = (file.name for file in files(package).joinpath("static").iterdir())
    return [file_route(f"/{name}", package, f"static/{name}") for name in names]


class _TurnAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        transport.write(
            b"HTTP/1.1 503 Service Unavailable\r\n"
            b"Content-Length: 0\r\nConnection: close\r\n\r\n"
        )
        transport.close()


async def _secure(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
