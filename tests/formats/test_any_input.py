"""Whatever a parser is given, it answers with a value or a clear refusal.

For a long run, set `COMPANION_FUZZ` to the number of examples, and add `--timeout 0`.
"""

import os
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.engine.errors import Explained
from companion.engine.inputs import Control, Input
from companion.engine.notation import parse_line
from companion.engine.timeline import Timeline
from companion.formats.deck_file import read_deck, write_deck
from companion.formats.deck_uids import UidForm
from companion.formats.record import replay_record, write_record
from companion.formats.settings import read_settings, save_setting
from companion.formats.settings.keys import KEYS
from companion.formats.text import read_lines
from companion.games.decks import DECKS
from companion.games.registry import GAMES
from companion.games.setup import make_setup
from hardware.readers.lines import LinesParser

quick = settings(max_examples=int(os.environ.get("COMPANION_FUZZ", "60")))
AWKWARD = [
    *"\"'#=@,;/\\[]{}:.-+ \t\n\r\0“”＝＃，²③٣İß\u202e\u0301",
    *("9" * 5000, "0" * 5000, "-1", "0", "1", "2", "10", "1e9", "0x", "太郎", "nan"),
]
WORDS = [
    *(control.value for control in Control),
    *("join", "leave", "totals", "hands", "row", "row1", "@Ana", "@Ben", "Ana", "Dev"),
    *("join=", "totals=1/2/3", "hands=4/4/4", "i1", "3", "ant", "10 30 50 70", "55"),
]
OPTIONS = [f"{option.name}=" for game in GAMES.values() for option in game.options]
CELLS = ["card", "uid", "replacement", "6E8AE2B0", "04 A1 B2 C3", "12345678", "#NAME?"]
SETTINGS = [*KEYS, *(f"\n{key} = " for key in KEYS), *(f"\n[{key}]\n" for key in KEYS)]
VALUES = ["true", '"rc522"', '["rc522"]', "password", "row1", "1979-05-27", "[[", "]]"]


def made_of(*pieces):
    """Text that gets past a parser's first check, as random text seldom does."""
    piece = st.one_of(
        *map(st.sampled_from, pieces),
        st.sampled_from(AWKWARD),
        st.text(max_size=3),
    )
    with_gap = st.tuples(piece, st.sampled_from(["", " ", ",", "\n"])).map("".join)
    return st.lists(with_gap, max_size=14).map("".join)


def read_or_clearly_refused(read):
    """None for a refusal. What we wrote ourselves is never read through this."""
    try:
        return read()
    except Explained as refusal:
        message = str(refusal)
    assert message.endswith((".", "?", "!"))
    return None


@contextmanager
def saved_as(name, data):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / name).write_bytes(data)
        yield Path(folder) / name


@quick
@given(st.sampled_from(list(GAMES)), made_of(WORDS))
def test_words(game, line):
    timeline = Timeline.start(make_setup(game, ["Ana", "Ben", "Cho"], {}))
    for action in parse_line(line):
        applied = read_or_clearly_refused(partial(timeline.apply, Input(action)))
        timeline = applied or timeline
    again = replay_record(write_record(timeline).split("\n"))
    assert again.match.view() == timeline.history.public().match.view()


@quick
@given(
    st.sampled_from(list(GAMES)),
    st.just("") | made_of(WORDS),
    st.just("") | made_of(OPTIONS),
    made_of(WORDS),
)
@example("6nimmt", ', "Smith, J"', "limit=9", '10 30 50 70 @"Smith, J" 2 11 12 13 row1')
@example("inchiki", "", "rounds=2", "i1 1 ant cheat totals=1/2/3 join1=Dev i2")
def test_records(game, players, options, body):
    text = f"game: {game}\nplayers: Ana, Ben, Cho{players}\noptions: {options}\n{body}"
    with saved_as("record", text.encode()) as path:
        if played := read_or_clearly_refused(lambda: replay_record(read_lines(path))):
            path.write_text(write_record(played), encoding="utf-8")
            again = replay_record(read_lines(path, encoding="utf-8"))
            assert again.match.setup == played.match.setup
            assert again.match.view() == played.history.public().match.view()


@quick
@given(st.sampled_from(UidForm), made_of(CELLS, WORDS), made_of(CELLS))
@example(UidForm.HEX, "@Ana", "12345678,yes\n55,6E8AE2B0")
@example(UidForm.DECIMAL, "undo", "1234567")
def test_decks(form, card, uid):
    deck, text = DECKS["6nimmt"], f"card,uid,replacement\n{card or 1},{uid}"
    with saved_as("deck", text.encode()) as path:
        if found := read_or_clearly_refused(
            lambda: read_deck(deck, read_lines(path), form)
        ):
            path.write_text(write_deck(found.tags), encoding="utf-8")
            again = read_deck(deck, read_lines(path, encoding="utf-8"))
            assert again.tags == found.tags


@quick
@given(made_of(SETTINGS, VALUES))
@example('Our table\nreaders = ["rc522"]\n[buttons]\nrow1 = 6')
@example("voice = false\ntable = '太郎'")
def test_settings(text):
    with saved_as("settings.toml", text.encode()) as path:
        if before := read_or_clearly_refused(lambda: read_settings(path.parent)):
            save_setting(path.parent, "voice", True)
            assert read_settings(path.parent) == replace(before, voice=True)


@quick
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\x1b$B"]), st.binary())
def test_bytes(mark, data):
    with saved_as("file", mark + data) as path:
        lines = read_or_clearly_refused(lambda: read_lines(path)) or []
    assert not any("\n" in line or "\0" in line for line in lines)


@quick
@given(made_of(["UID:", "Card ", "0x04", "A1 B2 C3", *CELLS]), st.binary(max_size=9))
def test_reader_lines(text, noise):
    for heard in LinesParser().feed(noise + text.encode() + b"\n"):
        if isinstance(heard, str):
            assert len(bytes.fromhex(heard)) in (4, 5, 7, 10)
