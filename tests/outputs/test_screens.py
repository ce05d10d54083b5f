"""Every screen, at every size. To accept a change, add `--snapshot-update -n0 -k snapshot`."""

import asyncio
from unittest import mock

import pytest
from rich.cells import cell_len
from rich.color import ColorType

from companion.engine.words import spell
from companion.outputs.dashboard.app import Dashboard
from companion.outputs.dashboard.frame import paint_frame
from companion.outputs.dashboard.look import CONSOLE_GLYPHS, Look
from tests.support.screens import CASTS, HARD_NAMES, SIZES, screens

every_cast = pytest.mark.parametrize("cast", CASTS)
every_size = pytest.mark.parametrize("size", SIZES, ids="{0[0]}x{0[1]}".format)


def text_of(canvas):
    return "\n".join(
        "".join(glyph for glyph, _ in row).rstrip() for row in canvas.sheet.rows
    )


@every_size
@pytest.mark.parametrize(("cast", "console"), [("few", False), ("most", True)])
def test_snapshot(cast, console, size, snapshot):
    """In plain text, so these also show that no meaning rests on colour."""
    # Menus differ little with size, so at the larger two only the games and one of each kind are kept.
    kept = ("nimmt-", "inchiki-", "home", "phones") if size != SIZES[0] else ""
    frames = {
        name: paint_frame(scene, size, console)
        for name, scene in screens(cast).items()
        if name.startswith(kept)
    }
    assert (
        "\n".join(f"=== {name}\n{text_of(canvas)}" for name, canvas in frames.items())
        == snapshot
    )


@every_cast
@pytest.mark.parametrize(
    "size", [*SIZES, (90, 27), (128, 48), (160, 45), (80, 60)], ids=str
)
@pytest.mark.parametrize("console", [False, True])
def test_nothing_is_cut_off(cast, size, console):
    for name, scene in screens(cast).items():
        canvas = paint_frame(scene, size, console)
        assert canvas.sheet.lost == [], name
        assert {
            cell_len("".join(glyph for glyph, _ in row)) for row in canvas.sheet.rows
        } == {size[0]}, name


@every_size
def test_the_console_gets_only_what_it_can_draw(size):
    for name, scene in screens("most").items():
        canvas = paint_frame(scene, size, console=True, typed="太郎 é")
        assert {glyph for glyph in text_of(canvas) if not glyph.isascii()} <= set(
            CONSOLE_GLYPHS
        ), name
        for style in {
            segment.style for y in range(size[1]) for segment in canvas.segments(y)
        }:
            assert style.color.type == style.bgcolor.type == ColorType.STANDARD
            assert style.bgcolor.number < 8


@pytest.mark.parametrize("console", [False, True])
def test_labels_tell_every_player_apart(console):
    assert len(set(Look(console, HARD_NAMES).labels(7).values())) == len(HARD_NAMES)


def test_the_console_spells_what_it_cannot_draw():
    labels = Look(True, ["山田", "しょうた", "José", "ケン"]).labels(20)
    assert list(labels.values()) == ["Player 1", "Shouta", "Jose", "Ken"]


@pytest.mark.parametrize("size", [(1, 1), (20, 5), (79, 23)])
def test_a_small_window_says_so(size):
    assert size[0] < 70 or "at least 80 by 24" in text_of(
        paint_frame(screens("few")["nimmt-take"], size, False)
    )
    assert (
        len(paint_frame(screens("few")["home"], size, False, "typed").sheet.rows)
        == size[1]
    )


def drive(scene, script):
    controls = mock.Mock()
    app = Dashboard(controls, console=False)
    app.show(scene)

    def find(text):
        lines = text_of(app.picture.canvas).splitlines()
        return next(
            (line.index(text), y) for y, line in enumerate(lines) if text in line
        )

    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await script(pilot, find)
            await pilot.pause()

    asyncio.run(run())
    return [
        (name, spell(given.action) if name == "press" else given)
        for name, (given, *_origin), _ in controls.mock_calls
    ]


def test_keys_mouse_and_touch_in_the_game():
    async def script(pilot, find):
        await pilot.press("4", "5", "backspace", "4", "enter", "f2", "f6", "escape")
        await pilot.click(offset=find("take?"))
        x, y = find("F3 Mend")
        pilot.app.point((x + 0.5) / 80, (y + 0.5) / 24, True)

    presses = [("press", word) for word in ("undo", "row2", "menu", "row1", "mend")]
    assert drive(screens("few")["nimmt-choose"], script) == [("type", "44"), *presses]


def test_keys_and_mouse_in_a_menu():
    async def script(pilot, find):
        await pilot.press("down", "enter", "escape")
        await pilot.click(offset=find("History"))

    assert drive(screens("few")["home"], script) == [
        ("press", "next"),
        ("press", "confirm"),
        ("press", "back"),
        ("pick", 2),
    ]


def test_a_typed_secret_is_hidden():
    async def script(pilot, find):
        await pilot.press(*"i2 ant 3")
        assert find("> i2 ■ ■_")
        await pilot.press("enter")

    assert drive(screens("few")["inchiki-start"], script) == [("type", "i2 ant 3")]
