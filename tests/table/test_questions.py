"""When a careful table asks, when it does not, and what answers it."""

import pytest

from companion.engine.inputs import Input, Origin, Source
from companion.games.inchiki.calls import InchikiCall
from companion.outputs.panel.cues import cue_for
from tests.support import records
from tests.support.driver import uid_of

START = "10 30 50 70 "


def tapped(table, words, **options):
    """With a second between the cards, and `9s` as a pause."""
    table.with_decks().start("6nimmt", **{"careful": "yes"} | options)
    for word in words.split():
        table.pause(int(word[:-1])) if word.endswith("s") else table.pause(1).tap(
            uid_of(word)
        )
    return table


@pytest.mark.parametrize(
    ("words", "options", "asks"),
    [
        ("11 31 20s 12 32", {}, True),
        ("11 31 20s 12 32", {"careful": "no"}, False),
        ("11 31 20s 12 32", {"turns": "in-turn"}, False),
        ("11 600s 31 600s 51 20s 12", {}, False),
        ("11 31 20s 12 undo 12 32", {}, False),
        ("11 31 51 12 32 52 13", {}, False),
    ],
)
def test_only_a_card_that_follows_a_trick_at_once_is_asked_about(
    table, words, options, asks
):
    assert ("question" in tapped(table, START + words, **options).json) == asks


def test_back_says_no_and_changes_nothing(table):
    before = tapped(table, START + "11 31 20s 12 32").view
    assert ("question" in table.play("back").json, table.view) == (False, before)


def test_a_card_that_waits_sounds_gentler_than_a_refusal(table):
    waits = cue_for(tapped(table, START + "2 31 51 12").scene)
    assert waits != cue_for(table.press("pass").scene)
    assert table.refusal
    assert "questioned" not in table.json


def test_a_typed_line_goes_on_past_a_card_that_waits(table):
    table.start("6nimmt", words="totals=1/2/3", careful="yes").type(START + "confirm")
    assert table.view["rows"] == [[10], [30], [50], [70]]


@pytest.mark.parametrize("game", ["6nimmt", "inchiki"])
def test_a_score_pad_asks_only_for_the_totals(table, game):
    totals = {"6nimmt": "3 0 7", "inchiki": "5 -2 -3"}[game]
    table.start(game, scoring="totals", careful="yes")
    assert "only the totals" in table.press("1").refusal
    assert table.play("confirm").menu.big == "How many for Ana?"
    assert " ".join(map(str, table.type(totals).view["scores"].values())) == totals
    assert table.play("confirm").menu.title == "The totals of round 2"


@pytest.mark.parametrize("way", ["tap", "type", "press"])
def test_a_number_card_is_the_same_card_however_it_comes(table, way):
    def give(*faces):
        for copy, face in enumerate(faces):
            getattr(table, way)(uid_of(face, "inchiki", copy) if way == "tap" else face)
        return table

    table.with_decks().start("inchiki", words="i1 1 ant honest mend", careful="yes")
    assert give("ant").play("confirm").menu.big == "Turn 1: ant (Ana)"
    table.play("menu mend @Ben")
    assert give("2", "2", "ant").play("confirm").view["hands"]["Ben"] == 3


def test_the_no_cheating_button_confirms_only_where_it_is_no_call(table):
    button = Input(InchikiCall.HONEST, Origin(Source.BUTTON))
    table.start("inchiki", words="i1 1 1 1 1", careful="yes").router.press(button)
    assert table.view["verdicts"] == ["honest"]
    table.play("i2 2 menu").choose("Win").play("menu").choose("Win").router.press(
        button
    )
    assert table.view["round_over"]


def test_only_a_win_straight_after_the_question_counts(table):
    table.start("inchiki", words="i1 1", careful="yes").press("win")
    assert table.play("1").press("win").refusal
    assert table.play("win").view["verdicts"] == ["win"]


def test_a_discard_is_questioned_until_the_count_has_it_reshuffled(table):
    card = uid_of("1", "inchiki")
    table.with_decks().start("inchiki", words="i1", careful="yes", cards="13")
    table.tap(card).play("honest i2 pass i3")
    assert "discarded" in table.tap(card).json["question"]
    assert "question" not in table.play("undo pass i1").tap(card).json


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


def test_a_card_in_the_wrong_pile_is_told_where_the_tricks_put_it(table):
    table.start("6nimmt", words=START + "2 31 51 row1 piles @Ben 10")
    assert "the tricks gave it to Ana" in table.view["happened"][0]
    assert "from Ben's pile to Ana's" in table.play("@Ana 10").view["happened"][0]
