"""What the organiser can put right, and the slips that the club points out."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.club.protocol.reports import GameReport
from companion.club.results.games import Counted
from companion.club.results.ledger import open_ledger
from companion.club.results.standings import standings_of
from tests.support.club import report, result
from tests.support.in_process import exported, printed, run, wins


def enter(*words):
    return run("club", "enter", "6nimmt", *words)


def reported(home, *reports, table="Window"):
    with open_ledger(home) as ledger:
        ledger.take([(table, each) for each in reports])


def test_paper_results_merges_strikes_and_nights():
    assert enter("Anna=12", "Ben＝７", "=1+1=12") == (
        "Game 1 (on paper), 6 nimmt!: Ben 7, Anna 12, =1+1 12.\n"
    )
    enter("Ana=1", "ben=2")
    assert run("club", "merge", "anna", "Ana") == "anna now counts as Ana.\n"
    assert wins() == {"Ana": (2, 1), "Ben": (2, 1), "'=1+1": (1, 0)}
    run("club", "merge", "Ana", "Anna B")
    assert wins()["Anna B"] == (2, 1)
    assert run("club", "strike", "1") == (
        "1 game is struck. Game 1 (on paper), 6 nimmt!: Ben 7, Anna 12, =1+1 12.\n"
    )
    assert wins() == {"Anna B": (1, 1), "ben": (1, 0)}
    assert run("club", "games").splitlines()[0].endswith("Struck.")
    run("club", "strike", "1", "--undo")
    run("club", "unmerge", "Anna")
    assert wins()["Anna"] == (1, 0)
    assert "night 2" in run("club", "new-night")
    assert exported("--tonight") == []
    assert [row["place"] for row in exported("--games")] == ["2", "1", "2", "1", "2"]


def test_totals_may_be_negative_or_counted_down():
    said = run("club", "enter", "inchiki", "Ana=4", "Ben=+3", "Cho=-5", "Dev=−2")
    assert "Ana 4, Ben 3, Dev -2, Cho -5." in said
    assert "Ana 13, Ben 70." in enter("Ana=53", "Ben=-4", "--count-down", 66)


@example([10, 10, 30, 45, 70])
@given(st.lists(st.integers(0, 4), min_size=2, max_size=10))
def test_among_new_players_a_better_place_never_rates_lower(totals):
    scores = {f"P{seat}": total for seat, total in enumerate(totals)}
    rows = standings_of([Counted(1, result(**scores))], {})
    for one in rows:
        for other in rows:
            assert (one.mean_place < other.mean_place) == (one.rating > other.rating)


def test_games_are_entered_into_a_night_or_moved_there_and_make_seasons(home):
    enter("Ana=1", "Ben=2")
    run("club", "new-night")
    run("club", "new-night")
    reported(home, report("offline", recent=False, Ana=9, Cho=2))
    enter("Ana=3", "Dev=4", "--night", 2)
    assert wins("--tonight") == {}
    assert wins("--nights", "2-3") == {"Ana": (1, 1), "Dev": (1, 0)}
    assert "2 games are now in night 3" in run("club", "move", 1, 2, "--night", 3)
    reported(home, report("offline", 2, recent=False, Ana=9, Cho=3))
    assert wins("--tonight") == {"Ana": (2, 1), "Ben": (1, 0), "Cho": (1, 1)}
    assert [row["number"] for row in exported("--games", "--nights", 2)] == ["3", "3"]
    listed = printed("club", "games", "--all").splitlines()
    assert [line[:7] for line in listed[:3]] == ["Night 2", "Game 3 ", "Night 3"]


def test_later_nights_do_not_change_a_season():
    enter("Ana=1", "Ben=2")
    season = exported("--nights", "1-1")
    run("club", "new-night")
    enter("Ana=1", "Ben=3")
    assert exported("--nights", "1-1") == season != exported()


def test_a_struck_game_stays_struck_when_its_table_mends_it(home):
    reported(home, report("a", Ana=1, Ben=2))
    run("club", "strike", "--table", "Window")
    reported(home, report("a", 2, Ana=3, Ben=2))
    assert wins() == {}


@pytest.mark.parametrize("order", [1, -1])
def test_undoing_the_strike_of_a_table_leaves_those_by_number(home, order):
    reported(home, report("a", Ana=1, Ben=2), report("b", Cho=1, Dev=2))
    for strike in [["1"], ["--table", "Window"]][::order]:
        run("club", "strike", *strike)
    said = run("club", "strike", "--table", "Window", "--undo")
    assert "1 game counts again. 1 game stays struck" in said
    assert wins() == {"Cho": (1, 1), "Dev": (1, 0)}


def test_the_same_result_entered_twice_in_a_night_is_pointed_out():
    assert "same players" not in enter("Ana=1", "Ben=2")
    assert "companion club strike 2" in enter("ben=2", "Ana=1")
    run("club", "strike", 2)
    run("club", "new-night")
    assert "same players" not in enter("Ana=1", "Ben=2") + run("club", "export")


def test_a_paper_result_that_its_table_reports_later_is_pointed_out(home):
    enter("Ana=1", "Ben=2")
    run("club", "new-night")
    reported(home, report("a", recent=False, Ana=1, Ben=2))
    assert "Games 1 and 2 have the same" in run("club", "games")
    assert "club strike 1" in run("club", "export")


@pytest.mark.parametrize("recent", [True, False])
def test_so_is_one_for_a_game_in_which_its_table_went_offline(home, recent):
    reported(home, GameReport("a", 1, None))
    assert enter("Ana=1", "Ben=2").startswith("Game 1 ")
    run("club", "new-night")
    reported(home, report("a", 2, recent=recent, Ana=1, Ben=2))
    assert "companion club strike 1" in run("club", "games")


def test_a_merge_into_a_name_that_nobody_has_is_pointed_out():
    enter("Anna=1", "Ben=2")
    enter("Annika=1", "Ben=3")
    assert "club merge Anika Annika" in run("club", "merge", "Anna", "Anika")
    run("club", "merge", "Anika", "Annika")
    assert wins() == {"Annika": (2, 2), "Ben": (2, 0)}


def test_a_game_with_both_names_of_a_merged_player_is_pointed_out():
    enter("Anna=1", "Ben=2")
    run("club", "merge", "Anna", "Ana")
    assert "Ana and Anna both played game 2" in enter("Ana=1", "Anna=2", "Ben=3")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("İpek", "ipek"),
        ("Işık", "IŞIK"),
        ("O'Neil", "O’Neil"),
        ("O＇Neil", "o´neil"),
        ("Yui\u2764\ufe0f", "Yui\u2764"),
        ("葛\U000e0100城", "葛城"),
        ("Mary-Ann", "Mary\u2011Ann"),
    ],
)
def test_two_ways_to_type_a_name_are_one_player(one, other):
    games = [Counted(1, result(**{name: 1, "Ben": 2})) for name in (one, other)]
    assert [(row.name, row.games) for row in standings_of(games, {})] == [
        (one, 2),
        ("Ben", 2),
    ]


def test_names_that_differ_by_a_space_get_a_hint_unless_they_have_met():
    enter("山田 太郎=1", "Ben=2")
    assert "club merge '山田太郎' '山田 太郎'" in enter("山田太郎=1", "Ben=3")
    assert len(wins()) == 3
    assert "merge" not in enter("山田太郎=1", "山田 太郎=3")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("enter chess A=1 B=2", "no game called 'chess'"),
        ("enter 6nimmt Ana Ben=2", "Write NAME=TOTAL"),
        ("enter 6nimmt Mary Ann=30 Ben=2", '"Mary Ann=30"'),
        ("enter 6nimmt Ana=1", "is for 2 to 10 players"),
        ("enter 6nimmt Ana=1 Ben=-2", "add --count-down"),
        ("enter 6nimmt Ana=1 Ben=70 --count-down 66", "Ben has 70 points left"),
        ("enter inchiki A=1 B=2 C=3 --count-down 9", "is not counted down"),
        ("enter 6nimmt Ana=1 Ben=3 --night 2", "no night 2 yet"),
        ("move 1 7 --night 0", "no game 7"),
        ("move 1 --night 2", "tonight is night 1"),
        ("export --nights 2025-2026", "no night 2025 yet"),
        ("export x.xlsx", "ending in .csv"),
        ("strike 1 7", "no game 7"),
        ("merge Zed Ana", "Nobody called Zed"),
        ("merge Ben Ana", "they are two people"),
        ("unmerge Ana", "does not count as anybody else"),
        ("add-table a/b", "A table cannot be called"),
        ("remove-table nine", "no table called"),
        ("--broker nowhere", "Write HOST:PORT"),
    ],
)
def test_a_slip_of_the_organiser_is_explained_and_changes_nothing(arguments, said):
    enter("Ana=1", "Ben=2")
    assert said in run("club", *arguments.split(), status=1)
    assert wins("--tonight") == {"Ana": (1, 1), "Ben": (1, 0)}
