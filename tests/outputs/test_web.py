import json
import socket
from contextlib import ExitStack, closing, suppress
from urllib.error import HTTPError
from urllib.parse import unquote
from urllib.request import urlopen

import pytest

from companion.engine.errors import BadInput
from companion.outputs.web import audience, server, site
from companion.outputs.web.bgstats import ADDRESS, play_link
from companion.scene.scene import Stamp
from tests.support.phones import Phone, next_event
from tests.support.waiting import wait_for


@pytest.fixture
def web():
    with closing(server.WebServer("127.0.0.1:0")) as web:
        yield web


def get(web, path, **request):
    return urlopen(web.url + path, timeout=10, **request)


def test_the_view_and_every_new_one(web, table):
    web.show(table.start("6nimmt").scene)
    with get(web, "api/events") as stream:
        assert stream.headers["Content-Type"] == "text/event-stream"
        for word in ("10", "10", "20"):
            web.show(table.type(word).scene)
        events = [next_event(stream) for _ in range(4)]
    assert [(event["rows"][:2], "refused" in event) for event in events] == [
        ([[], []], False),
        ([[10], []], False),
        ([[10], []], True),
        ([[10], [20]], False),
    ]
    assert json.load(get(web, "api/view")) == events[-1]


def test_another_chunk_follows_each_event_at_once(web, table, monkeypatch):
    """Some Safaris hand a chunk over only when the next one comes."""
    monkeypatch.setattr("companion.outputs.web.audience.PING_EVERY", 3600)
    with get(web, "page/events") as stream:
        for _ in range(2):
            assert next_event(stream)
            assert [stream.readline() for _ in range(3)] == [b"\n", b": ping\n", b"\n"]
            web.show(table.start("6nimmt").scene)


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, "en"),
        ({"Accept-Language": "fr-CH, en;q=0.5, de-AT;q=0.8"}, "de"),
        ({"Accept-Language": "de;q=0, *;q=nonsense"}, "en"),
        ({"Accept-Language": "de", "Cookie": "language=en"}, "en"),
        ({"Accept-Language": "de", "Cookie": "language=../en"}, "de"),
    ],
)
def test_each_browser_gets_its_own_language(web, table, headers, code):
    web.show(table.start("6nimmt").scene)
    phone = Phone(web.url)
    with phone.open("page/events", **headers) as stream:
        prompt = next_event(stream)["prompt"]["text"]
    assert (
        prompt
        == {
            "de": "Scanne die Startkarte von Reihe 1.",
            "en": "Tap the start card of row 1.",
        }[code]
    )
    assert f'<html lang="{code}"' in phone.ask("", **headers).text
    assert phone.ask("api/view", **headers).json["prompt"].startswith("Tap the")


def test_the_recap_can_go_to_standard_output(table, companion):
    table.start("6nimmt", ["<b>", "Ben"], "totals=70/5")
    html = companion("recap", "--html", "-").stdout
    assert (html[:15], html[-8:]) == ("<!doctype html>", "</html>\n")
    assert ("&lt;b&gt;" in html, "<b>" in html) == (True, False)


def test_it_is_read_only_and_strict(web):
    policy = get(web, "").headers["Content-Security-Policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    for path, request, status in [
        ("api/view", {"data": b"undo"}, 405),
        ("static/page.js", {}, 404),
    ]:
        with pytest.raises(HTTPError, match=str(status)):
            get(web, path, **request)


def test_viewers_past_the_limit_are_refused_until_one_leaves(web):
    with ExitStack() as stack:
        streams = [
            stack.enter_context(get(web, "api/events"))
            for _ in range(server.MOST_VIEWERS)
        ]
        with pytest.raises(HTTPError, match="503"):
            get(web, "api/events")
        streams[0].close()

        def admitted():
            with suppress(HTTPError), get(web, "api/events"):
                return True

        wait_for(admitted)


def test_connections_past_the_limit_are_refused(web, monkeypatch):
    monkeypatch.setattr(site, "MOST_CONNECTIONS", 2)
    with (
        get(web, "api/events"),
        get(web, "api/events"),
        socket.create_connection(("127.0.0.1", web.port), 10) as late,
    ):
        assert b"503" in late.recv(100)


def test_a_phone_that_stops_reading_is_dropped_and_holds_nobody_up(
    request, table, monkeypatch
):
    monkeypatch.setattr(audience, "SLOWEST_WRITE", 0.2)
    monkeypatch.setattr(server, "MOST_VIEWERS", 1)
    web = request.getfixturevalue("web")
    scene = table.start("6nimmt").finish().scene
    web.show(scene)

    def room_again():
        for _ in range(300):
            web.show(scene)
        with suppress(HTTPError), get(web, "api/events") as stream:
            return next_event(stream)["finished"]

    with get(web, "api/events"):
        wait_for(room_again, 60)


@pytest.mark.parametrize("address", ["8080", "127.0.0.1:99999", "taken"])
def test_a_bad_address(web, address):
    with pytest.raises(BadInput, match=r"HOST:PORT|another port"):
        server.WebServer(f"127.0.0.1:{web.port}" if address == "taken" else address)


def test_the_bg_stats_link(table):
    view = table.start(
        "6nimmt", ["Mary Ann", "B&c", "太郎"], "totals=70/5/5"
    ).scene.view
    link = play_link(view, Stamp("play-1", 1798160393, 1798160393 + 1500))
    assert (link.startswith(ADDRESS), "Mary%20Ann" in link, set("+& ") & set(link)) == (
        True,
        True,
        set(),
    )
    play = json.loads(unquote(link.removeprefix(ADDRESS)))
    players = play.pop("players")
    assert play == {
        "sourceName": "Card Table Companion",
        "sourcePlayId": "play-1",
        "playDate": "2026-12-25 01:24:53",
        "durationMin": 25,
        "game": {
            "name": "6 nimmt!",
            "sourceGameId": "6nimmt",
            "bggId": 432,
            "highestWins": False,
            "noPoints": False,
        },
    }
    assert [tuple(player.values()) for player in players] == [
        ("Mary Ann", "mary ann", 70, 3, False, True),
        ("B&c", "b&c", 5, 1, True, False),
        ("太郎", "太郎", 5, 1, True, False),
    ]
