"""The real page, handed its drawings directly: far cheaper than a frame for each."""

import json
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from companion.language.catalogues import load_language
from companion.outputs.web.drawing import for_watchers
from companion.outputs.web.remote_drawing import for_remotes
from companion.outputs.web.server import WebServer
from companion.outputs.web.wording import worded
from tests.support.browser import (
    MEASURE,
    PHONE,
    SIDEWAYS,
    SMALL_TELEVISION,
    TELEVISION,
    device,
)

#: Stands in for the stream. `feed` settles when the page asks for the next event.
_STREAM = """
let deliver, drawn
const read = () => new Promise((done) => { deliver = done; drawn?.() })
const stream = { ok: true, status: 200, body: { getReader: () => ({ read }) } }
const json = async () => ({ id: document.body.dataset.id })
window.fetch = async (_, { method }) => (method ? { ok: true, json } : stream)
window.isListening = () => Boolean(deliver)
window.feed = (json) => new Promise((done) => {
    drawn = done
    deliver({ value: new TextEncoder().encode(`data: ${json}\\n\\n`) })
})
"""
_FEED_AND_MEASURE = f"""async ([drawings, demands]) => {{
    const found = []
    for (const drawing of JSON.parse(drawings)) {{
        await feed(drawing)
        found.push(({MEASURE})(demands))
    }}
    return JSON.stringify(found)
}}"""
_TEXTS = "(all) => [...document.querySelectorAll(all)].map((one) => one.textContent)"
_ALWAYS = "header, #asking, #totals, #messages p:not(:empty), #waiting, #controls"


@dataclass(frozen=True)
class Screen:
    size: dict
    is_remote: bool
    #: Of letters, in pixels.
    smallest: int
    in_view: str


SCREENS = {
    "television": Screen(TELEVISION, False, 18, "body *"),
    "small television": Screen(SMALL_TELEVISION, False, 9, "body *"),
    "upright": Screen(PHONE, True, 12, f"{_ALWAYS}, {{table}}"),
    "sideways": Screen(SIDEWAYS, True, 12, f"{_ALWAYS}, {{table}}"),
    "watching upright": Screen(PHONE, False, 12, f"{_ALWAYS}, {{table}}"),
    "watching sideways": Screen(SIDEWAYS, False, 12, f"{_ALWAYS}, {{table}}"),
}
_TABLE = "body:not(.with-recap, [data-state=menu]) :is(.row, .play, .verdict)"


class FedPage:
    def __init__(self, page, url):
        self.page, self._url, self._code = page, url, None
        self.screen = SCREENS["upright"]

    def use(self, screen, code="en"):
        self.screen = SCREENS[screen]
        if self.page.viewport_size != self.screen.size:
            self.page.set_viewport_size(self.screen.size)
        if code != self._code:
            self._code = code
            cookie = {"name": "language", "value": code, "url": self._url}
            self.page.context.add_cookies([cookie])
            self.page.goto(self._url)
            self.page.wait_for_function("() => isListening()")
        return self

    def show(self, scene):
        """What moves is stopped at its start."""
        self.page.evaluate(
            """async (json) => { await feed(json)
                document.getAnimations().forEach((each) => each.pause()) }""",
            self._drawing(scene),
        )

    def flaws(self, scenes):
        """By the name of each scene that has any."""
        at_rest = (replace(scene, animated=False) for scene in scenes.values())
        drawings = json.dumps([self._drawing(scene) for scene in at_rest])
        in_view = self.screen.in_view.format(table=_TABLE)
        demands = {"smallest": self.screen.smallest, "inView": in_view}
        found = json.loads(self.page.evaluate(_FEED_AND_MEASURE, [drawings, demands]))
        return {name: each for name, each in zip(scenes, found, strict=True) if each}

    def texts(self, selector):
        return self.page.evaluate(_TEXTS, selector)

    def _drawing(self, scene):
        language = load_language(self._code)
        draw = for_remotes if self.screen.is_remote else for_watchers
        return json.dumps(worded(draw(replace(scene, language=language)), language))


@contextmanager
def fed_page(browser):
    with closing(WebServer("127.0.0.1:0")) as web, device(browser) as page:
        page.add_init_script(_STREAM)
        yield FedPage(page, web.url)
