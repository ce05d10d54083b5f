"""The remote in a real browser, against a real table with no reader and no screen."""

import threading
from contextlib import closing, contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock
from urllib.parse import urlsplit

import pytest

from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.outputs.web import server
from companion.state.commands import Start
from tests.support.browser import chromium, device, measure, needs_browser, shows
from tests.support.driver import NAMES
from tests.support.phones import Phone, table_for_phones
from tests.support.screens import screens

pytestmark = needs_browser
NIMMT = Start(make_setup("6nimmt", NAMES[:3], {}))
INCHIKI = Start(make_setup("inchiki", NAMES[:3], {}))
LOSE_THE_NEXT_ANSWER = """() => {
    const send = fetch
    window.fetch = async (url, request) => {
        const response = await send(url, request)
        if (request.method !== "POST") return response
        window.fetch = send
        throw new TypeError("the Wi-Fi dropped")
    }
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with device(browser, reduced_motion="reduce") as page:
        yield page


def pair(page, runner):
    page.goto(runner.phones.pairing_link())
    page.locator("#controls").wait_for()


def settled(page):
    page.locator("body:not(.busy)").wait_for()


def button(page, label):
    return page.get_by_role("button", name=label).first


@contextmanager
def answered(page):
    """Waits until the page shows the table's answer."""
    settled(page)
    with page.expect_response(lambda each: each.request.method == "POST") as response:
        yield
    page.locator(f"body[data-id='{response.value.json()['id']}']").wait_for()


def press(page, *labels):
    for label in labels:
        with answered(page):
            button(page, label).click()


def write(page, line):
    with answered(page):
        page.locator("#line").fill(line)
        page.locator("#line").press("Enter")


def totals(page):
    return page.locator("#totals .total").all_text_contents()


def test_a_whole_evening_from_a_phone_alone(page, store):
    with table_for_phones(store) as runner:
        pair(page, runner)
        assert "#" not in page.url
        press(page, "New game", "6 nimmt!")
        write(page, "佐々木, Jürgen, Mary Ann")
        press(page, "Start the game")
        write(page, "10 30 50 70 2 31 51")
        shows(page, "#prompt", "佐々木, your 2 is too low.")
        press(page, "Row 1")
        assert totals(page) == ["3", "0", "0"]

        press(page, "Mend", "Mend a tap", "Trick 1: the 2", "Change")
        write(page, "12")
        press(page, "Yes", "Back to the game")
        assert page.locator(".row .card b").all_text_contents()[:2] == ["10", "12"]
        assert totals(page) == ["0", "0", "0"]
        port = urlsplit(runner.web_url).port

    shows(page, "#link", "Out of date")
    with table_for_phones(store, port=port):
        page.reload()
        press(page, "Mend", "Close this round")
        write(page, "70 5 9")
        shows(page, "#prompt", "Jürgen wins!")
        press(page, "Rematch", "The cards are dealt.")
        assert totals(page) == ["0", "0", "0"]
    first, second = sorted(store.journal.summaries(), key=lambda game: game.id)
    assert first.scores == {"佐々木": 70, "Jürgen": 5, "Mary Ann": 9}
    assert set(second.scores) == set(first.scores)


def test_a_phone_draws_every_screen_with_all_of_its_items(page, monkeypatch):
    monkeypatch.setattr(server, "SCREEN_GOES_FIRST", 0)
    admits_anyone = mock.Mock(admits=lambda _secret: True)
    with closing(server.WebServer("127.0.0.1:0", admits_anyone)) as web:
        page.goto(f"{web.url}#any")
        for name, scene in screens("most").items():
            web.show(replace(scene, id=name, fresh=False))
            page.wait_for_function("(id) => document.body.dataset.id === id", arg=name)
            always = "#asking, #totals, #news, #controls"
            assert measure(page, always)["cut"] == [], name
            if menu := scene.menu:
                touched = menu.items[menu.keypad.choices if menu.keypad else 0 :]
                drawn = page.locator(".items button").all_text_contents()
                assert drawn == [ENGLISH.say(item) for item in touched], name


def test_a_dead_sticker_is_entered_unseen_and_then_called(page, store):
    with table_for_phones(store, INCHIKI) as runner:
        pair(page, runner)
        button(page, "Enter a card").click()
        press(page, "instruction 1")
        pages = []
        for card in ("1", "ant"):
            with answered(page):
                page.get_by_role("button", name=card, exact=True).click()
            assert page.evaluate("document.activeElement === document.body")
            pages.append(page.locator("body").evaluate("body => body.innerHTML"))
            press(page, "Undo" if card == "1" else "Cheating")
        assert pages[0] == pages[1]
        shows(page, ".verdict", "Caught!")
        assert measure(page, "#prompt, #totals, #buttons, #typing")["cut"] == []


def test_a_double_press_and_a_lost_answer_each_count_once(page, store):
    with table_for_phones(store, NIMMT) as runner:
        pair(page, runner)
        write(page, "10 20 30 40")
        with answered(page):
            button(page, "Undo").evaluate(
                """(undo) => { undo.click(); undo.click()
                    new MutationObserver(() => undo.click()).observe(
                        document.querySelector("#announcer"), { childList: true }) }"""
            )
        settled(page)
        assert page.locator(".row .card").count() == 3

        page.reload()
        page.evaluate(LOSE_THE_NEXT_ANSWER)
        page.locator(".row").first.wait_for()
        settled(page)
        button(page, "Undo").click()
        shows(page, "#notice", "The table has moved on.")
        assert page.locator(".row .card").count() == 2


@contextmanager
def another_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_another_site_can_neither_press_nor_unpair(page, store):
    with table_for_phones(store, NIMMT) as runner, another_site() as elsewhere:
        pair(page, runner)
        phone = Phone(runner.phones.pairing_link())
        after = phone.drawing()["id"]
        page.goto(elsewhere)
        page.evaluate(
            """([url, after, secret]) => {
                const request = { method: "POST", credentials: "include",
                    body: JSON.stringify({ word: "10", after }) }
                const headers = { Authorization: `Bearer ${secret}` }
                return Promise.allSettled([
                    fetch(url, { ...request, headers, mode: "no-cors" }),
                    fetch(url, { ...request, headers }),
                ]) }""",
            [runner.web_url + "api/input", after, phone.secret],
        )
        assert phone.drawing()["id"] == after
        page.goto(runner.web_url + "#MADEUP")
        write(page, "10")

        runner.phones.forget()
        settled(page)
        button(page, "Undo").click()
        shows(page, "#notice", "not paired")
        page.locator("#controls").wait_for(state="hidden")
        assert page.locator(".row .card").count() == 1, "it still watches"
