"""An average is written with the point or the comma of its language."""

import pytest

from companion.club import poster
from companion.club.panes import standings_pages
from companion.formats.history import records_grid
from companion.language.catalogues import load_language
from companion.language.text import Average
from companion.outputs.plain import grid_text
from tests.support.club import sample_board


@pytest.mark.parametrize(
    ("code", "written"), [("en", "-1234.7"), ("de", "-1234,7"), ("ja", "-1234.7")]
)
def test_to_one_place(code, written):
    assert load_language(code).say(Average(-1234.66)) == written


def test_in_the_players_records(table, store):
    table.start("6nimmt", ["Ana", "Ben"], words="totals=12/70")
    grid = records_grid(store.journal.summaries())
    assert "12,0" in grid_text(grid, load_language("de"))


def test_in_the_clubs_standings():
    sheets = poster.sheets_of(sample_board(6))
    first, *_ = standings_pages(sheets, 64, 29, load_language("de"))
    assert any("1,0" in run.text for line in first for run in line)
