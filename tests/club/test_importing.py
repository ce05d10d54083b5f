"""The games that people played before: records, sheets, BG Stats and our own CSV."""

import json
import shutil
from pathlib import Path
from time import localtime, strftime

import pytest

from companion.club.history import TableHistory
from companion.club.results.ledger import open_ledger
from companion.engine.errors import BadInput
from companion.formats.history import when
from companion.formats.past.dates import DateOrder
from companion.formats.past.reading import SheetHints, read_past
from companion.games.registry import GAMES
from companion.language.language import ENGLISH
from companion.menus.history.past_games import History
from companion.menus.page import Open
from companion.storage.errors import SetAside
from companion.storage.store import open_store
from tests.support.in_process import exported, printed, run, wins
from tests.support.process import run_to_the_end

RELEASED = Path(__file__).parents[1] / "fixtures/release-2"
RECORD = "game: 6nimmt\nplayers: Ana, Ben\noptions: rounds=1\ntotals=3/9\n"
SHEET = "Date,Ana,Ben,Cho\n2024-05-04,9,68,30\n2024-05-18,,15,71\n"
TOTALS = [{"Ana": 9, "Ben": 68, "Cho": 30}, {"Ben": 15, "Cho": 71}]


@pytest.fixture
def bring(tmp_path):
    def bring(text, *options, status=0):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        return run("import", tmp_path / "file", *options, status=status)

    return bring


def history(home):
    with open_store(home) as store:
        return [(when(game), game.scores) for game in store.journal.summaries()[::-1]]


def read(text, **hints):
    return read_past(text.split("\n"), SheetHints(GAMES["6nimmt"], **hints))


def days(haul):
    return [strftime("%Y-%m-%d", localtime(game.started)) for game in haul.games]


