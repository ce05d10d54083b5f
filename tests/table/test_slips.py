"""The slips of a real table, as tags on the simulated RC522, each with its cost."""

import pytest

from companion.outputs.panel.cues import cue_for
from tests.support.voices import said_in_full
from tests.support.wired import WiredTable

START = "10 30 50 70 "
#: All but the last trick of a round in which nobody has to choose a row.
NINE_TRICKS = " ".join(map(str, range(1, 32))) + " "


@pytest.fixture
def table(store):
    return WiredTable(store)


def test_1_a_missed_tap_is_asked_about_once_the_next_trick_comes_too_soon(table):
    table.seat("6nimmt").taps(START + "20s 11 31 51 20s 12 52 20s 13")  # not Ben's 32
    assert (table.question, table.refusal) == (None, None)
    played = cue_for(table.scene)
    question = "Is a card missing or wrong in trick 2: Ana 12, Ben 52, Cho 13?"
    assert question in said_in_full(table.taps("33"))
    assert (cue_for(table.scene) != played, table.refusal) == (True, None)
    assert table.taps("53 20s 14 34 54").question == question
    table.taps("confirm 32 @Ben confirm")
    assert table.agrees_with(START + "11 31 51 12 32 52 13 33 53 14 34 54")
    assert (table.inputs, table.question) == (3, None)


def test_1_a_row_card_in_a_short_trick_brings_the_question_too(table):
    table.seat("6nimmt", START).taps("2 51 row1")
    assert table.question.endswith("trick 1: Ana 2, Ben 51?")
    assert table.taps("confirm 31 @Ben confirm row1").agrees_with(
        START + "2 31 51 row1"
    )


def test_1_a_card_missed_in_the_last_trick_gives_the_next_deal_its_cards_back(table):
    table.seat("6nimmt", NINE_TRICKS).taps("32 34 60s 40 50 60 70 mend 33 @Ben confirm")
    table.choose("Done").taps("confirm")
    assert table.agrees_with(NINE_TRICKS + "32 33 34 confirm 40 50 60 70")


def test_2_two_players_tap_out_of_seat_order(table):
    table.seat("6nimmt", START + "11 12 13 14 31 51")
    assert "Ana takes row 1 with the 15" in said_in_full(table.taps("15 32 52"))
    assert (
        table.taps("mend 15 @Ben").menu.lines[0] == "Scores: Ana 11 -> 0, Ben 0 -> 11"
    )
    assert table.taps("confirm").agrees_with(START + "11 12 13 14 31 51 32 15 52")
    assert table.inputs == 3


@pytest.mark.parametrize("meanwhile", ["", "33"])
def test_3_a_card_in_a_hand_brushes_the_reader(table, meanwhile):
    table.seat("6nimmt", START).taps("11 99 31 51  12 32 52 99")
    assert table.json["questioned"]
    assert (
        table.taps(meanwhile).question == "Did the 99 only brush the reader in trick 1?"
    )
    assert table.taps("confirm confirm").agrees_with(
        f"{START} 11 31 51 12 32 52 99 {meanwhile}"
    )
    assert table.inputs == 2


def test_3_a_stray_card_is_one_of_the_answers(table):
    table.seat("6nimmt").taps(START + "20s 11 31 51 5s 99 20s 12 32 52 confirm")
    table.choose("The 99 was not played").taps("confirm")
    assert table.agrees_with(START + "11 31 51 12 32 52")


def test_3_on_a_pad_the_card_that_was_really_laid_takes_its_place(store):
    table = WiredTable(store, pads=("Ana", "Ben", "Cho"))
    table.seat("6nimmt", START + "11 99 51 12 32 52").taps("99", on="Ben")
    assert table.taps("confirm 31 confirm").agrees_with(START + "11 31 51 12 32 52")


def test_4_cards_brush_the_reader_while_they_are_gathered(table):
    ended = table.seat("6nimmt", NINE_TRICKS).taps("32 33 34").view
    assert table.taps("7 34 90").view == ended
    assert table.taps("confirm 7").view["rows"] == [[7], [], [], []]
    assert (table.inputs, table.question) == (1, None)


def test_5_a_rows_card_slides_over_the_reader_during_a_row_choice(table):
    assert (
        table.seat("6nimmt", "10 55 60 71 2 61 72").taps("55").view["scores"]["Ana"]
        == 0
    )
    assert "Row 2 for the 2, at 7 bull heads?" in table.view["prompt"]
    assert table.taps("10 confirm").view["scores"]["Ana"] == 3
    assert table.inputs == 1


def test_6_a_card_is_laid_in_the_wrong_row(table):
    before = table.seat("6nimmt", START + "11 31 51").view
    assert "Row 2 should be 30, 31." in table.taps("check 31 30 51 70").menu.lines
    assert table.inputs == 1
    assert table.taps("check 70 11 51 31").answer == "All agree. Play on."
    assert (table.view, table.menu) == (before, None)


def test_6_the_wrong_row_is_picked_up(table):
    table.seat("6nimmt", START + "2 71 72 row1").taps("check 10 2 50 72")
    assert table.menu.lines[:2] == (
        "Move the 10 to Ana's pile.",
        "Move the 30 to the end of row 2.",
    )
    assert table.taps("mend confirm").agrees_with(START + "2 71 72 row2")
    assert table.inputs == 3


