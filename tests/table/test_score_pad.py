"""A game that is only its totals, set up and kept with the dozen control cards."""

import pytest

from companion.demo.hands import TAGS
from companion.games.decks import CONTROL_DECK
from companion.storage.store import open_store
from tests.support.driver import NAMES, uid_of
from tests.support.tapper import Tapper


def test_a_whole_game_through_the_reader_with_no_sticker_on_a_game_card(home):
    with open_store(home, "write") as store:
        dozen = [tag for tag in TAGS if tag.word in CONTROL_DECK.cards]
        store.tags.replace_deck(CONTROL_DECK, dozen)
    table = Tapper(home)

    def tap(words):
        return [table.tap(uid_of(word)) for word in words.split()][-1].view

    with table.switched_on():
        tap("row3 row3 row1")  # New game, Only a score pad, 6 nimmt!
        tap("row2 row2 row1")  # two guests, and Start
        first = tap("confirm  row2 row1 row4 confirm  row3 row1 confirm  confirm")
        assert list(first.scores.values()) == [40, 7]
        last = tap("confirm  row1 row3 row4 confirm  confirm  confirm")
    assert (list(last.scores.values()), list(last.winners)) == ([70, 7], ["Player 2"])


@pytest.mark.parametrize("game", ["6nimmt", "inchiki"])
def test_confirm_repeats_a_score_pad_and_the_game_itself_is_none(table, game):
    table.start(game, scoring="totals").play("newgame newgame confirm confirm confirm")
    again = table.timeline.match.setup
    assert (again.game.name, again.players) == (game, tuple(NAMES[:3]))
    assert (again.is_score_pad, table.store.journal.latest_id()) == (True, 2)

    table.play("newgame newgame").choose(game[0].upper(), "Start")
    assert not table.timeline.match.setup.is_score_pad
