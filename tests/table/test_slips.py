"""The slips of a real table, as tags on the simulated RC522, each with its cost.

An input is a control card or a name card. A card of the game that must be tapped
again is not one.
"""

from collections import Counter
from contextlib import contextmanager

import pytest

from companion.demo.hands import enrol_demo_decks
from companion.engine.inputs import Player
from companion.games.decks import Tag, is_control
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.outputs.panel.cues import cue_for
from companion.scene.as_json import view_json
from companion.scene.scene import Outcome
from companion.storage.store import open_store
from tests.support import records
from tests.support.driver import uid_of, worded
from tests.support.tapper import Tapper
from tests.support.voices import said_in_full
from tests.support.waiting import wait_for

NAME_CARDS = {"@Ana": "0A0A0A01", "@Ben": "0A0A0A02", "@Cho": "0A0A0A03"}
START = "10 30 50 70 "
#: All but the last trick of a round in which nobody has to choose a row.
NINE_TRICKS = "1 2 3 4 " + " ".join(map(str, range(5, 32)))


class Friends(Tapper):
    """Three players at a careful table. `1'2` is the third tag that shows a 1."""

    def __init__(self, home, game):
        super().__init__(home)
        self.game, self.counts = game, Counter()

    @property
    def inputs(self):
        return self.counts["inputs"]

    @property
    def view(self):
        return view_json(self.scenes[-1].view)

    @property
    def said(self):
        return ENGLISH.say(self.scenes[-1].answer.text)

    @property
    def spoken(self):
        return said_in_full(self)

    @property
    def lines(self):
        return worded(self.scenes[-1].menu).lines

    def play(self, words, questioned=False):
        for word in words.split():
            face, _, copy = word.partition("'")
            uid = NAME_CARDS.get(face) or uid_of(face, self.game, int(copy or 0))
            answer = self.tap(uid, refused=questioned).answer
            assert (answer.outcome is Outcome.QUESTIONED) == questioned
            self.counts["inputs"] += is_control(face)
        return self

    def agrees_with(self, words):
        return self.view == records.view(self.game, words, options="careful=yes")


@pytest.fixture
def seated(home):
    @contextmanager
    def after(game, words=""):
        with open_store(home, "play") as store:
            enrol_demo_decks(store.tags)
            for word, uid in NAME_CARDS.items():
                store.tags.assign(uid, [Tag("controls", uid, word)])
            setup = make_setup(game, ["Ana", "Ben", "Cho"], {"careful": "yes"})
            stored = store.journal.start(setup)
            for word in words.split():
                stored = store.journal.append(stored, records.move(word))
        friends = Friends(home, game)
        with friends.switched_on():
            yield friends

    return after


def test_1_a_missed_tap_is_called_out_and_the_next_card_is_questioned(seated):
    with seated("6nimmt", START) as table:
        table.play("11 31 51  12 52")  # and Ben's 32 was missed
        wait_for(lambda: table.scenes[-1].calls_out)
        assert "Trick 2 is 1 card short. Counted: 12 and 52." in table.spoken
        assert cue_for(table.scenes[-1]).beats
        table.play("13", questioned=True)
        assert table.agrees_with(START + "11 31 51 12 52")
        table.play("32", questioned=True)
        assert Player("Ben") in table.scenes[-1].answer.choices
        assert "Ben, 32, row 2" in table.play("@Ben").spoken
        assert table.play("13").agrees_with(START + "11 31 51 12 32 52 13")
        assert table.inputs == 1


def test_2_two_players_tap_out_of_seat_order(seated):
    with seated("6nimmt", START + "11 12 13 14 31 51") as table:
        assert "Ana takes row 1 with the 15" in table.play("15 32 52").spoken
        table.play("mend 15 @Ben")
        assert table.lines[0] == "Scores: Ana 11 -> 0, Ben 0 -> 11"
        assert table.play("confirm").agrees_with(START + "11 12 13 14 31 51 32 15 52")
        assert table.inputs == 3


def test_3_a_card_in_a_hand_brushes_the_reader(seated):
    with seated("6nimmt", START) as table:
        table.play("11 99 31 51  12 32 52").play("99", questioned=True)
        assert table.said.startswith("Trick 1 already has the 99, as Ben's.")
        assert table.play("confirm confirm").agrees_with(START + "11 31 51 12 32 52 99")
        assert table.inputs == 2


