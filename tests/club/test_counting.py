"""Exactly once, with no network: the outbox, the ledger and what counts."""

import shutil
import tempfile
from dataclasses import replace
from itertools import count, permutations
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.club.member.outbox import Outbox
from companion.club.protocol.reports import read_report, spell_report
from companion.club.results import ledger as ledger_module
from companion.club.results.games import ClubGame, counted_games, list_games
from companion.club.results.ledger import open_ledger
from companion.club.results.standings import Reckoner
from companion.engine.errors import BadInput
from companion.storage.errors import Replaced, SetAside
from tests.storage.games import flip
from tests.storage.stopping import no_file_beyond
from tests.support.club import records, report, standings_in
from tests.support.in_process import run

GAMES = st.sampled_from("abc")
HAPPENINGS = st.one_of(
    st.tuples(st.just("play"), GAMES, st.sampled_from([None, 0, 5, 9])),
    st.tuples(st.sampled_from(["deliver", "repeat", "lose"]), st.integers(0, 9)),
    st.tuples(st.sampled_from(["send", "offer", "restart", "copy", "put_back"])),
)


class Evening:
    """One table and a ledger, with a network that loses, repeats and shuffles."""

    def __init__(self, ledger):
        self.ledger, self.outbox, self.in_flight = ledger, Outbox(), []
        self.journal, self.revision = {}, 0
        self.copy()

    def play(self, game, anas):
        self.revision += 1
        scores = {} if anas is None else {"Ana": anas, "Ben": 5}
        self.journal[game] = report(game, self.revision, **scores)
        self.outbox.note([self.journal[game]])

    def send(self):
        self.in_flight += map(spell_report, self.outbox.take_reports(2))

    def offer(self):
        held = {game: self.ledger.held("t", game) for game in self.outbox.offer()}
        self.in_flight.append(held)

    def restart(self):
        self.outbox = Outbox()
        self.outbox.note(self.journal.values())

    def copy(self):
        self.copied = dict(self.journal), self.revision

    def put_back(self):
        """By hand, so that revisions are used a second time."""
        self.journal, self.revision = dict(self.copied[0]), self.copied[1]
        self.restart()

    def repeat(self, index):
        for message in self.in_flight[index : index + 1]:
            if isinstance(message, bytes):
                self.ledger.take([("t", read_report(message))])
            else:
                self.outbox.receive(message)

    def lose(self, index):
        del self.in_flight[index : index + 1]

    def deliver(self, index):
        self.repeat(index)
        self.lose(index)

    def settle(self):
        while self.in_flight:
            self.deliver(0)
        self.outbox.doubt_the_club()
        for _ in range(4):
            for step in (self.send, self.offer):
                step()
                while self.in_flight:
                    self.deliver(0)


@example(
    [
        *(("play", "a", 0), ("copy",), ("play", "a", 9)),
        *(("send",), ("deliver", 0), ("put_back",)),
    ]
)
@given(st.lists(HAPPENINGS, min_size=10, max_size=60))
def test_the_ledger_comes_to_hold_what_the_journal_says(happenings):
    with tempfile.TemporaryDirectory() as home, open_ledger(Path(home)) as ledger:
        evening = Evening(ledger)
        for what, *details in happenings:
            getattr(evening, what)(*details)
        evening.settle()
        assert evening.outbox.owed == 0
        for game, own in evening.journal.items():
            assert ledger.games[game].reports["t"].result == own.result


def test_any_order_of_reports_gives_the_same_standings_and_ratings():
    messages = [
        ("old name", report("a", 1, Ana=1, Ben=2)),
        ("old name", report("a", 2)),
        ("new name", report("a", 3, Ana=9, Ben=2)),
        ("other", report("b", 1, Ana=1, Cho=2)),
        ("other", report("c", 2, Ben=4, Cho=4)),
    ]
    outcomes = set()
    for order in permutations(messages):
        games = {}
        for source, each in order * 2:
            game = games.get(each.id, ClubGame(len(games), each.id))
            games[each.id] = game.told(source, each, tonight=1)
        outcomes.add(
            Reckoner().standings(counted_games(list_games(games.values())), 1, {})
        )
    [standings] = outcomes
    assert records(standings.all_time) == {"Ana": (2, 1), "Ben": (2, 2), "Cho": (2, 1)}


def test_a_backup_restored_on_a_second_table_does_not_outrank_a_later_mend(home):
    original = report("a", 5, Ana=1, Ben=2)
    with open_ledger(home) as ledger:
        ledger.take([("first", original), ("first", report("a", 7, Ana=3, Ben=2))])
        ledger.take([("second", replace(original, revision=1_000_005))])
        assert records(standings_in(ledger).all_time) == {"Ana": (1, 0), "Ben": (1, 1)}


