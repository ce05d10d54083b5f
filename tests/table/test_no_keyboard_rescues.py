"""Each rescue to its end, with the game's own cards and one kind of control."""

import pytest

from companion.engine.inputs import Control
from companion.engine.labels import CONTROL_CARDS
from companion.engine.notation import spell
from companion.language.catalogues import load_language
from tests.support.driver import TableDriver, uid_of
from tests.support.keyless import Buttons, Cards

START = "10 30 50 70"
RESCUES = {}


def rescue(word):
    return lambda steps: RESCUES.setdefault(word, steps)


def nimmt(hand, words):
    hand.table.start("6nimmt", words=f"{START} {words}", careful="yes")
    return hand.press("menu").choose("Mend")


def tap(hand, *cards, deck="6nimmt"):
    hand.table.tap(*(uid_of(str(card), deck) for card in cards))
    return hand


@rescue("again")
def again(hand, table):
    nimmt(hand, "11 31 51 12 32").choose("Again")
    assert tap(hand, 13, 33, 53).table.view["rows"][0] == [10, 11, 13]


@rescue("redeal")
def redeal(hand, table):
    nimmt(hand, "11 31 51").choose("Redeal").press(hand.yes)
    assert not any(table.view["rows"])


@rescue("check")
def check(hand, table):
    tap(nimmt(hand, "11 31 51").choose("Check"), 11, 31, 51, 70)
    assert table.answer == "All agree. Play on."


@rescue("piles")
def piles(hand, table):
    nimmt(hand, "11 31 51").choose("Piles").press("pass", "pass")
    tap(hand, 55).press(hand.yes)
    assert table.view["rounds"][0]["scores"] == {"Ana": 0, "Ben": 7, "Cho": 0}


@rescue("win")
def win(hand, table):
    table.start("inchiki", words="i1 1 1", careful="yes")
    hand.press("menu").choose("Win").press("menu").choose("Win")
    hand.press("pass").choose("Ben").enter(6).press(hand.yes)
    assert table.view["scores"] == {"Ana": 10, "Ben": -6, "Cho": -4}


def asks_to_hear(word, entry, heard):
    @rescue(word)
    def steps(hand, table):
        table.start("6nimmt", words=START)
        hand.press("menu").choose("Voice", entry)
        assert (table.menu, table.scene.answer.request.value) == (None, word)
        assert table.answer.startswith(heard)


asks_to_hear("repeat", "Say it again", "")
asks_to_hear("scores", "Say the scores", "The scores")
asks_to_hear("rows", "Say what is", "Row 1 ends with 10")
asks_to_hear("turn", "Say whose", "Ana, tap your card")


@rescue("mend")
def a_wrong_owner(hand, table):
    tap(nimmt(hand, "11 31 51"), 11).choose("Give", "Ben", "Yes")
    trick = table.timeline.match.round.tricks[0]
    assert {each.card: each.player for each in trick} == {
        11: "Ben",
        31: "Ana",
        51: "Cho",
    }


@rescue("a missed card")
def a_missed_card(hand, table):
    tap(nimmt(hand, "11 51"), 31).choose("Ben", "Yes", "Done")
    assert table.view["rows"] == [[10, 11], [30, 31], [50, 51], [70]]


@rescue("finish")
def finish(hand, table):
    table.start("6nimmt", words=START, careful="yes")
    assert hand.press("menu").choose("Finish").press(hand.yes).table.view["finished"]


@rescue("redo")
def undo_and_redo(hand, table):
    table.start("6nimmt", words=START)
    assert hand.press("undo", "menu").choose("Redo").table.view["rows"][3] == [70]


@rescue("a dead sticker")
def a_dead_sticker(hand, table):
    table.start("6nimmt", careful="yes").tap("0BADCAFE")
    hand.press("menu").choose("Make the unknown").spell("44")
    assert table.tap("0BADCAFE").view["rows"][0] == [44]


@rescue("the next deal")
def the_next_deal(hand, table):
    nimmt(hand, "").choose("Close this round").enter(1, 2, 3).press(hand.yes, hand.yes)
    assert tap(hand, 9).table.view["rows"][0] == [9]


@pytest.mark.parametrize(("language", "hand"), [("de", Cards), ("ja", Buttons)])
@pytest.mark.parametrize("name", RESCUES)
def test_rescue(store, name, language, hand):
    table = TableDriver(store, load_language(language)).with_decks()
    RESCUES[name](hand(table), table)


def test_every_word_without_a_released_card_has_its_rescue_here():
    words = {spell(action) for action in CONTROL_CARDS if isinstance(action, Control)}
    assert words - set(Cards.words) <= set(RESCUES)


@pytest.mark.parametrize("hand", [Cards, Buttons])
@pytest.mark.parametrize(
    ("game", "way"),
    [
        *(
            (game, way)
            for game in ("6nimmt", "inchiki")
            for way in ("Home", "New game/Yes", "Finish/", "Mend/Again")
        ),
        ("6nimmt", "Mend/Check"),
        ("6nimmt", "Mend/Piles"),
        ("6nimmt", "Mend/Redeal"),
        ("6nimmt", "Mend/Close this round"),
        ("6nimmt", "Mend/Play a card without"),
        ("inchiki", "Mend/Redeal"),
        ("inchiki", "Mend/Correct"),
        ("inchiki", "Mend/Close this round"),
    ],
)
def test_it_is_at_most_four_inputs_from_a_game(table, hand, game, way):
    words = {"6nimmt": START + " 11", "inchiki": "i1 pass"}[game]
    hand = hand(table.with_decks().start(game, words=words, careful="yes")).press(
        "menu"
    )
    for item in way.split("/"):
        hand.choose(item) if item else hand.press(hand.yes)
    assert hand.inputs <= 4
