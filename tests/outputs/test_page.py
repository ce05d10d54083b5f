"""The page and the printouts, in real Chromium."""

from contextlib import closing
from importlib.util import find_spec

import pytest

from companion.formats.card_sheet import write_card_sheet
from companion.formats.recap_page import write_recap_page
from companion.language.language import ENGLISH
from companion.outputs.web.server import WebServer
from tests.support.browser import CHROMIUM, PHONE, chromium
from tests.support.driver import NAMES
from tests.support.screens import screens

pytestmark = pytest.mark.skipif(
    not (CHROMIUM and find_spec("playwright")),
    reason="the browser tests need Chromium and the `checks` extra",
)
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page():
    with chromium() as browser:
        page = browser.new_page(viewport=PHONE)
        page.set_default_timeout(20_000)
        page.problems = []
        page.on("pageerror", lambda error: page.problems.append(error))
        page.on(
            "console",
            lambda line: (
                "Content Security" in line.text and page.problems.append(line.text)
            ),
        )
        yield page
        assert page.problems == []


def shows(page, selector, text):
    page.locator(selector).filter(has_text=text).first.wait_for()


def test_a_phone_follows_both_games_and_comes_back_after_a_restart(page, table):
    with closing(WebServer("127.0.0.1:0")) as web:
        page.goto(web.url)
        shows(page, "#link", "Live")
        web.show(
            table.start("6nimmt", [MARKUP, "constructor"], "10 30 50 70 11 55").scene
        )
        shows(page, "#prompt", f"{MARKUP}, tap your card.")
        assert page.locator(".row .card b").all_inner_texts()[:2] == ["10", "11"]
        assert page.locator("img").count() == 0
        web.show(table.start("inchiki", words="i1 ant 1").scene)
        shows(page, "#prompt", "is Ana cheating")
        assert page.locator(".card.back").count() == 2
    shows(page, "#link", "Out of date")
    with closing(WebServer(f"127.0.0.1:{web.port}")) as web:
        web.show(table.play("cheat").scene)
        shows(page, ".verdict", "Caught!")
        shows(page, "#link", "Live")
        web.show(table.finish().scene)
        shows(page, "#highlights", "smuggled")
        shows(page, "#bgstats", "BG Stats")
        assert (
            page.locator("#bgstats")
            .get_attribute("href")
            .startswith("https://app.bgstatsapp.com/")
        )
        assert page.locator("#chart polyline").count() == 3


def test_nothing_is_wider_than_a_phone_or_comes_from_elsewhere(page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with closing(WebServer("127.0.0.1:0")) as web:
        page.goto(web.url)
        for name in (
            "nimmt-take",
            "nimmt-owner",
            "nimmt-end",
            "inchiki-caught",
            "inchiki-end",
        ):
            web.show(scene := screens("most")[name])
            shows(page, "#prompt", ENGLISH.say(scene.view.prompt.ask))
            assert (
                page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
            ), name
    assert all(url.startswith(web.url) for url in requests)


def test_the_printouts_keep_names_as_text_and_cards_at_their_size(page, table):
    view = table.start("6nimmt", [MARKUP, *NAMES[:2]]).finish().scene.view
    page.set_content(write_recap_page(view, view.recap, ENGLISH))
    assert (page.locator("img").count(), page.locator("polyline").count()) == (0, 3)
    shows(page, "th", MARKUP)
    page.set_content(write_card_sheet([MARKUP]))
    box = page.locator("article").last.bounding_box()
    assert [round(box[side] * 25.4 / 96) for side in ("width", "height")] == [63, 88]
    assert page.locator("h2").last.inner_text() == MARKUP
