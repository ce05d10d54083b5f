"""What people really do at a table, as tags on simulated readers.

Enrolment's share is in `test_behaviours_enrolment.py`.
"""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion.formats.record import replay_record, write_record
from companion.games.decks import Tag
from tests.support import records
from tests.support.driver import NAMES, TableDriver
from tests.support.script import next_word
from tests.support.wired import WiredTable

START = "10 30 50 70 "
TWO_TRICKS = START + "11 12 13 14 31 51 "
#: Ten tricks of three players, in which nobody has to choose a row.
ROUND = " ".join(map(str, range(1, 35))) + " "


@pytest.fixture
def table(store):
    return WiredTable(store)


@pytest.fixture
def on_pads(store):
    return WiredTable(store, pads=("Ana", "Ben", "Cho"))


def test_1_one_player_is_slow(table):
    words = "40 24 10 101 11 82 25 87 85 88 23 26 21 51 104 43 row4 53 69 52 32"
    table.seat("6nimmt", players=4).taps(words.replace(" 53 ", " 20s 53 8s "))
    assert table.agrees_with(words)
    assert not any(scene.refusal for scene in table.scenes)


@settings(max_examples=8, phases=[Phase.generate])
@given(
    st.sampled_from(["6nimmt", "inchiki"]),
    st.integers(3, 5),
    st.integers(0, 999),
    st.data(),
)
def test_pauses_of_any_length_never_change_a_score(store, game, players, seed, data):
    table, luck, words = TableDriver(store), Random(seed), []
    table.start(
        game, NAMES[:players], careful="yes", rounds="1" if game == "inchiki" else "2"
    )
    pauses = data.draw(st.lists(st.sampled_from([0, 0.5, 2, 6, 30, 3600]), min_size=7))
    while not table.scene.view.finished:
        words.append(next_word(table.scene.view, luck))
        table.pause(pauses[len(words) % len(pauses)]).tap(
            tag_for(table, words[-1], len(words))
        )
        assert (table.refusal, len(table.timeline.history.steps)) == (None, len(words))
    options = " ".join(f"{key}={value}" for key, value in table.view["options"].items())
    plain = records.view(game, " ".join(words), ", ".join(NAMES[:players]), options)
    assert table.view["rounds"] == plain["rounds"]


def tag_for(table, word, number):
    """A fresh sticker, so that no card is one that was discarded."""
    uid, deck = f"{number:08X}", table.view["game"]
    table.store.tags.assign(uid, [Tag(deck, uid, word, replacement=True)])
    return uid


def test_2_they_take_a_row_without_its_card_and_play_on(table):
    table.seat("6nimmt", START).taps("2 31 51 20s 12 32 52 20s 13")
    assert (table.waiting, table.json["questioned"]) == (["12", "32", "52", "13"], True)
    assert (
        table.restarted().taps("row1").agrees_with(START + "2 31 51 row1 12 32 52 13")
    )


def test_2_on_pads_too(on_pads):
    on_pads.seat("6nimmt", START).lay_trick("2 31 51").lay_trick("12 32 52")
    assert on_pads.waiting == [None] * 3
    assert on_pads.taps("row1").agrees_with(START + "2 31 51 row1 12 32 52")


@pytest.mark.parametrize(("word", "left"), [("undo", ["12"]), ("again", [])])
def test_2_a_person_can_drop_what_waits(table, word, left):
    assert table.seat("6nimmt", START).taps(f"2 31 51 12 32 {word}").waiting == left
    assert table.view["choosing"]


def test_3_they_deal_and_play_on_without_confirm(table):
    played = START + "2 31 51 row1 12"
    assert len(table.seat("6nimmt", ROUND).taps(played).waiting) == 9
    assert table.taps("confirm").agrees_with(f"{ROUND} confirm {played}")
    assert len(table.taps("undo").waiting) == 9


def test_3_fewer_than_four_cards_count_only_if_the_table_says_so(table):
    table.seat("6nimmt", ROUND).taps("10 30 confirm")
    assert table.question == "Are 10 and 30 start cards?"
    assert table.agrees_with(ROUND + "confirm")
    assert table.taps("confirm 50").agrees_with(ROUND + "confirm 10 30 50")


def test_3_on_pads_too(on_pads):
    on_pads.seat("6nimmt", ROUND).taps(START).lay_trick("41 42 43")
    assert on_pads.taps("confirm").agrees_with(f"{ROUND} confirm {START} 41 42 43")


