"""Phones without a browser: their requests, and the streams that they read."""

import json
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any
from unittest import mock
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from companion.formats.settings import Settings
from companion.outputs.web import server
from companion.state.commands import CloseAll
from companion.table.config import RunConfig
from companion.table.runner import Runner

DEADLINE = 20


@dataclass
class Response:
    status: int
    headers: Any
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Phone:
    """With the pairing link it is a remote, and with the bare address a watcher."""

    def __init__(self, link):
        self.url, _, self.secret = link.partition("#")

    def open(self, path, body=None, method=None, **headers):
        if self.secret:
            headers.setdefault("Authorization", f"Bearer {self.secret}")
        request = Request(self.url + path, body, headers, method=method)
        return urlopen(request, timeout=DEADLINE)

    def ask(self, path, body=None, **request):
        try:
            response = self.open(path, body, **request)
        except HTTPError as error:
            response = error
        with response:
            return Response(response.status, response.headers, response.read().decode())

    def post(self, path, **body):
        return self.ask(path, json.dumps(body).encode())

    def drawing(self):
        with self.open("page/remote") as stream:
            return next_event(stream)

    def send(self, word, after=None):
        return self.post("api/input", word=word, after=after or self.drawing()["id"])


def next_event(stream):
    """None once the stream has ended."""
    lines = (line for line in stream if line.startswith(b"data: "))
    return json.loads(next(lines, b"null").removeprefix(b"data: "))


@contextmanager
def table_for_phones(store, first=None, port=0, remote=True):
    """A real, headless table in this process."""
    settings = Settings(web=f"127.0.0.1:{port}", remote=remote)
    config = RunConfig(settings=settings, headless=True, game=store.journal.latest())
    runner = Runner(store, config)
    with runner.opened(first or CloseAll()):
        yield runner


@contextmanager
def listening_phones():
    """Gives a function from a scene to all that watchers and remotes get of it."""
    admits_anyone = mock.Mock(admits=lambda _secret: True)
    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(server, "SCREEN_GOES_FIRST", 0))
        web = stack.enter_context(
            closing(server.WebServer("127.0.0.1:0", admits_anyone))
        )
        phone = Phone(f"{web.url}#any")
        views, *drawings = (
            stack.enter_context(phone.open(path))
            for path in ("api/events", "page/events", "page/remote")
        )

        def next_drawings():
            return [next_event(stream) for stream in drawings]

        def everything_sent(scene):
            web.show(scene)
            sent = next_drawings()
            for path in ("api/view", "api/bgstats", "chart.svg"):
                sent.append(phone.ask(path).text)
            # Not every scene makes a view, so one that does marks the end.
            web.show(replace(scene, id="the end", menu=None, fresh=True))
            next_drawings()
            while (view := next_event(views))["id"] != "the end":
                sent.append(view)
            return sent

        next_drawings()
        yield everything_sent
