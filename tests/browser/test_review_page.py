"""The review and the unseen cards, in a real browser."""

from contextlib import closing
from dataclasses import replace

from companion.outputs.web.server import WebServer
from tests.games.test_review import START, TRICKS
from tests.support.browser import device, flaws, needs_browser, shows
from tests.support.driver import NAMES

pytestmark = needs_browser


def test_a_watcher_steps_through_their_own_cards(browser, table):
    table.start("6nimmt", NAMES[:2], f"{START} {TRICKS} menu", rounds="1")
    ended = table.choose("Review").play("menu").scene
    with closing(WebServer("127.0.0.1:0")) as web, device(browser) as page:
        web.show(replace(ended, animated=False))
        page.goto(web.url)
        page.locator("#review-choice [data-player=Ana]").click()
        for count in ("1 of 10", "2 of 10"):
            shows(page, "#review-play", count)
            page.get_by_role("button", name="Next").click()
        shows(page, "#review-play", "Row 1 was full")
        assert flaws(page, 12) == []


def test_the_unseen_cards_are_off_until_asked_for(fed, table):
    watcher = fed.use("watching upright")
    table.start("6nimmt", NAMES[:2], "1 2 3 20 21 22", variant="tactics")
    watcher.show(table.scene)
    assert watcher.texts(".card-count span") == []
    watcher.page.locator(".card-count summary").click()
    shows(watcher.page, ".card-count", "24")
    watcher.show(table.play("4").scene)
    unseen = [int(text) for text in watcher.texts(".card-count span") if text]
    assert unseen == [*range(5, 20), 23, 24]
    watcher.page.locator(".card-count summary").click()
