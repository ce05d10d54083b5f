"""The board as people see it: on the screen, and in a browser."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

import pytest
from rich.cells import cell_len

from companion.club import poster
from companion.club.board import ClubBoard
from companion.club.panes import standings_pages, table_pages
from companion.club.screen import ClubScreen
from companion.language.catalogues import available_languages, load_language
from companion.language.language import ENGLISH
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


def test_a_list_that_is_cut_short_says_so():
    sheets = poster.sheets_of(sample_board(60))
    pages = standings_pages(sheets[:1], 44, 20, ENGLISH)
    assert sum(len(page) - 2 for page in pages) - 1 == 34
    rest = f"and {sheets[0].players - 34} more players"
    assert lines_of(pages[-1])[-1].strip() == rest
