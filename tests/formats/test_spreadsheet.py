"""A name stays one cell of text in any spreadsheet."""

import csv

import pytest

from companion.formats.spreadsheet import as_text, write_csv


@pytest.mark.parametrize(
    "name", ["=A1", "+A1", "-A1", "@SUM(A1)", " =A1", "＝A1", "007", "1/2", "TRUE"]
)
def test_what_would_be_computed_or_converted_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_an_ordinary_name_is_left_alone():
    assert [as_text(name) for name in ("Mary-Ann", "R2")] == ["Mary-Ann", "R2"]


def test_a_semicolon_starts_no_cell_where_semicolons_separate():
    lines = write_csv([["Ana;=A1"]]).splitlines()
    assert list(csv.reader(lines, delimiter=";")) == [["Ana;=A1"]]
