"""An answer fits the table as people see it: with its menus, mats and buttons."""

import pytest

from companion.engine.inputs import Control
from companion.games.decks import CONTROL_DECK, Tag
from companion.games.registry import presentation_of
from companion.language.language import ENGLISH
from companion.outputs.web.drawing import for_watchers
from companion.outputs.web.remote_drawing import for_remotes
from tests.support.keyless import Buttons, Cards
from tests.support.pads import PadTable
from tests.table.test_computer import inchiki, nimmt

START = "10 30 50 70 "
A_ROUND = " ".join(map(str, range(1, 35)))


@pytest.fixture
def on_pads(store):
    return PadTable(store, "SSL").with_decks().start("6nimmt", words=START)


@pytest.mark.parametrize("hands", [Cards, Buttons])
def test_win_from_the_menu_is_questioned_while_the_count_says_more(table, hands):
    hand = hands(table.with_decks())
    table.start("inchiki", words="i1 1", careful="yes")
    hand.press("menu").choose("Win")
    assert "3 more" in table.refusal
    assert table.view["face_down"] == 1
    assert "Ana wins" in " ".join(
        hand.press("menu").choose("Win").table.view["happened"]
    )


def test_a_card_that_was_not_read_can_be_tapped_in_answer_to_that_question(table):
    table.start("inchiki", words="i1 1 1 1 menu", careful="yes").choose("Win")
    assert (table.play("1").menu, table.view["face_down"]) == (None, 4)
    assert table.play("menu").choose("Win").menu is None


def test_a_refusal_in_a_menu_does_not_ask_for_what_the_menu_would_take(table):
    table.start("inchiki", words="i1 1 1 1 1 win menu", careful="yes").choose("Win")
    assert table.refusal == "Ana is out."


def test_a_refusal_on_pads_asks_for_what_the_screen_asks(on_pads):
    refusal = on_pads.put("Ana", 11).press("row1").refusal
    assert refusal.endswith("Ben and Cho, lay your cards face down.")


@pytest.mark.parametrize(
    ("game", "words", "control", "caption"),
    [
        ("6nimmt", START, "pass", "Pass"),
        ("6nimmt", START + "piles", "cheat", "Cheating"),
        ("6nimmt", START + "piles", "row2", "Row 2"),
        ("inchiki", "i1", "row1", "Row 1"),
    ],
)
def test_a_control_card_out_of_place_is_named(table, game, words, control, caption):
    refusal = table.start(game, words=words, careful="yes").press(control).refusal
    assert refusal.startswith(f'"{caption}" has no use now.')


def test_a_card_brushed_in_the_shuffle_leaves_confirm_to_be_touched(table):
    table.start("6nimmt", words=A_ROUND, careful="yes", limit="200").press("99")
    assert table.scene.view.prompt.offers(Control.CONFIRM)
    assert table.play("confirm 99").view["rows"][0] == [99]


def test_the_next_card_is_the_named_players_on_a_neighbours_pad_too(on_pads):
    on_pads.store.tags.assign("AA", [Tag(CONTROL_DECK.name, "AA", "@Ben")])
    on_pads.put("Ana", 11).put_tag("Ana", "AA").put("Ana", 12).put("Cho", 13).wait()
    owners = {play["player"]: play["card"] for play in on_pads.view["trick"]}
    assert owners == {"Ana": 11, "Ben": 12, "Cho": 13}


@pytest.mark.parametrize(
    ("words", "undone"),
    [
        (START + "@Ben", "Ben's name card"),
        ("totals=5/0/9", "totals 5/0/9"),
        ("totals=5/0/9 join=Dev", "Dev joining"),
        ("totals=5/0/9 join2=Dev", "Dev joining at seat 2"),
        ("totals=5/0/9 leave=Ben", "Ben leaving"),
    ],
)
def test_undo_speaks_in_words_and_not_as_a_record(table, words, undone):
    assert (
        table.start("6nimmt", words=words).play("undo").answer == f"Undone: {undone}."
    )


@pytest.mark.parametrize("drawing", [for_watchers, for_remotes])
def test_a_phone_says_whose_pad_is_lost(on_pads, drawing):
    lost = ENGLISH.say(drawing(on_pads.unplug("Ben").scene)["trouble"])
    assert lost.startswith("The pad of Ben is lost.")
    assert not ENGLISH.say(drawing(on_pads.plug("Ben").scene)["trouble"])


def test_a_phones_keypad_is_not_explained_by_row_cards(table):
    table.start("6nimmt", words="mend").choose("Close this round")
    menu = for_remotes(table.scene)["menu"]
    assert menu["keypad"]
    assert not menu["lines"]


def test_a_hand_is_changed_only_if_it_is_what_was_counted(table):
    table.start("inchiki", words="i1 1 honest mend 1 confirm", careful="yes")
    table.choose("One more")
    assert "Ana should hold 2. If the hand has 3, put back 1." in table.menu.lines


def test_it_is_nobodys_turn_while_the_hands_are_counted(table):
    view = table.start("inchiki", words="i1 1 1 1 1 win", careful="yes").scene.view
    assert ENGLISH.say(presentation_of(view).where(view)) == "Count the hands"


@pytest.mark.parametrize("typed", ["1", "ant"])
def test_a_number_that_cannot_choose_from_a_menu_is_told_what_can(table, typed):
    table.start("inchiki", words="menu")

    assert "type row1 to row4" in table.type(typed).refusal
    assert table.type("row1").menu.title == "Mend"


def test_people_are_asked_to_turn_over_a_computers_instruction_card(table):
    inchiki(table, "1 2 3 4", "Ana Robo Ben")
    assert table.view["prompt"].startswith("Ana, turn over")

    asked = table.play("i1 pass").view["prompt"]
    assert asked == "Turn over an instruction card for Robo, and tap it."


@pytest.mark.parametrize("careful", ["yes", "no"])
def test_before_a_redeal_s_confirm_a_computers_new_card_is_not_shown(table, careful):
    asked = nimmt(table, careful=careful).play("redeal").view

    new_card, old_card = table.press("77").refusal, table.press("12").refusal

    assert new_card == old_card == f"That card did not count. {asked['prompt']}"
    assert table.view == asked
