"""The board as people see it: on the screen, and in a browser."""

import asyncio
import re
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

import pytest
from rich.cells import cell_len

from companion.club import poster
from companion.club.board import ClubBoard
from companion.club.page import ClubPage
from companion.club.panes import standings_pages, table_pages
from companion.club.screen import ClubScreen
from companion.language.catalogues import available_languages, load_language
from companion.language.language import ENGLISH
from tests.support.browser import CHROMIUM, PHONE, chromium
from tests.support.club import sample_board
from tests.support.running_app import RunningApp

MARKUP = "<b>[red]Ben[/]</b>"


def lines_of(page):
    return ["".join(run.text for run in line) for line in page]


@pytest.mark.parametrize("code", available_languages())
@pytest.mark.parametrize("count", [1, 6, 50])
def test_every_table_has_its_place_and_nothing_sticks_out(count, code):
    board, language = sample_board(count), load_language(code)
    cards, sheets = list(map(poster.card_of, board.tables)), poster.sheets_of(board)
    for width, height in ((36, 20), (64, 29), (130, 50)):
        tables = table_pages(cards, width, height, language)
        for page in tables + standings_pages(sheets, width + 4, height, language):
            assert len(page) <= height
            assert max(map(cell_len, lines_of(page))) <= width + 4 * (
                page not in tables
            )
        runs = (run for page in tables for line in page for run in line)
        names = [run.text.strip() for run in runs if run.role in list(poster.Mood)]
        assert len(set(names)) == count


# Only keys turn the page here, however slow the machine is.
@mock.patch("companion.club.screen.TURNS_EVERY", 3600)
def test_the_screen_follows_the_board_turns_pages_and_asks_before_a_new_night():
    club = SimpleNamespace(board=ClubBoard(), is_over=False, begin_night=mock.Mock())

    async def watch():
        async with RunningApp(ClubScreen(club, ENGLISH), (120, 33)) as screen:
            assert "No table has joined yet" in screen.text()
            club.board = replace(sample_board(6), troubles=("The [b]disk is full.",))
            await screen.wait_for("Table 1")
            for text in ("5 tables online", f"Won by {MARKUP}", "The [b]disk is full."):
                assert text in screen.text()
            assert "6 nimmt!: tonight" in screen.text()
            await screen.press("left")
            assert "Inchiki ha Nashi: all time" in screen.text()
            await screen.press("n", "x", "enter")
            assert not club.begin_night.called
            await screen.press("n", "enter")
            club.begin_night.assert_called_once()

    asyncio.run(watch())


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_the_page_is_live_and_fits_a_television_and_a_phone():
    pytest.importorskip("playwright")
    overflow = """() => [...document.querySelectorAll("html, section")].filter(
        (box) => box.scrollWidth > box.clientWidth
            || (innerWidth > 700 && box.scrollHeight > box.clientHeight)).length"""
    with closing(ClubPage("127.0.0.1:0", ENGLISH)) as site, chromium() as browser:
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(site.url)
        page.get_by_text("No table has joined yet").wait_for()
        site.show(replace(sample_board(50), troubles=("/a/private/path",)))
        page.get_by_text("45 tables online").wait_for()
        assert page.locator("article:visible").count() == 50
        assert page.locator(".status").get_by_text(f"Won by {MARKUP}").count()
        assert not page.locator("b", has_text="Ben").count()
        assert "private" not in page.content()
        assert page.evaluate(overflow) == 0
        site.show(sample_board(150))
        page.locator("#tables-folio", has_text=re.compile("./3")).wait_for()
        seen = set()
        for _ in range(6):  # the page's own timer may skip one
            seen.update(page.locator("article:visible h2").all_text_contents())
            page.locator("main").dispatch_event("click")
        assert len(seen) == 150
        page.set_viewport_size(PHONE)
        page.locator("article:visible").nth(149).wait_for()
        assert page.evaluate(overflow) == 0
