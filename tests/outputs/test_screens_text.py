"""Large letters, line breaks, players' labels and the QR code."""

import ctypes
import fcntl
import struct
from dataclasses import replace
from gettext import NullTranslations
from unittest import mock

import pytest
import segno
from rich.cells import cell_len

from companion.language.language import Language
from companion.painting.canvas import Canvas
from companion.painting.lettering import lettered, lettered_in_lines
from companion.painting.look import Look
from companion.painting.palette import FELT
from companion.painting.wrapping import wrap
from companion.scene.menu import Menu
from companion.scene.scene import Scene
from tests.support.frames import cut_off, frame_for, on_screen, screen_text
from tests.support.screens import HARD_NAMES, SIZES

JAPANESE = Language("ja", NullTranslations())
SECRET = "#ZX4QM2LP7AB7CD4EF3GH5JK6NQ"


@pytest.mark.parametrize(
    "prompt",
    [
        "Ben_2: which row?",
        "Jürgen: Welche Reihe?",
        "佐々木さん、どの列？",
        "Жанна’s card",
        "Joe👍's card",
    ],
)
def test_the_large_prompt_has_letters_for(prompt):
    assert lettered(prompt, 98, 4, console=False)


def test_a_question_is_broken_into_lines_for_larger_letters():
    for prompt in ("Jürgen: Welche Reihe?", "佐々木、どの列？"):
        assert not lettered(prompt, 25, 14, console=False)
        assert lettered_in_lines(prompt, 25, 14, console=False)


def test_every_letter_has_a_shape_of_its_own():
    letters = "aäAÄoöOÖuüUÜß&_はばぱハバパ列牛1l"
    shapes = {lettered(letter, 9, 4, console=False) for letter in letters}
    assert None not in shapes
    assert len(shapes) == len(letters)


def test_a_prompt_that_the_fonts_lack_is_still_shown(table):
    table.start("6nimmt", ["สมชาย", "Ben"], "10 20 30 40 1 50")
    assert "สมชาย, your 1 is too low" in screen_text(table.scene)


@pytest.mark.parametrize("width", range(8, 30))
def test_japanese_breaks_by_its_own_rules(width):
    text = "「やりなおし」をタッチして、ちょっとまってね。ルーシーさんの104枚目です！"
    lines = wrap(text, width)
    assert "".join(lines) == text
    assert max(map(cell_len, lines)) <= width
    assert not [line for line in lines if line[0] in "、。」ょっー！"]
    assert not [line for line in lines if line[-1] == "「"]
    assert any("104枚" in line for line in lines)


def test_phrases_and_words_stay_whole():
    assert wrap("カードを タッチして ください", 12) == [
        "カードを",
        "タッチして",
        "ください",
    ]
    assert wrap("手札に もどします。はなは", 18) == ["手札に", "もどします。はなは"]
    assert wrap("English/Deutsch/日本語", 19) == ["English/Deutsch/", "日本語"]
    assert wrap("Wähle eine Reihe", 11) == ["Wähle eine", "Reihe"]
    assert wrap("1. Ana   2. Mary Ann   3. Bo", 18) == [
        "1. Ana",
        "2. Mary Ann",
        "3. Bo",
    ]


def test_a_japanese_phrase_ends_at_a_sign_too():
    text = "さくらが 引き取ります。牛5頭。みんなで「けってい」を タッチしてね。"
    assert wrap(text, 18) == [
        "さくらが",
        "引き取ります。",
        "牛5頭。みんなで",
        "「けってい」を",
        "タッチしてね。",
    ]


def test_writing_over_half_a_wide_letter_shifts_nothing():
    canvas = Canvas(8, 1, Look(console=False))
    canvas.write(0, 0, "山田太郎", FELT)
    canvas.write(1, 0, "ab", FELT)
    assert "".join(glyph for glyph, _ in canvas.sheet.rows[0]) == " ab 太郎"


@pytest.mark.parametrize("console", [False, True])
def test_labels_tell_every_player_apart(console):
    look = Look(console, players=HARD_NAMES, name_width=7)
    labels = {look.label(name) for name in HARD_NAMES}
    assert len(labels) == len(HARD_NAMES)
    assert max(map(cell_len, labels)) == 7


def test_the_console_spells_only_what_it_cannot_draw():
    names = ["Jose", "José", "Joseph", "Jürgen", "Łucja", "しょうた"]
    labels = list(map(Look(console=True, players=names).label, names))
    assert labels == ["Jose", "José", "Joseph", "Jürgen", "Lucja", "Shouta"]


