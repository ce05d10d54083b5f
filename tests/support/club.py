"""A club and its tables in the test's own process, and boards to draw."""

from collections import defaultdict
from contextlib import contextmanager

from companion.club.board import ClubBoard
from companion.club.club import Club
from companion.club.member.joining import joined
from companion.club.member.membership import Membership
from companion.club.protocol.reports import GameReport, Result, placings
from companion.club.results.games import Counted, counted_games
from companion.club.results.ledger import open_ledger
from companion.club.results.standings import Reckoner
from companion.club.tables import Glance, HeardTable
from companion.state.commands import Resume
from companion.storage.store import open_store
from hardware.broker.address import ANONYMOUS
from tests.support.driver import TableDriver
from tests.support.waiting import wait_for

LONG_NAMES = (
    "勘解由小路さくらこちゃん（六年二組のほう）",
    "Maximiliane Freifrau von Überlingen",
    "<b>[red]Ben[/]</b>",
    "ゆい",
)


class Listening:
    """A club that works only while a test waits for it."""

    def __init__(self, club):
        self.club, self.ledger = club, club.ledger

    def until(self, condition):
        return wait_for(lambda: condition(board := self.club.step()) and board)

    def counts(self, **expected):
        """Waits until each player has those games and wins, and nobody else any."""
        return self.until(lambda board: records(board.standings.all_time) == expected)

    def table(self, name, condition):
        def found(board):
            return any(each.name == name and condition(each) for each in board.tables)

        return next(each for each in self.until(found).tables if each.name == name)


class ClubTable(TableDriver):
    def __init__(self, store, publisher, complaints):
        super().__init__(store)
        self.publisher, self.complaints = publisher, complaints

    def press(self, word):
        super().press(word)
        self.publisher.show(self.scene)
        return self

    def resume(self, game_id):
        self.session.carry_out(Resume(self.store.journal.load(game_id)))
        return self

    def game(self, totals, players=("Ana", "Ben")):
        return self.start("6nimmt", players, f"totals={totals}", rounds="1")


def standings_in(ledger):
    games = counted_games(ledger.listed())
    return Reckoner().standings(games, ledger.night, ledger.spellings)


@contextmanager
def listening(home, address, access=ANONYMOUS):
    with open_ledger(home) as ledger:
        club = Club(ledger, address, access)
        club.connection.start()
        try:
            wait_for(lambda: not club.connection.fault)
            yield Listening(club)
        finally:
            club.connection.stop()


@contextmanager
def club_table(home, address, name, access=ANONYMOUS):
    member, complaints = Membership(address, access, name), []
    with (
        open_store(home, "play") as store,
        joined(member, home, complaints.append) as publisher,
    ):
        yield ClubTable(store, publisher, complaints)


def records(standings):
    return {row.name: (row.games, row.wins) for row in standings}


def records_in_journals(homes):
    """Games, wins and mean place of each game's players, by replaying every game."""
    places = defaultdict(list)
    for home in homes:
        with open_store(home) as store:
            for summary in store.journal.summaries():
                view = store.journal.load(summary.id).timeline.view()
                for name in view.seated if view.finished else ():
                    places[view.game, name].append(view.ranks()[name])
    return {
        player: (len(own), own.count(1), round(sum(own) / len(own), 2))
        for player, own in places.items()
    }


def result(game="6nimmt", **scores):
    return Result(game, placings(scores, highest_wins=False), "sheet")


def report(game_id, revision=1, recent=True, **scores):
    """With no scores, the game is not finished."""
    ending = result(**scores) if scores else None
    return GameReport(game_id, revision, ending, 1, inputs=revision, recent=recent)


def sample_board(count):
    """That many tables in every state, with names that are hard to draw."""
    tables, games = [], []
    for number in range(count):
        names = LONG_NAMES
        if number % 3:
            names = [f"{name} {number}" for name in ("Ana", "Sören", "はると", "Dev")]
        scores = {name: (7 * seat + 5 * number) % 23 for seat, name in enumerate(names)}
        game = ("6nimmt", "inchiki")[number % 2]
        glance = Glance(
            game, 2, number % 5 == 3, False, tuple(scores.items()), names[0]
        )
        name = (
            f"Table {number}" if number % 6 else f"窓際の大きな丸テーブル その{number}"
        )
        shown = None if number % 7 == 4 else glance
        tables.append(HeardTable(name, number % 9 != 5, None, shown))
        games += [Counted(night, result(game, **scores)) for night in (0, 1)]
    return ClubBoard(tuple(tables), Reckoner().standings(games, 1, {}))
