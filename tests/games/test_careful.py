"""Careful tables, piles, `again` and `redeal`, as records."""

import pytest

from companion.engine.errors import BadInput, Refused
from companion.formats.record import replay_record, write_record
from tests.support.records import move, played, shown, timeline, view

START = "10 30 50 70 "
ROUND = "1 2 3 4 " + " ".join(map(str, range(5, 35))) + " "
CAREFUL = "careful=yes"


def scores(shown_view):
    return list(shown_view["scores"].values())


@pytest.mark.parametrize(
    ("game", "options", "words", "left"),
    [
        ("6nimmt", "", START + "11 31 51 12 again", START + "11 31 51"),
        ("6nimmt", "", START + "11 31 51 again", START),
        ("6nimmt", "", START + "11 31 51 @Cho 2 32 52 again again", START),
        ("6nimmt", "", START + "again", ""),
        ("6nimmt", "", ROUND + "40 41 again", ROUND),
        ("6nimmt", CAREFUL, ROUND + "confirm again", ROUND[: -len("32 33 34 ")]),
        ("6nimmt", "", ROUND + "piles @Ana 5 confirm again", ROUND),
        ("6nimmt", "", "totals=1/2/3 totals=4/5/6 again", "totals=1/2/3"),
        ("inchiki", "", "i1 pass i2 2 ant again", "i1 pass"),
        ("inchiki", CAREFUL, "i1 pass i2 2 win confirm again", "i1 pass"),
        ("6nimmt", "", START + "11 31 51 redeal confirm", ""),
        ("6nimmt", "", ROUND + "join=Dev 40 41 redeal confirm", ROUND + "join=Dev"),
        ("6nimmt", CAREFUL, ROUND + "confirm 40 redeal confirm", ROUND + "confirm"),
        ("6nimmt", "", START + "redeal 11", START + "11"),
        ("inchiki", "", "i1 pass i2 2 redeal confirm", ""),
    ],
)
def test_again_and_redeal_take_back_and_one_undo_restores(game, options, words, left):
    taken_back = timeline(game, words, options=options)
    assert shown(taken_back) == view(game, left, options=options)
    before = words.rpartition("redeal" if "redeal" in words else "again")[0]
    assert shown(played(taken_back, ["undo"])) == view(game, before, options=options)


@pytest.mark.parametrize(
    ("words", "totals"),
    [
        (START + "2 31 51 piles @Ben 55 10 @Cho 10 confirm", [0, 7, 3]),
        (ROUND + "piles pass 11 pass 5 5 confirm", [5, 2, 0]),
        (ROUND + "piles @Ana 11 confirm piles @Ben 11 confirm", [0, 5, 0]),
        ("totals=1/2/3 totals=9/9/9 piles @Cho 55 confirm", [1, 2, 10]),
        ("totals=1/2/3 leave=Cho join=Dev piles @Cho 55 confirm", [0, 0, 0, 7]),
    ],
)
def test_piles_stand_in_for_the_scores_of_their_round(words, totals):
    counted = view("6nimmt", words)
    assert scores(counted) == totals
    assert counted["round_over"]
    assert counted["rounds"][-1]["entered"]


def test_a_count_shows_each_pile_and_leaves_the_scores_until_confirm():
    counting = view("6nimmt", START + "2 31 51 row1 piles @Ana 55")
    assert scores(counting) == [3, 0, 0]
    assert counting["piles"][0] == {
        "player": "Ana",
        "cards": [55],
        "heads": 7,
        "open": True,
        "extra": [55],
        "missing": [10],
    }


def test_piles_can_end_a_game_or_show_that_it_has_not_ended():
    assert not view("6nimmt", "totals=70/0/0 piles @Ana 55 confirm")["finished"]
    ended = view("6nimmt", "totals=0/0/0 piles @Ana 55 confirm", options="limit=5")
    assert ended["winners"] == ["Ben", "Cho"]


