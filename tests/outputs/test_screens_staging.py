"""The staged moments: what they show, and that nothing ever waits for them."""

from dataclasses import replace
from unittest import mock

import pytest

from companion.outputs.dashboard.app import Dashboard
from companion.outputs.dashboard.staging import shots_for
from companion.scene.scene import ReaderState
from tests.support.frames import frame_for, lines_of, on_screen, screen_text
from tests.support.wired import WiredTable

START = "10 30 50 70"
TAKE = "10 30 50 70 11 12 13 14 31 32 71 15 33"


def test_a_trick_goes_to_its_rows_lowest_first(table):
    table.start("6nimmt", words=f"{START} 55 12 31")
    assert [shot.view.board.rows for shot in shots_for(table.scene)] == [
        ((10,), (30,), (50,), (70,)),
        ((10, 12), (30,), (50,), (70,)),
        ((10, 12), (30, 31), (50,), (70,)),
        ((10, 12), (30, 31), (50, 55), (70,)),
    ]


def test_of_several_tricks_that_waited_only_the_last_is_played_out(store):
    table = WiredTable(store).seat("6nimmt", START).taps("2 31 51 12 32 52 row1")
    rows = [shot.view.board.rows for shot in shots_for(table.scene)]
    assert (len(rows), rows[0]) == (4, ((2,), (30, 31), (50, 51), (70,)))


def test_a_take_says_who_with_which_card_and_how_many(table):
    before, take, *_ = shots_for(table.start("6nimmt", words=TAKE).scene)
    assert before.view.scores["Ben"] == 0
    assert before.view.board.rows[0] == (10, 11, 12, 13, 14)
    poster = screen_text(table.scene, shot=take)
    assert "Ben takes row 1 with the 15: 11 bull heads." in poster
    assert "tap your card" not in poster


@pytest.mark.parametrize(("call", "size"), [("cheat", (80, 24)), ("honest", (100, 30))])
def test_the_held_breath_is_the_same_whatever_the_cards(table, call, size):
    breaths, lengths = [], set()
    for cards in ("1 1", "1 ant", "2 3"):
        scene = table.start("inchiki", words=f"i1 {cards} {call}").scene
        shots = shots_for(scene)
        breaths.append(lines_of(frame_for(scene, size, shot=shots[0])))
        lengths.add(tuple(shot.seconds for shot in shots))
    assert breaths[0] == breaths[1] == breaths[2]
    assert len(lengths) == 1


def test_going_out_does_not_show_in_the_title_or_the_keys(table):
    won, failed = (
        table.start("inchiki", words=f"i1 1 1 1 {last}", rounds="1").scene
        for last in ("1", "ant")
    )
    shown = [screen_text(scene, shot=shots_for(scene)[0]) for scene in (won, failed)]
    assert shown[0] == shown[1]


def test_only_what_was_just_played_is_staged(table):
    table.start("6nimmt", words=TAKE)
    assert shots_for(table.scene)
    assert not shots_for(replace(table.scene, fresh=False))
    assert not shots_for(table.press("row1").scene)
    assert not shots_for(table.play("undo redo").scene)


def test_staging_is_switched_off_in_the_menu_and_stays_off(table, home):
    table.start("6nimmt", words="menu").choose("Animations: on")
    assert "Animations: off" in table.menu.items
    assert not shots_for(table.play(f"back {TAKE}").scene)
    assert "animations = false" in (home / "settings.toml").read_text()


@pytest.mark.parametrize("skip", ["key", "letter", "touch", "next tap"])
def test_any_input_skips_ahead(table, skip):
    scene = table.start("inchiki", words="i1 ant cheat").scene

    async def script(screen):
        with mock.patch.object(Dashboard, "set_timer"):
            await screen.show(scene)
            await screen.show(replace(scene, fresh=False, readers=(READY,)))
            assert "Ben, turn over" not in screen.text()
            if skip == "touch":
                screen.app.point(0.5, 0.5, True)
            elif skip == "next tap":
                screen.app.show(table.press("cheat").scene)
            else:
                await screen.press("f12" if skip == "key" else "i")
            await screen.settle()
        assert "Ben, turn over" in screen.text()
        assert screen.controls.mock_calls == []

    on_screen(script)


READY = ReaderState("rc522", "ready")


def test_a_moment_ends_by_itself_and_then_nothing_is_repainted(table):
    scene = table.start("6nimmt", words=TAKE).scene
    hurried = tuple(replace(shot, seconds=0.01) for shot in shots_for(scene))

    async def script(screen):
        with mock.patch("companion.outputs.dashboard.app.shots_for") as shots:
            shots.return_value = hurried
            await screen.show(scene)
        await screen.wait_for("Ana, tap your card")
        with mock.patch.object(Dashboard, "post_display_hook") as painted:
            await screen.pilot.pause(0.7)  # longer than a cursor's blink
        painted.assert_not_called()

    on_screen(script)
