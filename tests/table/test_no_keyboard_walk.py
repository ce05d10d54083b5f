"""Every menu, with the first release's control cards alone and with buttons alone.

A new page is found by itself. If it shows only at a certain table, add that table.
"""

from unittest.mock import Mock
from uuid import uuid4

import pytest

from companion.games.decks import Tag
from companion.language.catalogues import load_language
from companion.menus.enrolment.first_cards import FirstCards
from companion.menus.home import Home
from companion.menus.page import Open
from companion.menus.settings.languages import FirstLanguage
from companion.scene.scene import ReaderState
from tests.support.driver import TableDriver
from tests.support.keyless import Buttons, Cards
from tests.support.walk import Walk, every_page

TABLES = []


def a_table(lay):
    TABLES.append(lay)
    return lay


def tap_an_unknown_tag(table):
    table.tap(uuid4().hex[:8].upper())


@a_table
def no_game(table):
    for reader in ("rc522", "rc522:0.1"):
        table.session.equipment.note_reader(ReaderState(reader, "ready"))
    table.process.web_url = "http://table.invalid/"
    table.process.phones = Mock(wifi_code=lambda: "WIFI:", pairing_link=lambda: "#A")
    table.router.show()


@a_table
def first_start(table):
    table.session.carry_out(Open(FirstLanguage(Home())))
    table.router.show()


@a_table
def an_older_game(table):
    older = table.start("inchiki").session.state().playing.id
    table.start("6nimmt", words="menu").choose("Home", "History", f"Game {older}")


@a_table
def nimmt_in_mid_trick(table):
    table.start("6nimmt", words="10 30 50 70 11 31 51 12", careful="yes")
    tap_an_unknown_tag(table)


@a_table
def inchiki_in_mid_round(table):
    tap_an_unknown_tag(table.start("inchiki", words="i1 pass", careful="yes"))


@a_table
def between_rounds(table):
    table.start("6nimmt", words="totals=7/0/3")


@a_table
def a_round_to_review(table):
    cards = " ".join(map(str, range(1, 25)))
    table.start("6nimmt", ["Ana", "Ben"], words=f"{cards} menu").choose("Review")


@a_table
def rows_that_differ(table):
    table.start("6nimmt", words="10 30 50 70 11 31 check 11 31 51 70")


@a_table
def a_card_that_was_never_counted(table):
    table.start("6nimmt", words="10 30 50 70 11 31 mend 51")


@a_table
def a_card_too_many(table):
    cards = " ".join(map(str, range(1, 25)))
    table.start("6nimmt", ["Ana", "Ben"], words=f"{cards} mend 99")


@a_table
def a_deck_that_was_listed_backwards(table):
    table.store.tags.assign("B0E28A6E", [Tag("6nimmt", "B0E28A6E", "44")])
    table.start("6nimmt").tap("6E8AE2B0")


@a_table
def hands_to_count(table):
    table.start("inchiki", words="i1 1 1 1 1 win @Ben", careful="yes")


@pytest.fixture(autouse=True)
def two_sticks(tmp_path, monkeypatch):
    sticks = [tmp_path / "red", tmp_path / "blue"]
    for stick in sticks:
        stick.mkdir()
    monkeypatch.setattr("companion.menus.settings.backup.find_sticks", lambda: sticks)


@pytest.mark.parametrize(("language", "hand"), [("de", Buttons), ("ja", Cards)])
def test_every_menu_is_reached_and_left(store, language, hand):
    TableDriver(store).with_decks()
    walk = Walk(store, load_language(language), hand)
    for table in TABLES:
        walk.through(table)
    assert every_page() - walk.pages == {FirstCards}  # no card works a menu yet
    assert walk.declined >= {"Shut down?", "New game?", "Rematch?", "Change game?"}
