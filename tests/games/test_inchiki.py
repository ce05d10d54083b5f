import pytest

from companion.engine.errors import BadInput, Refused
from tests.support import records
from tests.support.records import move


def view(words, options=""):
    return records.view("inchiki", words, options=options)


@pytest.mark.parametrize(
    ("words", "verdict", "hands"),
    [
        ("5 5 honest", "honest", [2, 4, 4]),
        ("5 cheat", "wrongly_accused", [3, 6, 4]),
        ("5 7 cheat", "caught", [6, 4, 4]),
        ("ant cheat", "caught", [6, 4, 4]),
        ("5 ant honest", "ant_slipped", [2, 6, 4]),
        ("7 honest", "bluff_slipped", [3, 4, 4]),
        ("7 ant honest", "foul", [6, 4, 4]),
        ("7 7 cheat", "foul", [6, 4, 4]),
        ("5 5 5 5", "win", [0, 4, 4]),
        ("5 5 5 ant", "false_win", [5, 4, 4]),
        ("1 2 3 4", "false_win", [5, 4, 4]),
    ],
)
def test_verdicts(words, verdict, hands):
    shown = view("i5 " + words)
    assert (shown["verdicts"], list(shown["hands"].values()), shown["awaited"]) == (
        [verdict],
        hands,
        "Ben",
    )


def test_two_rounds_with_a_pass_and_a_shared_win():
    first = "i1 1 1 1 1"
    assert view(first)["scores"] == {"Ana": 8, "Ben": -4, "Cho": -4}
    assert view(first + " i2 pass")["hands"] == {"Ana": 4, "Ben": 5, "Cho": 4}
    shown = view(first + " i2 2 2 2 2")
    assert (shown["finished"], shown["winners"], shown["verdicts"]) == (
        True,
        ["Ana", "Ben"],
        ["win", "win"],
    )


def test_nobody_draws_more_than_is_left():
    assert view("i1 2 cheat i1 pass", "cards=13")["hands"] == {
        "Ana": 5,
        "Ben": 4,
        "Cho": 4,
    }
    # The played card is shuffled back in before the judge draws.
    assert view("i1 1 cheat", "cards=12")["hands"] == {"Ana": 3, "Ben": 5, "Cho": 4}


def test_the_same_tag_twice_is_one_card():
    line = records.timeline("inchiki", "i1").apply(move("1", "AA"))
    with pytest.raises(Refused, match="already down"):
        line.apply(move("1", "AA"))
    assert records.shown(line.apply(move("1", "BB")))["face_down"] == 2


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("cheat", "nothing to judge"),
        ("i1 honest", "nothing to judge"),
        ("3", "instruction card comes first"),
        ("pass", "instruction card comes first"),
        ("i1 i2", "already has its instruction"),
        ("i1 1 pass", "too late to pass"),
        ("i1 44", "not a card of Inchiki"),
        ("@Ben", "not Ben's turn"),
        ("hands=0/4/4", "Everyone holds a card"),
        ("hands=4/4", "for each player"),
        ("i1 1 totals=0/0/0", "face down"),
        ("totals=1/1/1", "add up to 0"),
    ],
)
def test_refusals(words, reason):
    with pytest.raises(BadInput, match=reason):
        view(words)


def test_a_corrected_hand_counts_and_is_marked():
    shown = view("hands=1/6/4 i1 1")
    assert shown["rounds"] == [
        {"scores": {"Ana": 10, "Ben": -6, "Cho": -4}, "entered": True}
    ]


def test_the_recap_counts_bluffs_ants_and_calls():
    words = "i1 ant honest i1 2 cheat i1 1 cheat i1 2 honest totals=0/0/0"
    assert [
        item["text"] for item in view(words, "rounds=1")["recap"]["highlights"][1:]
    ] == [
        "2 bluffs tried, 2 got away, 1 ant smuggled, 0 of 1 call right.",
        "1 bluff tried, 0 got away, 0 ants smuggled, 0 of 2 calls right.",
        "0 bluffs tried, 0 got away, 0 ants smuggled, 1 of 1 call right.",
    ]
