"""When a careful table asks, when it does not, and what answers it."""

import pytest

from companion.engine.inputs import Input, Origin, Source
from companion.formats.record import write_record
from companion.games.inchiki.calls import InchikiCall
from companion.outputs.panel.cues import cue_for
from tests.support import records
from tests.support.driver import uid_of

START = "10 30 50 70 "


def short_trick(table, **options):
    return table.start("6nimmt", words=START + "11 51", careful="yes", **options)


def call_outs(table):
    return sum(scene.calls_out for scene in table.scenes)


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("confirm", "11 51 31"),
        ("31", "11 51 31"),
        ("@Cho", "11 51 31"),
        ("@ben", "11 31 51"),
        ("pass row1", "31 11 51"),
        ("again", ""),
    ],
)
def test_a_late_card_counts_as_the_answer_says(table, answer, right):
    assert short_trick(table).pause(60).press("31").json["questioned"]
    expected = records.timeline("6nimmt", START + right, options="careful=yes")
    table.play(answer)
    assert write_record(table.store.journal.load().timeline) == write_record(expected)


def test_the_name_may_come_before_the_missed_card(table):
    assert (
        "If Ben's tap was missed" in short_trick(table).pause(60).press("@Ben").refusal
    )
    assert [play["card"] for play in table.play("31").view["trick"]] == [11, 31, 51]


def test_a_pause_is_called_out_once_and_is_measured_by_the_tables_own_pace(table):
    table.start("6nimmt", words=START, careful="yes")
    for card in ("11", "31", "51", "12", "32", "52", "13"):
        table.play(card).pause(8)
    assert call_outs(table.play("33").pause(20)) == 0
    assert call_outs(table.play("53 14").pause(40).pause(40)) == 1


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("11", {}),
        ("11 31 51", {"careful": "yes"}),
        ("2 31 51", {"careful": "yes"}),
        ("11", {"careful": "yes", "turns": "in-turn"}),
    ],
)
def test_no_other_pause_is_a_slip(table, words, options):
    table.start("6nimmt", words=START + words, **options).pause(600)
    assert call_outs(table) == 0


def test_a_question_sounds_gentler_than_a_refusal(table):
    question = cue_for(short_trick(table).pause(60).press("31").scene)
    assert question != cue_for(table.press("row1").scene)
    assert table.refusal
    assert "questioned" not in table.json


def test_the_no_cheating_button_confirms_only_where_it_is_no_call(table):
    button = Input(InchikiCall.HONEST, Origin(Source.BUTTON))
    table.start("inchiki", words="i1 1 1 1 1", careful="yes").router.press(button)
    assert table.view["verdicts"] == ["honest"]
    table.play("i2 2 menu").choose("Win", "Win").router.press(button)
    assert table.view["round_over"]


def test_only_a_win_straight_after_the_question_counts(table):
    table.start("inchiki", words="i1 1", careful="yes").press("win")
    assert table.play("1").press("win").refusal
    assert table.play("win").view["verdicts"] == ["win"]


def test_a_discard_is_questioned_until_the_count_has_it_reshuffled(table):
    card = uid_of("1", "inchiki")
    table.with_decks().start("inchiki", words="i1", careful="yes", cards="13")
    table.tap(card).play("honest i2 pass i3")
    assert "discarded" in table.tap(card).refusal
    assert not table.play("pass i1").tap(card).refusal


@pytest.mark.parametrize("words", ["win", "mend CARD", "CARD CARD CARD", "again"])
def test_no_question_tells_two_face_down_cards_apart(table, words):
    def shown(face):
        table.with_decks().start("inchiki", words="i1 1 honest i2", careful="yes")
        seen, tags = [], iter(uid_of(face, "inchiki", copy) for copy in range(5))
        for word in ["CARD", *words.split()]:
            table.tap(next(tags)) if word == "CARD" else table.press(word)
            seen.append(records.without_id(table.json))
        return seen

    assert shown("2") == shown("ant")


def test_an_unknown_tag_does_not_keep_confirm_from_the_game(table):
    table.start("6nimmt", words="totals=1/2/3", careful="yes").tap("DEADBEEF")
    assert table.play("confirm").view["round"] == 2


def test_a_hand_is_counted_anew_from_mend(table):
    table.with_decks().start("inchiki", words="mend @Ben")
    table.tap(*(uid_of("2", "inchiki", copy) for copy in (0, 1, 1))).play("confirm")
    assert table.view["hands"] == {"Ana": 4, "Ben": 2, "Cho": 4}


def test_time_in_a_menu_is_no_pause(table):
    short_trick(table).play("mend").pause(60).play("undo")
    assert (call_outs(table), table.press("31").refusal) == (0, None)


def test_a_card_in_the_wrong_pile_is_told_where_the_tricks_put_it(table):
    table.start("6nimmt", words=START + "2 31 51 row1 piles @Ben 10")
    assert "the tricks gave it to Ana" in table.view["happened"][0]
    assert "from Ben's pile to Ana's" in table.play("@Ana 10").view["happened"][0]
