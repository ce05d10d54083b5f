"""A table that lays its cards and turns them before the pads have been still."""

import pytest

from tests.support.driver import NAMES
from tests.support.pads import PadTable

CARDS = dict(zip(NAMES, (11, 31, 51, 71), strict=False))


def all_have_laid(store, kinds):
    table = PadTable(store, kinds).with_decks()
    table.start("6nimmt", NAMES[: len(kinds)], "10 30 50 70")
    for player in table.pads:
        table.put(player, CARDS[player])
    return table


def lift(table, players):
    for player in players.split():
        table.lift(player, CARDS[player])
    return table


def revealed(table):
    return {play["player"]: play["card"] for play in table.view["trick"]}


@pytest.mark.parametrize(
    ("kinds", "lifting"),
    [("LL", "Ana Ben"), ("LSL", "Cho Ana"), ("LLLL", "Dev Ana Ben")],
)
def test_the_trick_counts_once_most_cards_are_lifted(store, kinds, lifting):
    table = lift(all_have_laid(store, kinds), lifting)
    assert revealed(table) == {player: CARDS[player] for player in table.pads}
    assert (table.wait().laid, table.restarted().view["trick"]) == (
        [],
        table.view["trick"],
    )


def test_half_a_table_that_changes_its_mind_reveals_nothing(store):
    table = lift(all_have_laid(store, "LLLL"), "Ana Ben").wait()
    assert (table.laid, revealed(table)) == (["Cho", "Dev"], {})


@pytest.mark.parametrize(
    "meanwhile",
    [
        PadTable.wait,
        lambda table: table.put("Ana", 12),
        lambda table: table.put("Ana", 11),
        lambda table: table.press("undo"),
    ],
    ids=["a pause", "another card", "the same card again", "undo"],
)
def test_liftings_that_do_not_belong_together_reveal_nothing(store, meanwhile):
    table = lift(all_have_laid(store, "LLL"), "Ana")
    meanwhile(table)
    assert revealed(lift(table, "Ben")) == {}


def test_players_who_swap_their_cards_play_the_new_ones(store):
    table = lift(all_have_laid(store, "LLL").put("Ana", 12).put("Ben", 32), "Ana Ben")
    assert revealed(table) == {}
    assert revealed(table.wait()) == {"Ana": 12, "Ben": 32, "Cho": 51}


def test_a_swap_is_no_lifting_and_a_quick_table_shows_the_new_card(store):
    table = lift(all_have_laid(store, "LLL").put("Ana", 12), "Ana Ben")
    assert revealed(table) == {}
    assert revealed(lift(table, "Cho")) == {"Ana": 12, "Ben": 31, "Cho": 51}
