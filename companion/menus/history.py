"""Past games: their rounds, their recaps, and stepping through them."""

from collections.abc import Callable
from functools import partial

from companion.engine.contract import Refused
from companion.formats import history
from companion.formats.recap_page import write_recap_page
from companion.formats.record import write_record
from companion.formats.text import write_text
from companion.menus.desk import Desk, Entry, Page
from companion.menus.simple import Choose, Notice, leaving_the_game
from companion.scene.scene import Menu
from companion.storage.journal import StoredGame, Summary

GAMES_A_PAGE = 18


class History(Page):
    def __init__(self, desk: Desk, skip: int = 0) -> None:
        super().__init__(desk)
        self._skip = skip
        self._games = desk.store.journal.summaries(GAMES_A_PAGE + 1, skip)

    def menu(self) -> Menu:
        return Menu("History", lines=() if self._games else ("No game is stored yet.",))

    def entries(self) -> list[Entry]:
        games = [
            self.opens(history.headline(game), partial(_game_page, summary=game))
            for game in self._games
        ]
        if len(games) > GAMES_A_PAGE:
            games[-1] = self.opens(
                "Older games", partial(History, skip=self._skip + GAMES_A_PAGE)
            )
        everything = self.desk.store.journal.summaries
        extras = [
            self.opens(
                "Players: games, wins, average and best",
                lambda desk: Notice(
                    desk, Menu("Players", grid=history.records_grid(everything()))
                ),
            ),
            _saves(
                self.desk,
                "Save all scores as CSV",
                "scores.csv",
                lambda: history.scores_csv(everything()),
            ),
        ]
        return (
            [*extras[:1], *games, *extras[1:], Entry("Back", self.back)]
            if games
            else super().entries()
        )


def recap_page(desk: Desk, game: StoredGame) -> Page:
    match = game.timeline.match
    entries = [
        Entry("Step through the game", lambda: desk.open(StepThrough(desk, game))),
        _saves(
            desk,
            "Save as a web page",
            f"game-{game.id}.html",
            lambda: write_recap_page(match.view(), match.recap()),
        ),
    ]
    return Choose(desk, Menu(f"Recap of game {game.id}", recap=match.recap()), entries)


class StepThrough(Page):
    def __init__(self, desk: Desk, game: StoredGame) -> None:
        super().__init__(desk)
        self._id, self._chapters, self._at = game.id, list(game.timeline.chapters()), 0

    def menu(self) -> Menu:
        view = self._chapters[self._at].view()
        return Menu(
            f"Game {self._id}, round {view.round}: step {self._at} of {len(self._chapters) - 1}",
            view=view,
        )

    def entries(self) -> list[Entry]:
        return [
            Entry("Next", partial(self._move, 1), "pass"),
            Entry("Previous", partial(self._move, -1), "cheat"),
            Entry("Back", self.back),
        ]

    def _move(self, steps: int) -> None:
        if not 0 <= self._at + steps < len(self._chapters):
            raise Refused("There are no more steps that way. Turn round, or go back.")
        self._at += steps


def _game_page(desk: Desk, summary: Summary) -> Page:
    game = desk.store.journal.load(summary.id)
    resume = Entry("Yes, resume it", lambda: desk.resume(game))
    is_current = desk.game is not None and desk.game.id == game.id
    entries = [
        Entry("Recap, and step through it", lambda: desk.open(recap_page(desk, game))),
        Entry(
            "Resume it",
            resume.act
            if is_current
            else lambda: leaving_the_game(desk, "Change game?", resume),
        ),
        _saves(
            desk,
            "Save its record",
            f"game-{game.id}.txt",
            lambda: write_record(game.timeline),
        ),
    ]
    notes = (
        (history.ENTERED_NOTE,)
        if any(sheet["entered"] for sheet in summary.rounds)
        else ()
    )
    grid = history.rounds_grid(summary.scores, summary.rounds)
    return Choose(
        desk, Menu(history.headline(summary), lines=notes, grid=grid), entries
    )


def _saves(desk: Desk, label: str, file_name: str, text: Callable[[], str]) -> Entry:
    def save() -> None:
        write_text(path := desk.store.home / file_name, text())
        desk.say(f"Saved as {path}")

    return Entry(label, save)
