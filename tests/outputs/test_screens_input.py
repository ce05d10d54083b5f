"""Keys, typing, mouse and touch on the running dashboard."""

from dataclasses import replace

import pytest
from textual import events

from companion.engine.notation import spell
from companion.outputs.dashboard.masking import TypedText, masked
from tests.support.frames import on_screen
from tests.support.screens import screens


def asked_of(name, script, size=(100, 30), cast="few"):
    """What the dashboard asks of the table while `script` works that screen."""

    async def run(screen):
        await screen.show(replace(screens(cast)[name], fresh=False))
        await script(screen)
        await screen.settle()
        return screen.controls.mock_calls

    return [
        (call, spell(given.action) if call == "press" else given)
        for call, (given, *_origin), _ in on_screen(run, size)
    ]


def send_at_once(screen, *keys):
    """As a quick typist's or a reader's keys come: all before the first is handled."""
    for key in keys:
        character = {"space": " "}.get(key, key if len(key) == 1 else None)
        screen.app.post_message(events.Key(key, character))


async def touch(screen, text):
    (x, y), (width, height) = screen.find(text), screen.app.size
    screen.app.point((x + 0.5) / width, (y + 0.5) / height, True)
    await screen.settle()


@pytest.mark.parametrize("size", [(80, 24), (100, 30)], ids=str)
def test_keys_mouse_and_touch_in_the_game(size):
    async def script(screen):
        send_at_once(screen, "f2", "f6", "escape", "enter", "tab", "up")
        await screen.settle()
        await screen.pilot.click(offset=screen.find("F7"))
        await touch(screen, "Undo")
        await touch(screen, "Undo")

    words = ["undo", "row2", "menu", "confirm", "row3", "undo", "undo"]
    assert asked_of("nimmt-choose", script, size) == [("press", w) for w in words]


def test_keys_beside_the_table_can_be_touched():
    async def script(screen):
        await screen.press("f12")
        await touch(screen, "F8")
        await screen.pilot.click(offset=screen.find("F6"))
        await screen.show(replace(screens("four")["step"], fresh=False))
        await touch(screen, "2) ")

    asked = asked_of("nimmt-owner", script, cast="four")
    assert asked == [("press", "@Dev"), ("press", "@Ben"), ("pick", 1)]


def test_a_question_is_answered_by_touch_or_key():
    async def script(screen):
        await touch(screen, "Yes")
        await touch(screen, " No ")
        send_at_once(screen, "enter", "escape")

    asked = asked_of("careful-missed", script, cast="four")
    assert asked == [("press", "confirm"), ("press", "back")] * 2


def test_keys_and_touch_in_a_menu():
    history = [str(item) for item in screens("few")["home"].menu.items]
    index = next(at for at, item in enumerate(history) if "History" in item)

    async def script(screen):
        send_at_once(screen, "down", "left", "enter", "escape")
        await screen.settle()
        await screen.pilot.click(offset=screen.find("History"))
        await touch(screen, "History")

    presses = [("press", word) for word in ("next", "previous", "confirm", "back")]
    assert asked_of("home", script) == [*presses, ("pick", index), ("pick", index)]


def test_a_key_of_the_keypad_is_touched():
    keypad = screens("few")["letters"].menu.keypad
    key = next(key for line in keypad.lines for key in line if key.label == "Q")

    async def script(screen):
        await touch(screen, " Q ")

    assert asked_of("letters", script) == [("pick", key.item)]


def test_a_line_is_edited_at_the_cursor_however_fast_the_keys_come():
    async def script(screen):
        send_at_once(screen, "4", "5", "backspace", "7", "left", "left", "1", "space")
        send_at_once(screen, "end", "space", "9", "enter", "3", "escape", "8", "enter")
        send_at_once(screen, "1", "ctrl+u", "2", "5", "space", "3", "ctrl+w", "home")
        send_at_once(screen, "delete", "enter")

    assert asked_of("nimmt-full", script) == [
        ("type", line) for line in ("1 47 9", "8", "5 ")
    ]


def test_pasted_lines_are_entered_and_the_rest_waits():
    async def script(screen):
        screen.app.post_message(events.Paste("12 13\r\n14\n[b]15"))
        await screen.settle()
        assert screen.find("> [b]15")

    assert asked_of("nimmt-full", script) == [("type", "12 13"), ("type", "14")]


def test_a_typed_secret_is_hidden_and_so_is_its_length():
    async def script(screen):
        seen = []
        for card in ("ant", "3"):
            send_at_once(screen, "i", "2", "space", *card)
            await screen.settle()
            assert screen.find("> i2 ■ ")
            seen.append((screen.strips(), screen.app.cursor_position))
            send_at_once(screen, "enter")
        assert seen[0] == seen[1]

    assert asked_of("inchiki-start", script) == [("type", "i2 ant"), ("type", "i2 3")]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("hands=4/4/4 i1 ant", "hands=4/4/4 i1 ■"),
        ("totals=1/2/-3 3", "totals=1/2/-3 ■"),
        ("③", "■"),
        ("ＡＮＴ，３", "■，■"),
        ("003 an atn 33", "■ ■ ■ ■"),
        ("ant 3/4", "■"),
        ("@Mary Ann", "@Mary Ann"),
        ("@Mary A", "@Mary A"),
        ('@"Mary Ann" i3 3', '@"Mary Ann" i3 ■'),
        ("@Mary ant", "@Mary ■"),
        ("row 2 che cheat again i", "row 2 che cheat again i"),
    ],
)
def test_the_typing_line_hides_what_the_parser_takes_for_a_card(table, typed, shown):
    table.start("inchiki", ["Mary Ann", "Ben", "Cho"])
    assert masked(TypedText(typed, len(typed)), table.scene) == TypedText(
        shown, len(shown)
    )


def test_nothing_is_hidden_where_no_card_is_secret(table):
    typed = TypedText("44 3", 1)
    assert masked(typed, table.start("6nimmt").scene) == typed


def test_with_seat_pads_every_typed_card_is_hidden(table):
    scene = table.start("6nimmt").scene
    scene = replace(scene, view=replace(scene.view, has_secrets=True))
    assert masked(TypedText("@Ana 44 undo", 0), scene).text == "@Ana ■ undo"


def test_a_name_is_never_read_as_markup():
    async def script(screen):
        for name in ("seats", "nimmt-owner", "nimmt-end"):
            await screen.show(replace(screens("most")[name], fresh=False))
            assert "[b]" in screen.text() or "[/]" in screen.text(), name

    on_screen(script)


def test_the_console_gets_a_mouse_pointer():
    async def script(screen):
        await screen.show(screens("few")["home"])
        screen.app.point(0.5, 0.5, False)
        await screen.settle()
        return screen.find("↑")

    assert on_screen(script, console=True) == (50, 15)
