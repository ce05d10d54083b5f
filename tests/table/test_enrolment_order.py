"""A deck that was enrolled with a card out of place."""

import re
from random import Random

import pytest

from companion.games.decks import DECKS
from companion.menus.enrolment.stray_cards import Search
from companion.storage.store import open_store
from tests.support.driver import uid_of, worded
from tests.support.tapper import Tapper

CARDS = list(range(1, 105))
RIGHT = {uid_of(str(card)): str(card) for card in CARDS}


def with_stray(card, place, cards=CARDS):
    others = [other for other in cards if other != card]
    return [*others[:place], card, *others[place:]]


def asked(menu):
    request = re.fullmatch(r"Find the (\d+) and tap it", menu.big)
    return request and request[1]


def enrolled(store):
    return {tag.uid: tag.word for tag in store.tags.of_deck(DECKS["6nimmt"])}


def enrol(table, pile):
    table.router.show()
    return table.choose("Decks", "Enrol 6").tap(*(uid_of(str(card)) for card in pile))


def answer_truly(table):
    taps = 0
    while card := asked(table.menu):
        assert not table.tap(uid_of(card)).refusal
        taps += 1
    return taps


def test_slip_13_through_the_reader(home):
    table, taps = Tapper(home), 0
    with table.switched_on():
        table.enrol_the_control_cards()
        table.choose("Done", "Enrol 6 nimmt!")
        for card in with_stray(23, 103):
            scene = table.tap(uid_of(str(card)))
        while card := asked(worded(scene.menu)):
            scene, taps = table.tap(uid_of(card)), taps + 1
    assert (worded(scene.menu).big, taps) == ("All enrolled!", 16)
    with open_store(home) as store:
        assert enrolled(store) == RIGHT


def test_a_stray_is_found_in_at_most_nineteen_taps_beside_an_upside_down_pair():
    luck, spots, deck = Random(13), range(12, 104, 13), DECKS["6nimmt"]
    turned = {word: deck.upside_down(word) for word in deck.cards}
    twins = {int(word) - 1: int(twin) - 1 for word, twin in turned.items() if twin}
    for _ in range(300):
        card, place = luck.sample(range(104), 2)
        pile, found = with_stray(card, place, range(104)), {}
        is_seen = abs(card - place) >= 12 or any(pile[spot] != spot for spot in spots)
        one, other = luck.choice(list(twins.items()))
        if (pile[one], pile[other]) == (one, other):
            pile[one], pile[other] = other, one
        while (wanted := Search(104, found, twins=twins).wanted()) is not None:
            found[wanted] = pile.index(wanted)
        assert len(found) <= 19
        if is_seen:
            search = Search(104, found, twins=twins)
            assert search.cards_by_place() == dict(enumerate(pile))


def test_a_deck_in_order_takes_only_the_spot_checks(table):
    assert answer_truly(enrol(table, CARDS)) == 14
    assert (table.menu.big, enrolled(table.store)) == ("All enrolled!", RIGHT)


def test_two_strays_and_a_wrong_answer(table):
    enrol(table, with_stray(90, 60, with_stray(7, 40)))
    table.tap(uid_of("9"), uid_of("13"))
    assert "You gave that as the 13" in table.tap(uid_of("13")).refusal
    answer_truly(table.tap(uid_of("70")))
    assert enrolled(table.store) == RIGHT
    assert table.answer.startswith("Out of place: the 7 and the 90.")


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_card_that_was_never_tapped(table, is_lost):
    enrol(table, [card for card in CARDS if card != 40]).play("pass")
    while card := asked(table.menu):
        if is_lost and card == "40":
            table.choose("That card is missing")
        else:
            table.tap(uid_of(card))
    wanted = {uid: word for uid, word in RIGHT.items() if not is_lost or word != "40"}
    assert enrolled(table.store) == wanted


def test_a_shuffled_deck_is_not_called_enrolled(table):
    assert answer_truly(enrol(table, Random(1).sample(CARDS, 104))) <= 12
    assert "Sort the deck" in table.menu.lines[0]


def test_undo_leads_back_into_the_enrolment(table):
    enrol(table, CARDS).tap(uid_of("13")).play("undo undo")
    assert (table.menu.big, len(enrolled(table.store))) == ("Tap the 104", 103)