def test_import_adds_each_record_once_or_nothing_at_all(tmp_path):
    files = {"a": RECORD, "same": RECORD.replace("tot", "7 undo tot"), "bad": "game:"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert "Nothing was imported" in run(
        "import", tmp_path / "a", tmp_path / "bad", status=1
    )
    assert run("history", "--json") == ""
    said = run("import", tmp_path / "a", tmp_path / "same", tmp_path / "a")
    assert said.count("is there already, as game 1") == 2
    assert json.loads(run("history", "--json"))["winners"] == ["Ana"]


def test_a_sheet_reaches_the_history_and_the_standings_once(home, bring):
    assert "--game 6nimmt" in bring(SHEET, status=1)
    assert "2 games were added" in bring(SHEET, "--game", "6nimmt")
    twice_that_day = SHEET + "2024-05-18,,15,71\n"
    said = bring(twice_that_day, "--game", "6nimmt")
    assert "1 game was added. 2 were there already" in said
    assert history(home)[:2] == [("2024-05-04", TOTALS[0]), ("2024-05-18", TOTALS[1])]
    assert wins() == {"Ana": (1, 1), "Ben": (3, 2), "Cho": (3, 0)}
    assert wins("--tonight") == {}
    assert "only its scores are known" in run("export", 1, status=1)


def test_the_history_at_the_table_shows_an_imported_game(table, bring):
    bring(SHEET, "--game", "6nimmt")
    table.session.carry_out(Open(History()))
    table.press("row2")
    assert "won by Ben (2024-05-18)" in ENGLISH.say(table.scene.menu.title)
    assert [row[1] for row in table.scene.menu.grid[1:]] == [15, 71]


def test_imported_games_outlive_a_rescue(home, bring):
    bring("Ana,Ben\n53,-4\n", "--game", "6nimmt", "--count-down", 66)
    (home / "companion.db").write_bytes(b"junk")
    with pytest.raises(SetAside, match="Nothing is missing"):
        history(home)
    assert "won by Ana (no date)" in run("history")
    with open_store(home) as store:
        assert store.journal.summaries()[0].scores == {"Ana": 13, "Ben": 70}
        assert store.journal.latest_id() is None


@pytest.mark.parametrize(
    "text",
    [
        "Our games;;;\n\nDatum;Ana;Ben;Cho\n04.05.2024;9;68;30\n;;;\n18.5.24;;15;71\n"
        "Summe;9;83;101\n",
        "Game: 6 nimmt!\nNo\tAna\tBen\tCho\tPlayed\tNotes\n"
        "1\t9\t68\t30\t5/4/2024\tclose, again\n2\t-\t15\t71\t5/18/2024\t\n",
        "日付,Ana,Ben,Cho,合計\n2024年5月4日(土),９,６８,３０,107\n2024/5/18,,15,71,86\n"
        "合計,9,83,101,193\n",
        "Date,Ana,Ben,Cho,Winner\nMay 18 2024,,15,71,Ben\n4. Mai 2024,9.0,68,30,Ana\n"
        ",9,83,101,\nKept by Ana\n",
        "Abend;Datum;Tisch;Ana;Ben;Cho\n7;4.5.24;2;9;68;30\n9;18.5.24;1;;15;71\n",
        ",Date,Ana,Ben,Cho\n0,04/05/2024,9,68,30\n,Date,Ana,Ben,Cho\n1,18/05/2024,,15,71",
    ],
)
def test_a_sheet_as_people_keep_it_reads_like_a_clean_one(text):
    haul = read(text)
    assert [game.scores for game in haul.games] == TOTALS
    assert days(haul) == ["2024-05-04", "2024-05-18"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,A,B\n01/02/2024,1,2", "line 2.*2024-01-02 or 2024-02-01.*--dates"),
        ("Date,A,B\n13/02/2024,1,2\n02/14/2024,1,2", "line 3.*like those above"),
        ("Date,A,B\n4 May,1,2", "line 2: '4 May' is not a date"),
        ("Date,A,B\n45717,1,2", "line 2: '45717' is a number, not a date"),
        ("Date,A,B\n2024-05-04,1,2\n,7,9", "line 3.*a game or the totals"),
        ("A,B\n1,2\n1.234,5", "line 3: '1.234', under 'A'"),
        ("A,B\n1,2\n5,won", "line 3: 'won', under 'B'"),
        ("A,B,C\n1,2,#REF!", "line 2: '#REF!', under 'C'"),
        ("A,B\n50,-2", "line 2: B has -2.*--count-down"),
        ("A,B\n1,2\n3,", "line 3.*2 to 10 players"),
        ("A,a\n1,2", "line 1"),
        ("A,B\n1,2,3\n4,5,9", "column 3.*has no heading"),
        ("Who,Game 1,Game 2\nAna,1,2\nBen,3,4", "may hold the players"),
        ("Round,A,B\n1,5,2\n2,3,4", "counts rounds"),
        ("Date,Table,Player,Score\n2024-06-01,1,Ana,12", "column 4.*whose scores"),
        ("Nr,Name 1,Punkte 1,Name 2,Punkte 2\n1,Ana,9,Ben,70", "column 3.*whose"),
        ("Lauf,A,B\n1,5,2\n2,3,4\n3,9,9", "may number the games"),
        ("A,B,All\n5,2,7\n3,4,7\n9,9,18", "adds up the others"),
        ("Game,A,B\nSkat,5,2", "the game is 'Skat'"),
        ('A,B,Note\n1,2,"oops\n3,4,\n', "line 2: a quote is left open"),
        ("1,2\n3,4", "no row of names"),
        ("game,player,games,wins\n6nimmt,Ana,3,2", "club export --games"),
        ('{"games": [', "cut off"),
        ('{"plays": 3}', "not an export of BG Stats"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_the_order_of_a_date_can_be_given(home, bring):
    bring("Date,A,B\n01/02/24,1,2", "--game", "6nimmt", "--dates", "mdy")
    assert history(home) == [("2024-01-02", {"A": 1, "B": 2})]


@pytest.mark.parametrize(
    ("date", "order", "day"),
    [
        ("24.05.04", None, "2004-05-24"),
        ("24.05.04", DateOrder.YEAR_FIRST, "2024-05-04"),
        ("05.04.2024", DateOrder.MONTH_FIRST, "2024-05-04"),
        ("24.5.4", None, "2024-05-04"),
    ],
)
def test_dots_put_the_day_first_only_if_nothing_speaks_against_it(date, order, day):
    assert days(read(f"Date,A,B\n{date},1,2", dates=order)) == [day]


def bg_stats(*plays, ballast=""):
    def play(day, scores, winner, **more):
        seats = [
            {"playerRefId": player, "score": score, "winner": player == winner}
            for player, score in scores.items()
        ]
        date = f"2024-06-{day:02} 19:30:00"
        return {"gameRefId": 7, "playDate": date, "playerScores": seats, **more}

    games = [
        {"id": 7, "bggId": 432, "name": "Take 5", "highestWins": True},
        {"id": 8, "bggId": 13, "name": "Another"},
    ]
    players = [
        {"id": 1, "name": "Ana"},
        {"id": 2, "name": "Ben", "metaData": '{"isNpc":0}'},
        {"id": 3, "name": "Anonymous player", "isAnonymous": True},
        {"id": 4, "name": "Robo", "metaData": '{"isNpc":1}'},
    ]
    listed = [
        play(day, *each[:2], **dict(*each[2:])) for day, each in enumerate(plays, 1)
    ]
    return json.dumps(
        {"games": games, "players": players, "plays": listed, "tags": ballast}
    )


def test_bg_stats_is_judged_play_by_play(home, bring):
    export = bg_stats(
        ({1: "50", 2: "-3"}, 1),
        ({1: "70", 2: "10+7-2"}, 2),
        ({1: None, 2: ""}, 1),
        ({1: "1", 2: "2"}, 1, {"gameRefId": 8}),
        ({1: "1", 2: "2"}, 1, {"ignored": True}),
        ({1: "1", 3: "2"}, 1),
        ({1: "1", 2: "2"}, None),
        ({1: "90", 2: "2"}, 1),
        ({1: 30, 2: 70, 4: 5}, 4),
        ballast="x" * 3_000_000,
    )
    assert bring(export).splitlines()[2:] == [
        "Passed over, plays with a missing score: 1 (2024-06-03)",
        "Passed over, plays of other games: 1",
        "Passed over, plays that BG Stats ignores: 1 (2024-06-05)",
        "Passed over, plays with an anonymous player: 1 (2024-06-06)",
        "Passed over, plays whose winner does not follow from the scores: 1 "
        "(2024-06-07)",
        "Passed over, plays whose players or scores do not fit the game: 1 "
        "(2024-06-08)",
    ]
    assert history(home) == [
        ("2024-06-01 19:30", {"Ana": 16, "Ben": 69}),
        ("2024-06-02 19:30", {"Ana": 70, "Ben": 15}),
        ("2024-06-09 19:30", {"Ana": 30, "Ben": 70, "Robo": 5}),
    ]
    assert wins() == {"Ana": (3, 2), "Ben": (3, 1)}
    sheet = "Date,Ben,Ana\n2024-06-01,69,16"
    assert "1 was there already" in bring(sheet, "--game", "6nimmt")


def test_a_play_with_a_winner_and_only_zeros_has_no_scores(home, bring):
    assert "with a missing score: 1" in bring(bg_stats(({1: "0", 2: "0"}, 1)))
    assert history(home) == []


def test_seasons_imported_one_by_one_keep_games_with_equal_totals(
    bring, tmp_path, monkeypatch
):
    for _ in range(2):
        run("club", "enter", "6nimmt", "Ana=1", "Ben=2")
        run("club", "new-night")
    seasons = [printed("club", "export", "--games", "--nights", n) for n in (1, 2)]
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new"))
    for season in seasons * 2:
        bring(season)
    assert wins() == {"Ana": (2, 2), "Ben": (2, 0)}


def test_a_game_that_ended_early_stays_so(table, bring, tmp_path, monkeypatch):
    table.start("6nimmt", ["Ana", "Ben"], "totals=3/9 finish confirm")
    table.start("6nimmt", ["Ana", "Ben"], "totals=3/70")
    text = printed("history", "--csv")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new"))
    bring(text)
    games = map(json.loads, printed("history", "--json").splitlines())
    assert [game.get("ended_early") for game in games] == [None, True]


@pytest.fixture
def a_club_with_a_table(home, table):
    """With ties, a player who left, an unfinished game and awkward names."""
    names = ["=1+1", "Smith; J", "太郎", "Anna"]
    table.start("6nimmt", names, "totals=5/5/9/1 leave=Anna totals=1/1/3", rounds="2")
    table.start("inchiki", names, "totals=4/3/-7/0", rounds="1")
    for _ in range(2):
        table.start("6nimmt", ["Ana", "太郎"], "totals=3/9", rounds="1")
    table.start("6nimmt", names, "totals=1/2/3/4", rounds="2")
    reports = TableHistory(table.store.journal).changes()
    with open_ledger(home) as ledger:
        ledger.take([("Window", each) for each in reports])
    return [("Window", each) for each in reports]


@pytest.mark.parametrize("export", ["history --csv", "club export --games"])
def test_our_own_exports_give_the_same_standings(
    a_club_with_a_table, bring, tmp_path, monkeypatch, export
):
    if "club" in export:
        run("club", "enter", "6nimmt", "Ana=1", "Ben=2")
        run("club", "new-night")
        run("club", "enter", "6nimmt", "Anna=7", "Ben=2", "--night", 0)
        run("club", "merge", "Anna", "Ana")
        run("club", "strike", 3)
    standings, text = exported(), printed(*export.split())
    bring(text)
    assert exported() == standings
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new"))
    bring(text)
    assert exported() == standings
    assert "0 games were added" in bring(text)
    if "history" in export:
        with open_ledger(tmp_path / "new") as ledger:
            ledger.take(a_club_with_a_table)
        assert exported() == standings


def test_the_exports_of_the_last_release_are_read_and_double_nothing(
    home, tmp_path, monkeypatch
):
    shutil.copytree(RELEASED / "home", home)
    before = wins()
    run("import", RELEASED / "games.csv")
    assert wins() == before
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new"))
    assert "unfinished games: 1 (2)" in run("import", RELEASED / "history.csv")
    assert wins() == {"Ana": (1, 1), "Ben": (1, 0), "İpek": (1, 1), "O’Neil": (1, 0)}


def test_a_computer_is_in_the_history_but_in_no_standings(
    home, bring, tmp_path, monkeypatch
):
    for players, totals in (("Ana,Ben,Robo", "7/9/1"), ("Ana,Robo", "1/2")):
        game = ("6nimmt", "--players", players, "--option", "rounds=1")
        run_to_the_end(
            ["play", *game, "--computer", "Robo", "--headless"], f"totals={totals}\n"
        )
    with open_store(home) as store:
        with_two, alone = TableHistory(store.journal).changes()
    assert with_two.result.placings == (("Ana", 7, 1), ("Ben", 9, 2))
    assert alone.result is None
    text = printed("history", "--csv")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new"))
    assert "2 games were added" in bring(text)
    assert "won by Robo" in run("history")
    assert wins() == {"Ana": (1, 1), "Ben": (1, 0)}
