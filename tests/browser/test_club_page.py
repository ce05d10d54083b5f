"""The club's board in a real browser."""

import re
from contextlib import closing
from dataclasses import replace

from companion.club import page as club_page
from companion.club import poster
from companion.language.language import ENGLISH
from tests.support.browser import (
    PHONE,
    SIDEWAYS,
    TELEVISION,
    device,
    flaws,
    needs_browser,
    shows,
)
from tests.support.club import sample_board

pytestmark = needs_browser


def test_the_board_is_live_and_fits_a_television_and_a_phone(browser, monkeypatch):
    monkeypatch.setattr(club_page, "SENDS_EVERY", 0)
    with (
        closing(club_page.ClubPage("127.0.0.1:0", ENGLISH)) as site,
        device(browser, TELEVISION, locale="de") as page,
    ):
        page.goto(site.url)
        page.locator("#tables .nothing").wait_for()
        for count in (2, 9, 50):
            board = replace(sample_board(count), troubles=("/a/private/path",))
            site.show(board)
            page.locator("article").nth(count - 1).wait_for(state="attached")
            assert flaws(page, 18, "body *") == [], count
        shows(page, ".status", "<b>[red]Ben")
        assert "private" not in page.content()

        seen = set()
        for _ in range(4):  # the page's own timer may skip one
            seen.update(page.locator("article:visible h2").all_text_contents())
            page.locator("main").dispatch_event("click")
        assert len(seen) == 50

        players = [sheet.players for sheet in poster.sheets_of(board)]
        rests = page.locator(".rest").all_text_contents()
        assert [int(re.search(r"\d+", rest)[0]) + 32 for rest in rests] == players

        for size in (SIDEWAYS, PHONE):
            page.set_viewport_size(size)
            page.locator("tbody tr:visible").nth(sum(players) - 1).wait_for()
            assert flaws(page, 12) == [], size
            names = page.locator("tbody").first.locator(".name").all_text_contents()
            assert len(set(names)) == players[0]
