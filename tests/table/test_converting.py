"""A deck that another tool has listed is recognised at the first tap."""

import pytest

from companion.games.decks import DECKS, Tag
from companion.state.commands import ReplaceDeck

NIMMT = DECKS["6nimmt"]
SHORT, LONG = ("5A17C39E", "6E8AE2B0"), ("04A1B2C3D4E580", "04A1B3C3D4E580")


def listed(table, *uids):
    tags = [Tag(NIMMT.name, uid, str(card)) for card, uid in enumerate(uids, 98)]
    table.session.carry_out(ReplaceDeck(NIMMT, tuple(tags)))
    return table.start("6nimmt")


@pytest.mark.parametrize(
    ("in_the_deck", "stickers", "told"),
    [
        (("9EC3175A", "B0E28A6E"), SHORT, "bytes reversed"),
        (("80E5D4C3B2A104", "80E5D4C3B3A104"), LONG, "bytes reversed"),
        (("5A17C39E10", "6E8AE2B0B6"), SHORT, "check byte"),
        (("8804A1B2", "8804A1B3"), LONG, "first part"),
        (("8804A1B29F", "8804A1B39E"), LONG, "first part"),
        (("04A1B2C3", "04A1B3C3"), LONG, "first part"),
        (("1511506846", "1854595760"), SHORT, "decimal"),
    ],
)
def test_the_whole_deck_is_converted(table, in_the_deck, stickers, told):
    listed(table, *in_the_deck).tap(stickers[0])
    assert told in table.menu.lines[0]
    table.choose("Convert the deck").tap(*stickers)
    assert table.view["rows"][:2] == [[98], [99]]


def test_the_offer_is_the_same_for_every_card_and_may_be_declined(table):
    listed(table, "9EC3175A", "B0E28A6E")
    offers = []
    for sticker in SHORT:
        offers.append((table.tap(sticker).menu, table.answer))
        table.press("undo")
    assert offers[0] == offers[1]
    assert not table.store.tags.with_uid(SHORT[0])


def test_a_second_tap_converts_and_a_tag_that_was_right_stays_so(table):
    listed(table, "80E5D4C3B2A104", LONG[1]).tap(LONG[0], LONG[0], *LONG)
    assert table.view["rows"][:2] == [[98], [99]]


def test_in_a_deck_that_is_partly_right_one_card_can_be_converted(table):
    listed(table, "9EC3175A", SHORT[1]).tap(SHORT[0]).choose("Convert only")
    assert table.tap(*SHORT).view["rows"][:2] == [[98], [99]]


def test_a_card_that_was_converted_first_stays_right_with_the_deck(table):
    listed(table, "9EC3175A", "B0E28A6E").tap(SHORT[0]).choose("Convert only")
    assert table.tap(SHORT[1], SHORT[1], *SHORT).view["rows"][:2] == [[98], [99]]
    assert table.store.tags.counts(NIMMT).total() == 2


def test_playing_on_is_no_yes(table):
    listed(table, "9EC3175A", "B0E28A6E").tap(*SHORT)
    assert not table.store.tags.with_uid(SHORT[0])
    assert table.tap(SHORT[1], *SHORT).view["rows"][:2] == [[98], [99]]


def test_a_stranger_is_still_unknown(table):
    assert "unknown" in listed(table, "8804A1B2").tap(LONG[1]).refusal