def test_3_the_next_round_of_inchiki_waits_for_the_hands(table):
    table.seat("inchiki", "i1 1 1 1 1 win").taps("i2 ant cheat")
    assert table.waiting == ["instruction 2", None, "Cheating"]
    assert table.taps("confirm").agrees_with("i1 1 1 1 1 win confirm i2 ant cheat")


@pytest.mark.parametrize("in_one_go", [1, 5])
def test_4_they_deal_the_first_round_onto_the_pads(on_pads, in_one_go):
    on_pads.seat("6nimmt")
    for place, card in enumerate(range(80, 95)):
        on_pads.taps(str(card), on=NAMES[place // in_one_go % 3])
    assert set(on_pads.waiting) == {None}
    on_pads.taps("confirm").taps(START, on="Ben").lay_trick("80 81 82")
    assert on_pads.agrees_with(f"shuffle confirm {START} 80 81 82")


@pytest.mark.parametrize("call", ["cheat", "honest"])
@pytest.mark.parametrize("answer", ["win", "confirm"])
@pytest.mark.parametrize(("last", "face"), [("1'3", "1"), ("ant", "ant")])
def test_5_the_judge_calls_on_a_last_card(table, call, answer, last, face):
    table.seat("inchiki").taps(f"i1 1 1'1 1'2 {last} {call}")
    assert table.view["prompt"].startswith("Ana, is your hand empty?")
    assert table.taps(answer).agrees_with(f"i1 1 1 1 {face} win")
    assert (
        records.shown(replay_record(write_record(table.timeline).splitlines()))
        == table.view
    )


def test_5_not_once_the_next_turn_has_begun(table):
    assert table.seat("inchiki", "i1 1 1 1 1 honest i2").taps("win").refusal


@pytest.mark.parametrize(
    ("count", "scores"),
    [
        ("piles @Ben 55", [11, 7, 0]),
        ("piles pass pass 55", [11, 7, 0]),
        ("piles @Ben 10", [8, 3, 0]),
        ("piles @Ana", [0, 0, 0]),
        ("piles @Ben 55 confirm piles @Cho 66", [11, 7, 5]),
    ],
)
def test_6_one_player_recounts_their_pile(table, count, scores):
    table.seat("6nimmt", TWO_TRICKS + "15 32 52").taps(count + " confirm")
    assert list(table.view["scores"].values()) == scores
    assert (
        records.shown(replay_record(write_record(table.timeline).splitlines()))
        == table.view
    )


def test_6_the_typed_word_keeps_its_meaning(table):
    table.seat("6nimmt", TWO_TRICKS + "15 32 52").from_a_phone("piles @Ben 55 confirm")
    assert table.view["scores"] == {"Ana": 0, "Ben": 7, "Cho": 0}


def test_6_a_recount_keeps_totals_that_were_entered(table):
    table.seat("6nimmt", "totals=1/2/3").taps("piles @Ben 55 confirm")
    assert table.view["scores"] == {"Ana": 1, "Ben": 7, "Cho": 3}


@pytest.mark.parametrize(
    ("played", "entry"),
    [("15 32 52", "Close this round"), ("totals=11/0/0", "Change the totals")],
)
def test_6_totals_start_from_the_present_ones(table, played, entry):
    table.seat("6nimmt", TWO_TRICKS + played).taps("mend").choose(entry)
    table.taps("@Cho 5 confirm")
    assert table.view["rounds"] == [
        {"scores": {"Ana": 11, "Ben": 0, "Cho": 5}, "entered": True}
    ]


def test_6_entered_totals_are_changed_like_any_tap(table):
    table.seat("6nimmt", "totals=1/2/3 confirm " + START).taps("mend mend")
    table.choose("The round before", "Set-up: totals", "Change it")
    assert table.taps("@Ben 9 confirm confirm").agrees_with(
        "totals=1/9/3 confirm " + START
    )


def test_7_a_slip_of_the_last_round_is_noticed_in_this_one(table):
    second = " confirm 40 50 60 70 41 51 61"
    table.seat("6nimmt", ROUND + second).taps("mend 9 @Cho confirm")
    assert table.agrees_with(ROUND.replace("8 9 10", "8 10 9") + second)
    assert table.inputs == 3


def test_8_a_card_is_lost(table):
    table.seat("6nimmt", START + "11 31").taps("mend").choose("Play a card without")
    assert table.taps("row1 row3 row3 row2").agrees_with(START + "11 31 38")


def test_8_a_number_card_with_a_dead_sticker_stays_secret(table):
    table.seat("inchiki", "i1").taps("mend").choose(
        "Play a card without", "One of the number"
    )
    assert table.taps("row3 row2").view["face_down"] == 1
    assert table.taps("cheat").view["reveal"]["cards"] == ["ant"]


def test_9_it_is_bedtime(table):
    before = table.seat("6nimmt", TWO_TRICKS + "15 32 52 16").view
    ended = table.taps("menu row3 confirm").view
    assert (ended["winners"], ended["scores"]) == (["Ben", "Cho"], before["scores"])
    assert table.store.journal.summaries()[0].ended_early
    assert (
        records.shown(replay_record(write_record(table.timeline).splitlines())) == ended
    )
    assert table.taps("undo").view == before


def test_9_finishing_never_shows_a_face_down_card(table):
    table.seat("inchiki", "i1 ant finish confirm")
    record = write_record(table.timeline)
    assert "ant" not in record.split()
    assert replay_record(record.splitlines()).match.finished


def test_9_playing_on_says_no_to_finishing(table):
    assert table.seat("6nimmt", START + "finish").taps("11").agrees_with(START + "11")


def test_9_a_player_leaves_in_mid_round(table):
    table.seat("6nimmt", TWO_TRICKS + "15 32 52").taps("menu row2 @Ana confirm")
    assert table.taps("33 53").view["rows"][1:3] == [[30, 31, 32, 33], [50, 51, 52, 53]]
    assert (table.view["scores"]["Ana"], table.view["seated"]) == (11, ["Ben", "Cho"])
    assert table.taps("redeal confirm").agrees_with("leave=Ana")


def test_9_a_leavers_cards_join_the_discards(table):
    table.seat("inchiki", "i1 pass leave=Ben", players=4, cards="18")
    assert table.view["hands"] == {"Ana": 5, "Cho": 4, "Dev": 4}
    assert "shuffle" not in table.taps("i1 pass").view["happened"][0]
    assert "shuffle" in table.taps("i2 pass").view["happened"][0]


@pytest.mark.parametrize("careful", ["yes", "no"])
def test_9_too_few_would_be_left(table, careful):
    table.seat("inchiki", "i1 pass", careful=careful).taps("menu").choose(
        "Someone", "Ben"
    )
    assert table.question == "Too few players would be left. Finish the game?"
    assert table.taps("confirm confirm").view["finished"]


def test_10_the_draw_pile_runs_out(table):
    table.seat("inchiki", cards="13").taps("i1 1 honest i2 pass")
    assert "shuffle" not in table.view["happened"][0]
    assert "shuffle the played cards" in table.taps("i3 pass").view["happened"][0]


@pytest.mark.parametrize(
    "opened", ["mend", "mend mend", "mend mend row1", "mend mend row1 row1"]
)
def test_11_the_next_player_lays_a_card_while_mend_is_open(table, opened):
    def shown(card):
        table.seat("inchiki", "i1 1 honest i2").taps(f"{opened} {card}")
        asked = records.without_id(table.json)
        return asked, records.without_id(table.taps("row2").json)

    asked, played = shown("1'1")
    assert (asked, played) == shown("ant")
    assert played["face_down"] == 1


def test_14_where_several_slips_fit_it_says_so(table):
    table.seat("6nimmt", TWO_TRICKS + "15 32 52").taps("piles @Ana mend")
    assert table.menu.items[0] == "2 slips would fit"
    assert table.taps("confirm").menu.items[:2] == (
        "Ben played the 15.",
        "Cho played the 15.",
    )


def test_14_a_repair_that_leaves_a_trick_short_is_not_offered(table):
    table.seat("6nimmt", TWO_TRICKS + "15 32 52").taps("piles @Ana @Ben @Cho mend")
    assert table.menu.lines[0] == "No single slip explains the piles so far."


def test_14_nor_one_that_has_no_use_for_a_row_that_was_tapped(table):
    """Without the 3, Ben's pile would be empty, as it is. But the 3 chose a row."""
    table.seat("6nimmt", START + "11 3 31 row1 51").taps("piles @Ben mend")
    offered = table.taps("confirm").menu.items
    assert "Ana played the 3." in offered
    assert "Nobody played the 3." not in offered


@pytest.mark.parametrize("taking_back", ["again", "redeal confirm", "undo undo"])
def test_15_a_restart_with_cards_that_were_taken_back(on_pads, taking_back):
    on_pads.seat("6nimmt", START)
    on_pads.put("Ana", "11").put("Ben", "31").put("Cho", "51").pause(2)
    before = on_pads.taps(taking_back).view
    assert on_pads.restarted().pause(2).view == before
