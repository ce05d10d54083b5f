"""Row cards choose in a menu by numbers that stay where they are."""

import pytest

from companion.engine.inputs import Card
from companion.games.decks import DECKS
from companion.menus.dialogs import Choose
from companion.menus.entry.ask_card import card_page
from companion.menus.entry.ask_number import AskNumber
from companion.menus.page import Entry, Open
from companion.scene.menu import Menu
from companion.state.commands import Say
from tests.support.keyless import Buttons


def show(table, page):
    table.session.carry_out(Open(page))
    table.router.show()


def show_a_list(table, length):
    names = [f"item {at}" for at in range(length)]
    show(table, Choose(Menu("A list"), [Entry(name, Say(name)) for name in names]))
    return names


@pytest.mark.parametrize("length", [1, 3, 4, 5, 6, 7, 14])
def test_an_item_has_one_number_wherever_the_arrow_goes(table, length):
    names, numbers = show_a_list(table, length), {}
    for step in ["pass"] * 15 + ["row4" if length > 4 else "pass", "cheat"] * 9:
        for number, label in table.json["menu"]["numbered"].items():
            assert numbers.setdefault(label, number) == number
        table.play(step)
    assert set(names) <= set(numbers)


def test_more_leads_to_every_item_and_round_again(table):
    names, chosen = show_a_list(table, 8), []
    for rows in ("row1 row2 row3", "row1 row2 row3", "row1 row2", "row1"):
        chosen += [table.play(row).answer for row in rows.split()]
        table.play("row4")
    assert chosen == [*names, names[0]]


def test_a_number_that_is_not_on_show_chooses_nothing(table):
    show_a_list(table, 5)
    assert "Nothing has that number" in table.play("row4").press("row3").refusal


def test_back_is_no_reason_for_a_second_page(table):
    names = show_a_list(table, 4)
    assert list(table.json["menu"]["numbered"].values()) == names


def test_any_card_is_entered_by_its_number_in_at_most_five_presses(table):
    deck = DECKS["6nimmt"]
    for word in deck.cards:
        show(table, card_page(deck, "", "Which?", lambda card: Say(repr(card))))
        hand = Buttons(table).spell(word)
        if table.menu.keypad:
            hand.press(hand.yes)
        assert table.answer == repr(Card(word))
        assert hand.inputs <= 5


def test_a_correction_starts_from_the_present_number(table):
    page = AskNumber(title="", question="?", allowed=range(99), then=Say, start=17)
    show(table, page)
    assert table.menu.keypad.entered == "17"
    assert table.play("confirm").answer == "17"
    show(table, page)
    assert Buttons(table).enter(8).table.answer == "8"


@pytest.mark.parametrize("game", ["6nimmt", "inchiki"])
@pytest.mark.parametrize(
    ("choices", "title"),
    [(["Home"], "Card Table Companion"), (["New game", "Yes"], "New game")],
)
def test_home_and_a_new_game_are_four_inputs_from_a_game(table, game, choices, title):
    hand = Buttons(table.start(game, careful="yes")).press("menu").choose(*choices)
    assert table.menu.title == title
    assert hand.inputs <= 4
