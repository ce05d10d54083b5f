"""Which language the table speaks, and what does not depend on it."""

import json

import pytest

from companion.formats.settings import read_settings
from companion.language.catalogues import language_of_locale
from companion.menus.home import Home
from companion.menus.page import Open
from companion.menus.settings.languages import FirstLanguage
from companion.scene.scene import ReaderState
from companion.state.commands import Several
from tests.support.driver import worded
from tests.support.process import Running

RECORD = "game: 6nimmt\nplayers: Ana, Ben\n10 30 50 70 2 31 row3"


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "pt:ja"}, "ja"),
    ],
)
def test_the_locale(environment, code):
    assert language_of_locale(environment).code == code


def test_the_option_beats_the_setting_which_beats_the_locale(
    home, companion, monkeypatch
):
    def replayed(*option):
        return json.loads(
            companion("replay", "-", "--json", *option, typed=RECORD).stdout
        )

    monkeypatch.setenv("LANGUAGE", "de")
    by_locale = replayed()
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('language = "ja"')
    views = [by_locale, replayed(), replayed("--language", "en")]
    assert "Karte" in views[0]["prompt"]
    assert views[1]["title"] == "ニムト"
    assert views[2]["prompt"] == "Ana, tap your card."
    for key in ("events", "scores", "rows", "options", "awaited"):
        assert views[0][key] == views[1][key] == views[2][key]


def test_a_slip_in_the_settings_does_not_stop_a_command_that_needs_none(
    home, companion
):
    home.mkdir()
    (home / "settings.toml").write_text('language = "tlh"')
    assert "Ana" in companion("replay", "-", typed=RECORD).stdout
    refused = companion("play", "6nimmt", "--players", "A,B", "--headless", status=1)
    assert 'Use "en", "de" or "ja".' in refused.stderr


def test_a_kiosk_keeps_its_language_through_a_slip_in_the_settings(home, companion):
    home.mkdir()
    (home / "settings.toml").write_text('language = "ja"')
    companion("play", "6nimmt", "--players", "A,B", "--headless")
    for slip in ("", "\nvoice = maybe"):
        (home / "settings.toml").write_text(f'language = "ja"{slip}')
        with Running(home, "kiosk", "--headless") as kiosk:
            assert kiosk.next()["title"] == "ニムト"


def test_the_first_start_asks_in_every_script_and_remembers(table, home):
    table.session.equipment.note_reader(ReaderState("rc522", "ready"))
    table.session.carry_out(Several(Open(Home()), Open(FirstLanguage(Home()))))
    table.router.show()
    assert table.menu.items == ("English", "Deutsch", "日本語")
    assert "Sprache" in table.menu.title

    table.tap("AAAAAAAA")  # no card works a menu yet, so this begins their enrolment
    assert table.menu.big == "Tap Confirm"
    table.press("menu")
    table.session.carry_out(Open(FirstLanguage(Home())))
    table.router.show()
    table.choose("日本語")
    assert (table.scene.language.code, read_settings(home).language) == ("ja", "ja")


def test_a_change_in_mid_game_changes_only_the_words(table):
    before = table.start("6nimmt", words="10 30 50 70 11").view
    table.press("menu").choose("Language", "Deutsch")
    assert worded(table.scene.menu, table.scene.language).title == "Menü"
    assert table.press("menu").view == before
    assert table.json["prompt"] != before["prompt"]
