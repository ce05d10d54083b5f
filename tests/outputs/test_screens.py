"""Every screen, at every size and in every language.

To accept a change of the snapshots, add `--snapshot-update -n0 -k snapshot`.
"""

from dataclasses import replace

import pytest
from rich.color import ColorType

from companion.language.catalogues import available_languages, load_language
from companion.language.text import Text
from companion.painting.look import CONSOLE_GLYPHS
from companion.scene.menu import Menu
from companion.scene.scene import Answer, Outcome, Scene
from tests.support.frames import (
    cut_off,
    frame_for,
    lines_of,
    on_screen,
    screen_text,
    telling_shots,
)
from tests.support.screens import SIZES, screens

SEVEN_INCH = (100, 30)
#: The small sizes meet each terminal and each language that is hard for them.
CROWDED = [
    ((80, 24), False, "de"),
    ((80, 24), False, "ja"),
    ((80, 24), True, "en"),
    (SEVEN_INCH, False, "ja"),
    ((120, 33), False, "en"),
    (SEVEN_INCH, True, "de"),
    ((106, 30), False, "de"),
    ((240, 67), False, "ja"),
]
CROWDED += [
    ((80, 24), False, language)
    for language in available_languages()
    if language not in ("en", "de", "ja")
]
ONE_OF_EACH_LAYOUT = (
    "nimmt-owner",
    "careful-missed",
    "nimmt-end",
    "seats",
    "history-game",
    "step",
    "kana",
    "phones",
)


def frames(cast, size, console, language="en"):
    """Of every screen, and of each picture of its staged moment."""
    for number, (name, scene) in enumerate(screens(cast).items()):
        scene = replace(scene, language=load_language(language))
        for shot in telling_shots(scene):
            # A keyboard only adds text, so one screen in four will do without.
            keyboard = number % 4 > 0
            yield (
                name,
                frame_for(scene, size, console, shot=shot, has_keyboard=keyboard),
            )


@pytest.mark.parametrize(
    ("name", "size", "console"),
    [
        ("nimmt-full", SEVEN_INCH, False),
        ("nimmt-full", SEVEN_INCH, True),
        ("nimmt-choose", (80, 24), False),
        ("inchiki-caught", SEVEN_INCH, False),
        ("ask-again", SEVEN_INCH, False),
    ],
    ids=str,
)
def test_snapshot(name, size, console, snapshot):
    """In plain text, so these also show that no meaning rests on colour."""

    async def script(screen):
        await screen.show(replace(screens("four")[name], fresh=False))
        return screen.text()

    assert on_screen(script, size, console) == snapshot


@pytest.mark.parametrize(("size", "console", "language"), CROWDED, ids=str)
def test_nothing_is_cut_off_with_the_longest_names(size, console, language):
    for name, frame in frames("most", size, console, language):
        assert cut_off(frame, size) == [], name
        if console:
            glyphs = {each for each in "".join(lines_of(frame)) if not each.isascii()}
            assert glyphs <= set(CONSOLE_GLYPHS), name


@pytest.mark.parametrize(
    ("size", "console"),
    [
        ((80, 24), False),
        ((160, 45), True),
        ((80, 60), False),
    ],
    ids=str,
)
def test_nothing_is_cut_off_with_few_players(size, console):
    for name, frame in frames("few", size, console):
        assert cut_off(frame, size) == [], name


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_check_for_cut_off_text_can_fail(size):
    essay = "word " * size[0] * size[1]
    assert cut_off(frame_for(Scene(None, Menu("", items=(essay,))), size), size)
    frame = frame_for(screens("few")["nimmt-full"], size)
    frame.body.board.part(width=5).say(0, Text("Round over"), ink=frame.news.ground)
    assert "Round over" in cut_off(frame, size)


@pytest.mark.parametrize(
    ("size", "console"), [(SEVEN_INCH, False), ((80, 24), True)], ids=str
)
def test_the_widgets_show_all_that_was_planned(size, console):
    """So the stylesheet leaves each part the room that the checks above assume."""

    async def script(screen):
        for name in ONE_OF_EACH_LAYOUT:
            await screen.show(replace(screens("most")[name], fresh=False))
            shown = "\n".join(screen.lines())
            planned = lines_of(replace(screen.app.frame, hint=""))
            assert [line for line in planned if line.strip() not in shown] == [], name
            if console:
                assert_fits_the_console(screen.strips())

    on_screen(script, size, console)


def assert_fits_the_console(strips):
    for text, style, _ in (segment for strip in strips for segment in strip):
        assert {glyph for glyph in text if not glyph.isascii()} <= set(CONSOLE_GLYPHS)
        assert style.bgcolor.type == ColorType.STANDARD, text
        assert style.bgcolor.number < 8
        assert not text.strip() or style.color.type == ColorType.STANDARD, text


@pytest.mark.parametrize("size", [(1, 1), (79, 23)], ids=str)
def test_a_small_window_says_so(size):
    async def script(screen):
        await screen.show(screens("few")["nimmt-take"])
        return screen.text()

    assert ("at least 80 by 24" in on_screen(script, size)) == (size[0] > 70)


def test_a_long_answer_is_shown_whole_page_by_page():
    words = [f"word{number}" for number in range(200)]
    answer = Answer(Outcome.DONE, " ".join(words))
    scene = replace(screens("few")["nimmt-full"], answer=answer)
    pages = " ".join(screen_text(scene, page=page) for page in range(14))
    assert set(words) <= set(pages.split())


def test_a_question_leaves_the_prompt_in_sight():
    scene = screens("four")["careful-missed"]
    frame = frame_for(scene)
    assert frame.look.text(scene.view.prompt.ask) in screen_text(scene)
    assert "missing" in screen_text(scene)
    replies = [" ".join(key.lines) for key in frame.body.items.keys]
    assert replies == ["Yes: Confirm", "No"]


def test_waiting_cards_are_counted_and_the_latest_are_shown():
    scene = screens("four")["careful-waiting"]
    text, look = screen_text(scene), frame_for(scene).look
    assert "12 cards are waiting" in text
    assert look.text(scene.view.waiting[-1]) in text.partition("are waiting")[2]


def test_a_pile_shows_where_it_differs_from_the_tricks():
    scene = screens("four")["piles"]
    pile, text = scene.view.board.piles[0], screen_text(scene)
    assert f"too many: {pile.extra[0]}" in text
    assert f"not tapped: {pile.missing[0]}" in text


def test_with_pads_only_backs_are_shown_and_a_lost_pad_is_named():
    scene = screens("four")["pads"]
    text = screen_text(scene)
    assert text.count("▒" * 5) == len(scene.view.laid) == 2
    assert "Pad of Ben LOST" in text