def test_4_cards_brush_the_reader_while_they_are_gathered(seated):
    with seated("6nimmt", NINE_TRICKS) as table:
        ended = table.play("32 33 34").view
        assert table.play("7 34 90", questioned=True).view == ended
        assert table.play("confirm 7").view["rows"] == [[7], [], [], []]
        assert table.inputs == 1


def test_5_a_rows_card_slides_over_the_reader_during_a_row_choice(seated):
    with seated("6nimmt", "10 55 60 71 2 61 72") as table:
        assert table.play("55").view["scores"]["Ana"] == 0
        assert "Row 2 for the 2, at 7 bull heads?" in table.view["prompt"]
        assert table.play("10 confirm").view["scores"]["Ana"] == 3
        assert table.inputs == 1


def test_6_a_card_is_laid_in_the_wrong_row(seated):
    with seated("6nimmt", START + "11 31 51") as table:
        before = table.view
        table.play("check 31 30 51 70")
        assert "Row 2 should be 30, 31." in table.lines
        assert table.inputs == 1
        assert table.play("check 70 11 51 31").said == "All agree. Play on."
        assert (table.view, table.scenes[-1].menu) == (before, None)


def test_6_the_wrong_row_is_picked_up(seated):
    with seated("6nimmt", START + "2 71 72 row1") as table:
        table.play("check 10 2 50 72")
        assert table.lines[:2] == (
            "Move the 10 to Ana's pile.",
            "Move the 30 to the end of row 2.",
        )
        assert table.play("mend confirm").agrees_with(START + "2 71 72 row2")
        assert table.inputs == 3


def test_7_a_misdeal_is_found_after_two_tricks(seated):
    with seated("6nimmt", START + "11 31 51 12 32 52") as table:
        table.play("redeal").play("31", questioned=True)
        assert table.play("confirm").agrees_with("")
        assert table.inputs == 2
        assert table.play("undo").agrees_with(START + "11 31 51 12 32 52")


def test_8_nobody_knows_what_happened(seated):
    with seated("6nimmt", START + "2 31 51 row1") as table:
        table.play("piles @Ana 55")
        assert (
            "Not from the tricks: 55. The tricks also gave: 10." in table.view["prompt"]
        )
        table.play("@Cho 10 11 confirm")
        scores = {"Ana": 7, "Ben": 0, "Cho": 8}
        assert table.view["rounds"] == [{"scores": scores, "entered": True}]
        assert table.inputs == 4


def test_9_a_discarded_card_brushes_the_reader(seated):
    with seated("inchiki") as table:
        table.play("i1 1 honest i2 2").play("1", questioned=True)
        assert table.play("cheat").view["verdicts"][-1] == "wrongly_accused"
        assert table.inputs == 2  # the two calls, and none for the slip
        assert table.play("i3").play("2", questioned=True).play("2").view["face_down"]


def test_10_someone_was_dealt_five_cards_and_bluffs_with_four(seated):
    with seated("inchiki") as table:
        table.play("i1 1 1'1 1'2 ant")
        assert (table.view["reveal"], table.view["face_down"]) == (None, 4)
        assert table.play("honest").view["hands"]["Ana"] == 1
        assert table.inputs == 1  # the call


def test_11_a_penalty_draw_is_forgotten(seated):
    with seated("inchiki", "i1 1 cheat i2 pass i3 pass i1 pass") as table:
        # Ben drew neither his penalty nor for his pass, and Cho did not draw either.
        table.play("i2 2 2'1 2'2 2'3").play("win", questioned=True)
        assert (table.view["reveal"], "3 more cards" in table.said) == (None, True)
        assert "Ana 4, Cho 5" in table.play("win").view["prompt"]
        table.play("@Cho 1 3 3'1 ant confirm")
        assert table.view["scores"] == {"Ana": -4, "Ben": 8, "Cho": -4}
        assert table.inputs == 4


def test_12_one_of_the_face_down_cards_is_not_read(seated):
    with seated("inchiki") as table:
        assert "2 cards down" in table.play("i1 1 1'1").spoken
        assert table.play("cheat").view["verdicts"] == ["wrongly_accused"]
        table.counts.clear()
        assert table.play("mend ant confirm").agrees_with("i1 1 1 ant cheat")
        assert table.inputs == 2
