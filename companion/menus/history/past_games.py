"""Past games, and the players' records."""

from dataclasses import dataclass
from functools import partial

from companion.engine.texts import each_with_number
from companion.formats import history
from companion.formats.record import write_record
from companion.formats.round_headings import entered_in_full, round_in_full
from companion.language.text import Plural, Text, Words, with_commas
from companion.menus.dialogs import Choose, Notice, leaving_the_game
from companion.menus.history.recap import RecapPage
from companion.menus.history.review import PLAYERS_HABITS, PlayersHabits, review_entry
from companion.menus.page import BACK, Entry, Open, Page
from companion.scene.menu import Menu
from companion.state.commands import Command, Resume, SaveFile
from companion.state.table_state import TableState
from companion.storage.journal import StoredGame, Summary

GAMES_A_PAGE = 18


@dataclass(frozen=True)
class History(Page):
    """The stored games, newest first, a page at a time."""

    skip: int = 0

    def menu(self, table: TableState) -> Menu:
        if table.games.summaries(1, self.skip, marked=True):
            return Menu(Text("History"))
        return Menu(Text("History"), lines=(Text("No game is stored yet."),))

    def entries(self, table: TableState) -> list[Entry]:
        summaries = table.games.summaries(GAMES_A_PAGE + 1, self.skip, marked=True)
        if not summaries:
            return [BACK]
        games = [
            Entry(history.headline(summary), partial(_open_game, table, summary))
            for summary in summaries[:GAMES_A_PAGE]
        ]
        if len(summaries) > GAMES_A_PAGE:
            older = History(self.skip + GAMES_A_PAGE)
            games.append(Entry(Text("Older games"), Open(older)))
        players = Text("Players: games, wins, average and best")
        return [
            Entry(players, partial(_open_records, table)),
            *games,
            Entry(Text("Save all scores as CSV"), partial(_save_scores, table)),
            BACK,
        ]


def _open_records(table: TableState) -> Command:
    summaries = tuple(table.games.summaries())
    grid = history.records_grid(summaries)
    spoken = tuple(_record_in_words(*row) for row in grid[1:])
    habits = Entry(PLAYERS_HABITS, Open(PlayersHabits(summaries)))
    return Open(Choose(Menu(Text("Players"), grid=grid, read_out=spoken), [habits]))


def _record_in_words(
    player: Words, game: Words, games: Words, wins: Words, average: Words, best: Words
) -> Words:
    assert isinstance(games, int)
    return Plural(
        "{player} won {wins} of {count} game of {game}: "
        "average {average}, best {best}.",
        "{player} won {wins} of {count} games of {game}: "
        "average {average}, best {best}.",
        games,
        player=player,
        game=game,
        wins=wins,
        average=average,
        best=best,
    )


def _save_scores(table: TableState) -> Command:
    return SaveFile(
        "scores.csv", history.scores_csv(table.games.summaries(marked=True))
    )


def _open_game(table: TableState, summary: Summary) -> Command:
    totals = with_commas(each_with_number(summary.scores))
    menu = Menu(
        history.headline(summary),
        lines=entered_in_full(sheet["entered"] for sheet in summary.rounds),
        grid=history.rounds_grid(summary.scores, summary.rounds, round_in_full),
        read_out=(Text("Scores: {scores}", scores=totals),),
    )
    if summary.only_scores:
        return Open(Notice(menu))
    game = table.games.load(summary.id)
    entries = [
        Entry(Text("Recap, and step through it"), Open(RecapPage(game))),
        Entry(Text("Resume it"), _resume(table, game)),
        review_entry(game, of_last_round=False),
        Entry(
            Text("Save its record"),
            lambda: SaveFile(f"game-{game.id}.txt", write_record(game.timeline)),
        ),
    ]
    return Open(Choose(menu, entries))


def _resume(table: TableState, game: StoredGame) -> Command:
    if table.game and table.game.id == game.id:
        return Resume(game)
    yes = Entry(Text("Yes, resume it"), Resume(game))
    return leaving_the_game(table, Text("Change game?"), yes)
