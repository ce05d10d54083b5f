"""Each limit of docs/commands.md lets exactly that much in, and refuses one more."""

import pytest

from companion.engine.errors import Explained
from companion.formats import record
from companion.formats.deck_file import read_deck
from companion.formats.record import read_record, replay_record
from companion.formats.settings import read_settings
from companion.formats.text import read_lines
from companion.games.decks import DECKS
from tests.support.records import timeline

HEADINGS = "game: 6nimmt\nplayers: Ana, Ben\n"


def saved_record(path, text):
    path.write_text(text)
    return read_record(path, "utf-8")


def bytes_of_a_record(path, size):
    comments = ("#" * 9_999 + "\n") * (size // 10_000 + 1)
    saved_record(path, (HEADINGS + comments)[:size])


def lines_of_a_record(path, count):
    saved_record(path, HEADINGS + "\n" * (count - 2))


def lines_without_a_last_line_end(path, count):
    saved_record(path, HEADINGS + "\n" * (count - 3) + "10")


def characters_in_a_line(path, count):
    saved_record(path, HEADINGS + "10".ljust(count) + "\r\n")


def characters_after_a_heading(path, count):
    saved_record(path, HEADINGS + "options: " + "limit=9 #".ljust(count, "x"))


def bytes_of_another_file(path, size):
    path.write_text("x" * size)
    read_lines(path)


def lines_of_settings(path, count):
    path.write_text("# a comment\n" * count)
    read_settings(path.parent, path.name)


def characters_in_a_setting(path, count):
    path.write_text("voice = true #".ljust(count, "x") + "\n")
    read_settings(path.parent, path.name)


def rows_of_a_deck(_path, count):
    rows = (f"1,AB{number:06X}" for number in range(count))
    read_deck(DECKS["6nimmt"], ["card,uid", *rows, ""])


def characters_in_a_name(_path, count):
    timeline("6nimmt", "", "Ana, " + "é" * count)


def option(game, name):
    def value_of_an_option(_path, value):
        timeline(game, "", options=f"{name}={value}")

    return value_of_an_option


@pytest.mark.parametrize(
    ("read", "limit", "refusal"),
    [
        (bytes_of_a_record, 40_000_000, "limit of 40 MB"),
        (lines_of_a_record, 1_000_000, "more than 1,000,000 lines"),
        (lines_without_a_last_line_end, 1_000_000, "more than 1,000,000 lines"),
        (characters_in_a_line, 100_000, "line 3: longer than 100,000"),
        (characters_after_a_heading, 1000, "line 3: longer than 1,000"),
        (bytes_of_another_file, 1_000_000, "limit of 1 MB"),
        (lines_of_settings, 500, "over 500 lines"),
        (characters_in_a_setting, 500, "over 500 characters"),
        (rows_of_a_deck, 5000, "more than 5,000 rows"),
        (characters_in_a_name, 40, "at most 40"),
        (option("6nimmt", "limit"), 1_000_000, "The option limit"),
        (option("6nimmt", "rounds"), 10_000, "The option rounds"),
        (option("inchiki", "rounds"), 10_000, "The option rounds"),
        (option("inchiki", "cards"), 10_000, "The option cards"),
    ],
)
def test_a_limit(tmp_path, read, limit, refusal):
    read(tmp_path / "file", limit)
    with pytest.raises(Explained, match=refusal):
        read(tmp_path / "file", limit + 1)


def test_a_typed_line(table):
    table.start("6nimmt")
    assert not table.type("10 #".ljust(2000, "x")).refusal
    assert "longer than" in table.type("20 #".ljust(2001, "x")).refusal


def test_the_inputs_and_words_of_a_record(monkeypatch):
    """With smaller limits, since the longest game takes half a minute to replay."""
    assert (record.MOST_INPUTS, record.MOST_WORDS) == (200_000, 250_000)
    monkeypatch.setattr(record, "MOST_INPUTS", 4)
    monkeypatch.setattr(record, "MOST_WORDS", 6)
    headings = HEADINGS.splitlines()
    replay_record([*headings, "10 20 30 40 undo 50"])
    with pytest.raises(Explained, match=r"line 4: .*more than 4 inputs"):
        replay_record([*headings, "10 20 30 40", "50"])
    with pytest.raises(Explained, match="more than 6 words"):
        replay_record([*headings, "10 20 30 40 undo 50 undo"])


def test_import_takes_as_large_a_record_as_replay(companion, tmp_path):
    (tmp_path / "long").write_text(HEADINGS + "# a long comment\n" * 60_000)
    assert (tmp_path / "long").stat().st_size > 1_000_000
    assert "is now game 1" in companion("import", tmp_path / "long").stdout
