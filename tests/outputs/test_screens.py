"""Every screen, at every size and in every language.

To accept a change of the snapshots, add `--snapshot-update -n0 -k snapshot`.
"""

from dataclasses import replace

import pytest
from rich.color import ColorType

from companion.language.catalogues import available_languages, load_language
from companion.language.text import Text
from companion.outputs.dashboard.staging import shots_for
from companion.painting.look import CONSOLE_GLYPHS
from companion.scene.menu import Menu
from companion.scene.scene import Answer, Outcome, Scene
from tests.support.frames import cut_off, frame_for, lines_of, on_screen, screen_text
from tests.support.screens import SIZES, screens

SEVEN_INCH = (100, 30)
KIOSK_SIZES = [(106, 30), (120, 33)]
every_size = pytest.mark.parametrize("size", [*SIZES, *KIOSK_SIZES], ids=str)
both_terminals = pytest.mark.parametrize("console", [False, True], ids=["foot", "tty"])


def frames(cast, size, console, language="en"):
    """Of every screen, and of each picture of its staged moment."""
    for name, scene in screens(cast).items():
        scene = replace(scene, language=load_language(language))
        for shot in (*shots_for(scene), None):
            yield name, frame_for(scene, size, console, shot=shot)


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


@pytest.mark.parametrize("language", available_languages())
@every_size
@both_terminals
def test_nothing_is_cut_off_with_the_longest_names(language, size, console):
    for name, frame in frames("most", size, console, language):
        assert cut_off(frame, size) == [], name


@pytest.mark.parametrize("size", [*SIZES, (90, 27), (160, 45), (80, 60)], ids=str)
@both_terminals
def test_nothing_is_cut_off_with_few_players(size, console):
    for name, frame in frames("few", size, console):
        assert cut_off(frame, size) == [], name


@every_size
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
        for name, scene in screens("most").items():
            await screen.show(replace(scene, fresh=False))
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


@every_size
def test_the_console_gets_only_what_it_can_draw(size):
    for name, frame in frames("most", size, console=True):
        glyphs = {glyph for glyph in "".join(lines_of(frame)) if not glyph.isascii()}
        assert glyphs <= set(CONSOLE_GLYPHS), name


@pytest.mark.parametrize("size", [(1, 1), (20, 5), (79, 23)], ids=str)
def test_a_small_window_says_so(size):
    async def script(screen):
        await screen.show(screens("few")["nimmt-take"])
        return screen.text()

    assert ("at least 80 by 24" in on_screen(script, size)) == (size[0] > 70)


def test_a_long_answer_is_shown_whole_page_by_page():
    words = [f"word{number}" for number in range(200)]
    answer = Answer(Outcome.DONE, " ".join(words))
    scene = replace(screens("few")["nimmt-full"], answer=answer)
    pages = " ".join(screen_text(scene, page=page) for page in range(9))
    assert set(words) <= set(pages.split())


def test_a_long_message_leaves_the_rows_their_size():
    scene = replace(
        screens("four")["nimmt-take"], answer=Answer(Outcome.DONE, "no " * 70)
    )
    calm, troubled = frame_for(screens("four")["nimmt-take"]), frame_for(scene)
    assert troubled.news.height > calm.news.height
    assert troubled.body.board.sheet.rows[-20:] == calm.body.board.sheet.rows[-20:]


def test_a_question_about_a_trick_leaves_the_trick_in_sight():
    text = screen_text(screens("most")["careful-late"])
    assert "Please check!" in text
    assert "Zoë" in text
    assert "66 left" not in text


def test_a_pile_shows_where_it_differs_from_the_tricks():
    scene = screens("four")["piles"]
    pile = scene.view.board.piles[0]
    marks = [*(f"+{card}" for card in pile.extra), *(f"-{c}" for c in pile.missing)]
    assert pile.extra
    assert pile.missing
    assert " ".join(marks) in screen_text(scene)


def test_with_pads_only_backs_are_shown_and_a_lost_pad_is_named():
    scene = screens("four")["pads"]
    seats = frame_for(scene).body.board.sheet.rows[2]
    backs = "".join(glyph for glyph, _ in seats).split()
    assert sum("▒" in word for word in backs) == len(scene.view.laid) == 2
    assert "Pad of Ben LOST" in screen_text(scene)