def test_a_scorekeeper_needs_no_piles_word_and_no_doubled_confirm_scores_a_round():
    words = "@Ana 55 confirm @Ana 55 @Ben 10 confirm"
    assert scores(view("6nimmt", words, options="scoring=piles")) == [14, 3, 0]
    with pytest.raises(BadInput, match="No pile is open"):
        view("6nimmt", words + " confirm confirm", options="scoring=piles careful=yes")


def test_tactics_and_professional_go_together():
    both = timeline(
        "6nimmt", "10 20 30 33 9 21 29", options="variant=tactics+professional"
    )
    assert shown(both)["rows"] == [[9, 10], [20, 21], [29, 30], [33]]
    with pytest.raises(Refused, match="Only 1 to 34"):
        both.apply(move("35"))


@pytest.mark.parametrize(
    ("words", "hands", "verdict"),
    [
        ("i1 1 1 1 1 honest", [1, 4, 4], "honest"),
        ("i1 1 1 1 1 1 ant cheat", [9, 4, 4], "caught"),
        ("i1 1 ant win", [3, 4, 4], "false_win"),
        ("i1 1 1 1 1 confirm", [0, 4, 4], "win"),
        ("i2 i1 1 win", [0, 4, 4], "win"),
    ],
)
def test_a_careful_table_goes_by_the_play_and_not_by_its_count(words, hands, verdict):
    judged = view("inchiki", words, options=CAREFUL)
    assert (list(judged["hands"].values()), judged["verdicts"]) == (hands, [verdict])
    assert (scores(judged), judged["round_over"]) == ([0, 0, 0], False)


def test_an_instruction_stands_once_a_card_is_down():
    down = timeline("inchiki", "i2 2", options=CAREFUL)
    with pytest.raises(Refused):
        down.apply(move("i1"))


def test_a_win_is_scored_once_the_hands_are_agreed_or_corrected():
    won = timeline("inchiki", "i1 1 win", options=CAREFUL)
    assert shown(played(won, ["confirm"]))["rounds"] == [
        {"scores": {"Ana": 8, "Ben": -4, "Cho": -4}, "entered": False}
    ]
    assert scores(shown(played(won, ["hands=0/2/5"]))) == [7, -2, -5]
    for word in ("hands=1/2/5", "hands=0/0/5", "hands=0/30/30"):
        with pytest.raises(Refused, match="Ana holds 0"):
            won.apply(move(word))
    with pytest.raises(Refused):
        won.apply(move("i2"))


@pytest.mark.parametrize(
    ("game", "words", "reason"),
    [
        ("6nimmt", "again", "nothing to take back"),
        ("6nimmt", "redeal", "No round is under way"),
        ("6nimmt", "piles 44", "No pile is open"),
        ("6nimmt", "piles piles", "counted already"),
        ("6nimmt", START + "confirm", "nothing to confirm"),
        ("inchiki", "piles", "not a card of Inchiki"),
        ("inchiki", "i1 1 win", "shown by themselves"),
    ],
)
def test_a_new_word_out_of_place_is_refused(game, words, reason):
    with pytest.raises(BadInput, match=reason):
        view(game, words)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (
            "6nimmt",
            START + "2 31 51 70 10 confirm 12 redeal undo 32 again piles @Ben 5",
        ),
        ("6nimmt", ROUND + "piles @Ana 5 confirm confirm 9 redeal"),
        ("inchiki", "i1 i2 2 win hands=0/1/2 i3 3 3 3 3 confirm confirm"),
    ],
)
def test_an_export_replays_to_the_same_view_after_every_word(game, words):
    line = timeline(game, "", options=CAREFUL)
    for word in words.split():
        line = line.apply(move(word))
        if not shown(line).get("face_down"):
            assert shown(replay_record(write_record(line).splitlines())) == shown(line)


@pytest.mark.parametrize(
    ("start", "options"), [("10 30 50 70 piles", ""), ("", "scoring=piles")]
)
def test_a_count_that_totals_cut_short_can_be_made_again(start, options):
    words = f"{start} @Ana 55 totals=1/2/3 piles @Ben 10 confirm"
    after = view("6nimmt", words, options=options)
    assert (after["round"], after["scores"]) == (1, {"Ana": 0, "Ben": 3, "Cho": 0})