def test_7_a_misdeal_is_found_after_two_tricks(table):
    assert table.seat("6nimmt", START + "11 31 51 12 32 52").taps("redeal 31").refusal
    assert table.taps("confirm").agrees_with("")
    assert table.inputs == 2
    assert table.taps("undo").agrees_with(START + "11 31 51 12 32 52")


def test_8_nobody_knows_what_happened(table):
    table.seat("6nimmt", START + "2 31 51 row1").taps("piles @Ana 55")
    assert "Not from the tricks: 55. The tricks also gave: 10." in table.view["prompt"]
    table.taps("@Cho 10 11 confirm")
    scores = {"Ana": 7, "Ben": 0, "Cho": 8}
    assert table.view["rounds"] == [{"scores": scores, "entered": True}]
    assert table.inputs == 4


@pytest.mark.parametrize(
    "words",
    ["1 confirm 2'1 cheat", "1 2'1 confirm cheat", "1 2'1 cheat confirm confirm"],
)
def test_9_a_discarded_card_brushes_the_reader(table, words):
    table.seat("inchiki").taps("i1 1 honest i2 2 " + words)
    assert table.agrees_with("i1 1 honest i2 2 2 cheat")


def test_9_it_counts_if_nobody_answers(table):
    assert table.seat("inchiki").taps("i1 1 honest i1'1 1").question
    assert table.taps("honest i2").agrees_with("i1 1 honest i1 1 honest i2")
    assert not table.question


def test_10_someone_was_dealt_five_cards_and_bluffs_with_four(table):
    table.seat("inchiki").taps("i1 1 1'1 1'2 ant")
    assert (table.view["reveal"], table.view["face_down"]) == (None, 4)
    assert table.taps("honest i2").view["hands"]["Ana"] == 1
    assert table.inputs == 1  # the call


def test_11_a_penalty_draw_is_forgotten(table):
    table.seat("inchiki", "i1 1 cheat i2 pass i3 pass i1 pass")
    # Ben drew neither his penalty nor for his pass, and Cho did not draw either.
    table.taps("i2 2 2'1 2'2 2'3 win")
    assert (table.view["reveal"], "3 more cards" in table.refusal) == (None, True)
    assert "Ana 4, Cho 5" in table.taps("win").view["prompt"]
    table.taps("@Cho 1 3 3'1 ant confirm")
    assert table.view["scores"] == {"Ana": -4, "Ben": 8, "Cho": -4}
    assert table.inputs == 4


def test_12_one_of_the_face_down_cards_is_not_read(table):
    assert "2 cards down" in said_in_full(table.seat("inchiki").taps("i1 1 1'1"))
    assert table.taps("cheat").view["verdicts"] == ["wrongly_accused"]
    assert table.taps("mend ant confirm confirm").agrees_with("i1 1 1 ant cheat")
    assert table.inputs == 4  # the call, and three to mend it


@pytest.mark.parametrize("words", ["i3 i2 confirm pass", "i3 i2 pass confirm confirm"])
def test_a_pass_is_not_read(table, words):
    assert table.seat("inchiki").taps(words).agrees_with("i3 pass i2 pass")


def test_an_instruction_card_that_is_read_twice_brings_no_question(table):
    assert not table.seat("inchiki").taps("i3 i3").question


def test_a_pass_says_that_a_lone_discard_only_brushed_the_reader(table):
    assert (
        table.seat("inchiki")
        .taps("i1 1 honest i2 1 pass")
        .agrees_with("i1 1 honest i2 pass")
    )


def test_cards_brush_the_reader_and_confirm_is_forgotten_too(table):
    table.seat("6nimmt", "totals=1/2/3").taps("14 66 " + START + "confirm")
    assert table.question == "Did the rows start with 10, 30, 50 and 70?"
    assert table.taps("confirm confirm").agrees_with("totals=1/2/3 confirm " + START)


def test_a_question_that_comes_late_is_about_the_first_odd_trick(table):
    table.seat("6nimmt").taps(
        START + "20s 11 31 51 20s 12 52 20s 13 9s 33 53 20s 14 34"
    )
    assert "in trick 2:" in table.question


def test_confirm_ends_no_round_while_no_pile_has_been_opened(table):
    assert table.seat("6nimmt", START).taps("piles confirm").refusal
    assert table.taps("undo").agrees_with(START)


@pytest.mark.parametrize(
    ("tapped", "right"),
    [
        ("i2 honest 2", "honest i2 2"),
        ("i2 2 ant cheat honest", "honest i2 2 ant cheat"),
        ("i2 pass i3 cheat", "cheat i2 pass i3"),
        ("i1 honest", "honest"),
    ],
)
def test_a_call_is_forgotten_and_the_next_turn_waits_for_it(table, tapped, right):
    assert table.seat("inchiki").taps("i1 1 " + tapped).agrees_with("i1 1 " + right)


def test_a_question_that_was_ignored_is_in_mend_after_the_round(table):
    table.seat("6nimmt", NINE_TRICKS.replace(" 31 ", " 99 31 ")).taps("32 99 33 mend")
    assert table.menu.lines[0] == "Did the 99 only brush the reader in trick 9?"
