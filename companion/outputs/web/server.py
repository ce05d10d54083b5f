"""The table's web site. The table only ever hands it a scene."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from aiohttp import web

from companion.formats.chart import chart_svg
from companion.formats.recap_page import write_recap_page
from companion.games.registry import FOLDERS
from companion.language.language import Language
from companion.language.text import Text
from companion.outputs.plain_on_fault import plain_on_fault
from companion.outputs.web.address import as_address
from companion.outputs.web.audience import Audience, event
from companion.outputs.web.bgstats import play_link
from companion.outputs.web.drawing import for_watchers
from companion.outputs.web.remote import RemoteDoor
from companion.outputs.web.remote_drawing import for_remotes
from companion.outputs.web.review_drawing import review_part
from companion.outputs.web.shell import shell_html
from companion.outputs.web.site import Site, file_route, static_routes
from companion.outputs.web.wording import language_for, worded
from companion.scene.as_json import Json, scene_json
from companion.scene.remote import RemoteTable
from companion.scene.scene import Scene

#: Counted apart, so that watchers cannot crowd a remote out.
MOST_VIEWERS, MOST_REMOTES = 100, 20
#: Phones wait this long, so that the dashboard gets the processor first.
SCREEN_GOES_FIRST = 0.05
MOST_UNSENT = 1000
#: The edition of `/api/events`. A page's edition is its language.
_VIEWS = None


class WebServer:
    """Serves the page and the view's JSON. It is an output: call `show`."""

    def __init__(self, address: str, remote: RemoteTable | None = None) -> None:
        self._site = Site(address)
        self.port = self._site.port
        self.address = as_address(self._site.host, self.port)
        self._scene = self._sent = Scene(None)
        self._unsent: deque[Scene] = deque(maxlen=MOST_UNSENT)
        self._watchers = Audience[Language | None](MOST_VIEWERS)
        self._remotes = Audience[Language](MOST_REMOTES)
        self._door = RemoteDoor(remote)
        self._site.serve(
            [
                web.get("/", self._page),
                web.get("/page/events", self._drawings, allow_head=False),
                web.get("/page/remote", self._remote_drawings, allow_head=False),
                web.get("/page/review", self._review),
                web.get("/api/view", self._view),
                web.get("/api/events", self._views, allow_head=False),
                web.get("/api/bgstats", self._bgstats),
                web.get("/chart.svg", self._chart),
                web.get("/recap.html", self._recap),
                *self._door.routes(),
                *static_routes(),
                *_game_routes(),
            ]
        )

    @property
    def url(self) -> str:
        return self._site.url

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self._unsent.append(scene)
        self._site.call_later(SCREEN_GOES_FIRST, self._send)

    def close(self) -> None:
        self._site.call_later(0, self._send)
        self._site.close()

    def _send(self) -> None:
        """A script gets every view. A page needs only the latest."""
        scenes = [self._unsent.popleft() for _ in range(len(self._unsent))]
        if not scenes:
            return
        before, self._sent = self._sent, scenes[-1]

        def events_for(language: Language | None) -> bytes:
            if language is _VIEWS:
                return _view_events(before, scenes)
            return _drawn(for_watchers, self._sent, language)

        self._watchers.send(events_for)
        self._remotes.send(partial(_drawn, for_remotes, self._sent))

    def _as_it_stands(self) -> Scene:
        """For a newcomer, who must not get what is older as news afterwards."""
        self._send()
        return replace(self._sent, fresh=False)

    def _language(self, request: web.Request) -> Language:
        return language_for(request, otherwise=self._scene.language)

    async def _page(self, request: web.Request) -> web.Response:
        html = shell_html(self._language(request))
        return web.Response(text=html, content_type="text/html")

    async def _drawings(self, request: web.Request) -> web.StreamResponse:
        scene, language = self._as_it_stands(), self._language(request)
        return await self._watchers.admit(
            request, language, lambda: _drawn(for_watchers, scene, language)
        )

    async def _remote_drawings(self, request: web.Request) -> web.StreamResponse:
        self._door.check(request)
        scene, language = self._as_it_stands(), self._language(request)
        return await self._remotes.admit(
            request,
            language,
            first=lambda: _drawn(for_remotes, scene, language),
            is_welcome=lambda: self._door.is_paired(request),
        )

    async def _review(self, request: web.Request) -> web.Response:
        language = self._language(request)
        part = review_part(request, self._scene, language)
        return web.json_response(worded(part, language))

    async def _views(self, request: web.Request) -> web.StreamResponse:
        scene = self._as_it_stands()
        return await self._watchers.admit(
            request, _VIEWS, lambda: _view_events(Scene(None), [scene])
        )

    async def _view(self, _request: web.Request) -> web.Response:
        scene = replace(self._scene, fresh=False)
        return web.json_response(_without_menu(scene) if scene.view else {})

    async def _bgstats(self, _request: web.Request) -> web.Response:
        scene, link = self._scene, None
        if scene.view and scene.view.finished and scene.stamp:
            link = play_link(scene.view, scene.stamp)
        return web.json_response({"link": link})

    async def _chart(self, request: web.Request) -> web.Response:
        scene = self._scene
        if not scene.view:
            raise web.HTTPNotFound(text="No game is being played.")
        svg = chart_svg(scene.view.chart(), self._language(request), scene.roster)
        return web.Response(text=svg, content_type="image/svg+xml")

    async def _recap(self, request: web.Request) -> web.Response:
        scene = self._scene
        if not scene.view or not scene.view.recap:
            raise web.HTTPNotFound(text="The recap comes when the game is over.")
        language = self._language(request)
        return web.Response(
            text=write_recap_page(
                scene.view, scene.view.recap, language, scene.roster, scene.review
            ),
            content_type="text/html",
            headers={"Content-Disposition": 'attachment; filename="recap.html"'},
        )


def _game_routes() -> list[web.RouteDef]:
    return [
        file_route(f"/games/{game}/{name}", folder, name)
        for game, folder in FOLDERS.items()
        for name in ("page.js", "page.css")
    ]


def _drawn(draw: Callable[[Scene], Json], scene: Scene, language: Language) -> bytes:
    def encoded(shown: Scene) -> bytes:
        return event(worded(draw(shown), language))

    in_language = replace(scene, language=language)
    return plain_on_fault(Text("The page for phones"), encoded, in_language)


def _view_events(before: Scene, scenes: Sequence[Scene]) -> bytes:
    """One for each input to the game, and for whatever else changed the view."""
    events = []
    for scene in scenes:
        answers_an_input = scene.fresh and not scene.menu
        if scene.view and (answers_an_input or scene.view != before.view):
            events.append(event(_without_menu(scene)))
        before = scene
    return b"".join(events)


def _without_menu(scene: Scene) -> Json:
    """And without what was refused in it."""
    return scene_json(replace(scene, menu=None, fresh=scene.fresh and not scene.menu))
