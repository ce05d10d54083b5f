"""What people do with stickers, as tags on a simulated RC522."""

import re

import pytest

from companion.demo.hands import TAGS, enrol_demo_decks
from companion.games.decks import CONTROL_DECK, DECKS, Tag
from companion.games.setup import make_setup
from companion.storage.store import open_store
from tests.support.driver import NAMES, uid_of, worded
from tests.support.tapper import Tapper

NIMMT = DECKS["6nimmt"]
RIGHT = {uid_of(word): word for word in NIMMT.cards}
CONTROLS = {uid_of(word): word for word in CONTROL_DECK.cards}
BY_CAPTION = {"Cheating": "cheat", "No cheating": "honest"}
SPARE = "04AABBCCDDEE80"


def stored(home, deck):
    with open_store(home) as store:
        return {tag.uid: tag.word for tag in store.tags.of_deck(deck)}


def menu(table):
    return worded(table.scenes[-1].menu)


def tap(table, words):
    for word in words.split():
        scene = table.tap(uid_of(word))
    return scene


def do_as_asked(table):
    """Tap the card that the screen names, until it names none. Gives their words."""
    asked = []
    while found := re.fullmatch(
        r"(?:Tap|Find) (?:the )?(.+?)(?: once more| and tap it)?", menu(table).big
    ):
        asked.append(BY_CAPTION.get(found[1], found[1].lower().replace(" ", "")))
        table.tap(uid_of(asked[-1]), refused=None)
        assert len(asked) < 40
    return asked


def enrolled_with(home, mixed_up):
    """The dozen control cards, and 6 nimmt! with these tags taken for those cards."""
    with open_store(home, "write") as store:
        store.tags.replace_deck(CONTROL_DECK, [t for t in TAGS if t.uid in CONTROLS])
        tags = [Tag(NIMMT.name, uid, mixed_up.get(w, w)) for uid, w in RIGHT.items()]
        store.tags.replace_deck(NIMMT, tags)
    return Tapper(home)


@pytest.mark.parametrize("tried", ["55", "55 55", "55 12 7 30", "55 12 12 confirm"])
def test_12_a_game_card_that_tries_a_new_reader_becomes_no_control_card(home, tried):
    table = Tapper(home)
    with table.switched_on():
        for word in tried.split():
            table.tap(uid_of(word), refused=None)
        assert stored(home, CONTROL_DECK) == {}
        do_as_asked(table)
        assert menu(table).big == "All enrolled!"
    assert stored(home, CONTROL_DECK) == CONTROLS


def test_13_the_check_finds_cards_that_were_enrolled_upside_down(home):
    pairs = {"6": "9", "66": "99", "16": "91", "68": "89"}
    table = enrolled_with(home, pairs | {high: low for low, high in pairs.items()})
    with table.switched_on():
        table.choose("Decks", "Find a card")
        assert "upside down" in menu(table).lines[0]
        assert len(do_as_asked(table)) == 14
        assert menu(table).big == "All enrolled!"
    assert stored(home, NIMMT) == RIGHT


def test_13_two_stickers_that_were_mixed_up_are_corrected_in_six_taps(home):
    table = enrolled_with(home, {"47": "74", "74": "47"})
    with table.switched_on():
        table.choose("Decks", "Correct one sticker")
        tap(table, "47 row2 row1 row3 row1")
        assert do_as_asked(table) == ["74"]
        assert menu(table).big == "All enrolled!"
    assert stored(home, NIMMT) == RIGHT


def test_13_a_half_redone_deck_is_not_called_whole(home):
    table = enrolled_with(home, {"1": "2", "2": "1"})
    with table.switched_on():
        table.choose("Decks", "Enrol 6")
        table.tap(uid_of("1"), refused=None)
        tap(table, "confirm")
        assert (menu(table).big, menu(table).progress.done) == ("Tap the 2", 103)
        assert list(stored(home, NIMMT).values()).count("1") == 1
        tap(table, "2")
    assert stored(home, NIMMT) == RIGHT


def test_12_a_game_card_that_became_confirm_can_be_corrected(home):
    table = enrolled_with(home, {})
    with open_store(home, "write") as store:
        store.tags.assign(uid_of("confirm"), [])
        store.tags.assign(uid_of("5"), [Tag(CONTROL_DECK.name, uid_of("5"), "confirm")])
    with table.switched_on():
        table.choose("Decks", "Correct one sticker", yes="honest")
        tap(table, "5 5 row1 row2 row2 honest")
        assert do_as_asked(table) == ["confirm"]
    assert (stored(home, CONTROL_DECK), stored(home, NIMMT)) == (CONTROLS, RIGHT)


def test_8_the_38_gets_a_new_sticker_in_six_taps(home):
    with open_store(home, "write") as store:
        enrol_demo_decks(store.tags)
        store.journal.start(make_setup("6nimmt", NAMES[:3], {}))
    table = Tapper(home)
    with table.switched_on():
        tap(table, "10 30 50 70 11 31")
        table.tap(SPARE, refused=True)
        tap(table, "confirm")
        table.tap(uid_of("52"), refused=True)  # the next player does not wait
        assert tap(table, "row1 row3 row3 row2").menu is None
        table.tap(SPARE)
    assert stored(home, NIMMT) == RIGHT | {SPARE: "38"}
    with open_store(home) as store:
        assert store.journal.load().timeline.history.steps[-1].move.action.face == "38"