def test_tonight_holds_what_was_played_since_the_night_began(home):
    with open_ledger(home) as ledger:
        ledger.take([("t", report("last week", Ana=1, Ben=2))])
        ledger.begin_night()
        ledger.take(
            [
                ("t", each)
                for each in (
                    report("last week", 2, Ana=1, Ben=3),  # mended tonight
                    report("from before it joined", recent=False, Ana=1, Ben=2),
                    report("across a restart"),
                    report("across a restart", 2, recent=False, Cho=1, Dev=2),
                )
            ]
        )
        standings = standings_in(ledger)
    assert records(standings.tonight) == {"Cho": (1, 1), "Dev": (1, 0)}
    assert records(standings.all_time)["Ana"] == (2, 2)


def test_beating_a_strong_player_is_worth_more(home):
    games = [report(f"a{game}", Strong=0, Weak=9) for game in range(5)]
    games += [report("b", One=0, Strong=9), report("c", Other=0, Weak=9)]
    with open_ledger(home) as ledger:
        ledger.take([("t", game) for game in games])
        rows = {row.name: row for row in standings_in(ledger).all_time}
    assert list(rows) == ["Strong", "One", "Other", "Weak"]
    assert rows["One"].rating > rows["Other"].rating > 1000 > rows["Weak"].rating
    assert rows["Strong"].mean_place == pytest.approx(7 / 6)


def test_a_table_over_its_limit_can_still_mend_and_harms_no_other(home, monkeypatch):
    monkeypatch.setattr(ledger_module, "MOST_GAMES_OF_A_TABLE", 2)
    with open_ledger(home) as ledger:
        assert ledger.take([("t", report(game, Ana=1, Ben=2)) for game in "abc"]) == {
            "t"
        }
        mend = ("t", report("a", 2, Ana=3, Ben=2))
        assert not ledger.take([mend, ("u", report("d", Ana=3, Ben=2))])
        assert records(standings_in(ledger).all_time) == {"Ana": (3, 1), "Ben": (3, 2)}


def test_a_card_that_is_behind_takes_no_result_away():
    finished, unfinished = report("a", 5, Ana=1, Ben=2), report("a", 2)
    other_ending = report("a", 3, Ana=9, Ben=2)
    game, revisions = ClubGame(1, "a").told("t", finished, 1), count(10)

    def after(each, has_twin=False):
        told = game.told("t", replace(each, revision=next(revisions)), 1, has_twin)
        return told, told.standing_report()[1].result

    for each in (unfinished, finished, other_ending, unfinished, other_ending):
        game, standing = after(each, has_twin=True)
        assert standing == finished.result
    assert after(unfinished)[1] == finished.result
    assert after(other_ending)[1] == other_ending.result


def test_what_could_not_be_stored_is_not_confirmed(home):
    with open_ledger(home) as ledger:
        with no_file_beyond(0), pytest.raises(BadInput, match="not saved"):
            ledger.take([("t", report("a", Ana=1, Ben=2))])
        ledger.refresh()
        assert ledger.held("t", "a").revision == 0


def test_a_report_whose_names_grow_when_they_are_cleaned_still_loads(home):
    names = {f"{seat}" + "\u0958" * 19: seat for seat in range(75)}
    accepted = read_report(spell_report(report("a", **names)))
    assert len(spell_report(accepted)) > 8192
    with open_ledger(home) as ledger:
        ledger.take([("t", accepted)])
    with open_ledger(home) as ledger:
        assert len(standings_in(ledger).all_time) == 75


@pytest.mark.parametrize("has_copy", [True, False])
def test_a_flipped_bit_in_a_result_is_mended_or_reported(home, tmp_path, has_copy):
    run("club", "enter", "6nimmt", "Ana=12", "Ben=40")
    if not has_copy:
        shutil.rmtree(home / "copies")
    path = home / "companion.db"
    flip(path, path.read_bytes().index(b'"score": 12') + 9)
    said = run("backup", tmp_path / "backup.db", status=1)
    assert ("Nothing is missing" if has_copy else "club's results or") in said
    assert ("Ana 12, Ben 40" in run("club", "games")) is has_copy


@pytest.mark.parametrize("by", ["restore", "rescue"])
def test_a_running_club_notices_that_its_data_was_replaced(home, tmp_path, by):
    with open_ledger(home) as ledger:
        ledger.take([("t", report("a", Ana=1, Ben=2))])
        run("backup", tmp_path / "backup")
        if by == "restore":
            run("club", "strike", 1)
            run("restore", tmp_path / "backup")
        else:
            (home / "damage-seen").touch()
            with pytest.raises(SetAside), open_ledger(home):
                pass
        for work in (ledger.refresh, ledger.begin_night):
            with pytest.raises(Replaced):
                work()
    with open_ledger(home) as ledger:
        assert records(standings_in(ledger).all_time) == {"Ana": (1, 1), "Ben": (1, 0)}
