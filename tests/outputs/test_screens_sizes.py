"""Millimetres on the 7-inch displays, at every moment of a game."""

from dataclasses import replace
from functools import cache

import pytest

from companion.games.nimmt.board import NimmtBoard
from companion.games.nimmt.screen.cards import ink_of
from companion.language.catalogues import load_language
from companion.language.text import Text
from companion.outputs.dashboard.staging import shots_for
from companion.painting.palette import FELT
from companion.scene.scene import Answer, Outcome
from tests.support.frames import cut_off, frame_for
from tests.support.screens import screens

SEVEN_INCH, TOUCH_DISPLAY_2 = (100, 30), (106, 30)
#: The official display shows its 480 lines of dots on 85.9 mm.
MM_A_LINE = 85.9 / 30
#: Between the rows' own numbers and their costs.
CARD_COLUMNS = slice(7, 54)
CARD_INKS = {ink_of(card) for card in range(1, 105)}
QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
both_terminals = pytest.mark.parametrize("console", [False, True], ids=["foot", "tty"])
in_pairs = pytest.mark.parametrize(
    ("cast", "language", "console"),
    [
        ("four", "en", True),
        ("four", "de", False),
        ("most", "de", True),
        ("most", "ja", False),
    ],
)


def is_a_numeral(ink, console):
    """The console draws them in the card's colour, on the dark table."""
    if console:
        return any(ink.fore == card.back for card in CARD_INKS) or ink in CARD_INKS
    return ink in CARD_INKS


@cache
def digits_of_9_mm(rows, console):
    """Counts the shapes on the cards that are so high."""
    inks = {ink for row in rows for _, ink in row}
    inks = {ink for ink in inks if is_a_numeral(ink, console)}
    dots = {
        (2 * x + corner % 2, 2 * y + corner // 2)
        for y, row in enumerate(rows)
        for x, (glyph, ink) in enumerate(row)
        if ink in inks and glyph and glyph in QUARTERS[1:]
        for corner in range(4)
        if QUARTERS.index(glyph) & 8 >> corner
    }
    heights = []
    while dots:
        shape = [dots.pop()]
        for x, y in shape:
            near = dots & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            dots -= near
            shape += near
        heights.append(len({y for _, y in shape}) / 2 * MM_A_LINE)
    return sum(height >= 9 for height in heights)


def assert_rows_are_large(frame, view, name):
    ends = (0, -1) if "professional" in view.options["variant"] else (-1,)
    numbers = {row[end] for row in view.board.rows if row for end in ends}
    below_the_banner = (row for row in frame.body.board.sheet.rows if FELT in row[0])
    rows = tuple(tuple(row[CARD_COLUMNS]) for row in below_the_banner)
    digits = sum(len(str(number)) for number in numbers)
    assert digits_of_9_mm(rows, frame.look.console) == digits, name


def has_rows(view):
    is_nimmt = view and isinstance(view.board, NimmtBoard)
    return is_nimmt and not view.board.piles and not view.recap


def moments_with_rows(cast):
    for name, scene in screens(cast).items():
        view = scene.menu.view if scene.menu else scene.view
        if has_rows(view):
            yield name, scene, view, None
            shots = [shot for shot in shots_for(scene) if not shot.poster]
            yield from ((name, scene, shot.view, shot) for shot in shots[:1])


@in_pairs
def test_the_last_number_of_a_row_is_always_9_mm_high(cast, language, console):
    measured = set()
    for name, scene, view, shot in moments_with_rows(cast):
        scene = replace(scene, language=load_language(language))
        frame = frame_for(scene, SEVEN_INCH, console, shot=shot)
        assert_rows_are_large(frame, view, name)
        measured.add(name)
    assert {"nimmt-owner", "careful-missed", "careful-deal", "step"} <= measured


@both_terminals
@pytest.mark.parametrize("name", ["nimmt-owner", "careful-deal", "step"])
def test_a_long_refusal_leaves_the_rows_their_size(name, console):
    refusal = Answer(Outcome.REFUSED, Text("No! {reason}", reason="word " * 60))
    scene = replace(screens("most")[name], answer=refusal)
    frame = frame_for(scene, SEVEN_INCH, console)
    assert_rows_are_large(frame, scene.menu.view if scene.menu else scene.view, name)
    assert cut_off(frame, SEVEN_INCH) == []


@both_terminals
@pytest.mark.parametrize("size", [SEVEN_INCH, TOUCH_DISPLAY_2], ids=str)
@pytest.mark.parametrize("variant", ["standard", "professional"])
def test_three_digits_are_9_mm_high_too(table, variant, size, console):
    table.start("6nimmt", words="11 20 30 100 104 23 103 102", variant=variant)
    assert_rows_are_large(frame_for(table.scene, size, console), table.scene.view, "")


def test_the_measure_of_the_numbers_can_fail():
    scene = screens("four")["nimmt-full"]
    with pytest.raises(AssertionError):
        assert_rows_are_large(frame_for(scene, (100, 24)), scene.view, "")


@in_pairs
def test_all_that_can_be_touched_is_9_mm_high(cast, language, console):
    for name, scene in screens(cast).items():
        scene = replace(scene, language=load_language(language))
        frame = frame_for(scene, SEVEN_INCH, console)
        body = frame.body
        grids = [keys for keys in (body.keypad, body.items, frame.keys) if keys.keys]
        heights = [keys.key_height for keys in grids]
        if body.board:
            heights += [spot.region.height for spot in body.board.sheet.spots]
        assert min(heights) * MM_A_LINE >= 9, name