def test_a_player_has_one_label_from_the_prompt_to_the_recap(table):
    table.start("6nimmt", ["佐々木", "Ben"], "10 20 30 40", rounds="1")
    label = table.scene.roster.in_plain_letters("佐々木", table.scene.language)
    assert f"{label}, tap your card" in screen_text(table.scene, console=True)
    assert label in screen_text(table.finish().scene, console=True)


def test_a_console_says_that_it_cannot_draw_japanese_and_how_to_get_it(table):
    scene = replace(table.start("6nimmt").scene, language=JAPANESE)
    text = " ".join(screen_text(scene, console=True).split())
    assert "cannot draw Japanese" in text
    assert "systemd/install.sh" in text
    assert "cannot draw" not in screen_text(scene, console=False)


def modules_of(canvas):
    """The dots of a picture, two to a cell, as lines of 1 for dark and 0."""
    lines = []
    for row in canvas.sheet.rows:
        upper = [ink.back if glyph == " " else ink.fore for glyph, ink in row]
        lower = [ink.back for _, ink in row]
        lines += [
            "".join(str(int(c.console == "black")) for c in h) for h in (upper, lower)
        ]
    return lines


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(
    "address",
    [
        "http://192.168.178.23:8080/",
        "http://raspberrypi.local:8080/",
        f"http://192.168.178.23:8080/{SECRET}",
        f"http://[2001:db8:1234:5678:9abc:def0:1234:5678]:8080/{SECRET}",
    ],
)
def test_the_qr_code_shows_for_any_address(address, size):
    frame = frame_for(Scene(None, Menu("", items=("Back",), qr=address)), size)
    host, _, secret = address.partition("#")
    runs = [host.upper(), "#", secret] if secret else host.upper().rstrip("/")
    matrix = segno.make_qr(runs, error="l").matrix
    zoom = (frame.code.width - 4) // len(matrix)
    lines = iter(modules_of(frame.code))
    for row in matrix:
        wanted = "0" + "".join(str(module) * zoom for module in row) + "0"
        assert any(wanted in line for line in lines)
    assert cut_off(frame, size) == []


def on_console(scene, size, font, monkeypatch):
    """The frame, on a console whose kernel lists these letters as its font's."""
    ioctl = fcntl.ioctl

    def kernel(terminal, request, argument=0, *more):
        if request != 0x4B66:  # GIO_UNIMAP of linux/kd.h
            return ioctl(terminal, request, argument, *more)
        room, address = struct.unpack("HP", argument)
        pairs = b"".join(struct.pack("HH", ord(c), at) for at, c in enumerate(font))
        assert room >= len(font)
        ctypes.memmove(address, pairs, len(pairs))
        return argument

    async def script(screen):
        await screen.show(scene)
        return screen.app.frame

    monkeypatch.setattr(fcntl, "ioctl", kernel)
    return on_screen(script, size, console=True)


def pairing_scene(table):
    link = f"http://192.168.100.200:8080/{SECRET}"
    table.process.web_url = link.partition("#")[0]
    table.process.phones = mock.Mock(pairing_link=lambda: link, wifi_code=lambda: None)
    return table.start("6nimmt", words="phones").scene


@pytest.mark.parametrize("size", [(80, 24), (100, 30)], ids=str)
def test_a_font_with_half_blocks_gets_a_dark_code_on_light(table, size, monkeypatch):
    frame = on_console(pairing_scene(table), size, "A█▀", monkeypatch)
    lines = modules_of(frame.code)
    assert set(lines[0] + lines[1] + lines[-2] + lines[-1]) == {"0"}
    assert sum("011111110" in line for line in lines) >= 4
    assert cut_off(frame, size) == []


def test_any_other_font_gets_whole_blocks(table, monkeypatch):
    frame = on_console(pairing_scene(table), (100, 30), "A█", monkeypatch)
    assert {glyph for row in frame.code.sheet.rows for glyph, _ in row} == {" ", "█"}


@pytest.mark.parametrize("code", ["pairing", "watching", "Wi-Fi"])
def test_with_no_room_for_the_code_nobody_is_told_to_scan(table, code):
    scene = pairing_scene(table)
    wanted = scene.menu.qr
    if code == "watching":
        scene, wanted = table.choose("Show the code").scene, table.process.web_url
    if code == "Wi-Fi":
        table.process.phones.wifi_code = lambda: "WIFI:T:WPA;S:Cards;P:secret;;"
        scene, wanted = table.play("undo phones").scene, "companion pair"
    text = screen_text(scene, (80, 24), console=True)
    assert "too small for the QR code" in text
    assert wanted in text
    assert "scan" not in text.lower()
