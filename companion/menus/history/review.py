"""The review of a game or of its last round, and stepping through its plays."""

from dataclasses import dataclass, replace
from functools import partial

from companion.engine import review_texts
from companion.engine.inputs import Control, Player
from companion.engine.review import Review, ReviewedPlay
from companion.language.text import Name, Text, Words, sentences
from companion.menus.dialogs import Choose
from companion.menus.history.recap import saved_recap, step
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.scene.menu import Menu, Progress
from companion.state.commands import Command
from companion.state.table_state import TableState
from companion.storage.journal import StoredGame, Summary

PLAYERS_HABITS = Text("How each player plays")


def review_entry(game: StoredGame, of_last_round: bool) -> Entry:
    only_round = len(game.timeline.match.closed) if of_last_round else None
    return Entry(Text("Review: luck or skill?"), Open(ReviewPage(game, only_round)))


@dataclass(frozen=True)
class ReviewPage(Page):
    """The picture of the deal, the choices and the luck."""

    yields_to_play = True
    game: StoredGame
    only_round: int | None

    def menu(self, table: TableState) -> Menu:
        review = table.reviews.of_game(self.game, self.only_round)
        if self.only_round:
            return _menu(Text("Review of round {round}", round=self.only_round), review)
        return _menu(Text("Review of game {number}", number=self.game.id), review)

    def entries(self, table: TableState) -> list[Entry]:
        review = table.reviews.of_game(self.game, self.only_round)
        if isinstance(review, Progress):
            return [BACK]
        entries = []
        if review.turning_points:
            steps = Open(ReviewSteps(review.turning_points))
            entries.append(Entry(review_texts.TURNING_POINTS, steps))
        if review.plays:
            entries.append(Entry(Text("Each player's cards"), partial(_whose, review)))
        if self.only_round and self.only_round > 1:
            whole = Swap(replace(self, only_round=None))
            entries.append(Entry(Text("All rounds so far"), whole))
        else:
            save = partial(saved_recap, table, self.game)
            entries.append(Entry(Text("Save as a web page"), save))
        return [*entries, BACK]


class WhoseCards(Choose):
    """The players, any of whom may step through their own cards."""

    yields_to_play = True


@dataclass(frozen=True)
class ReviewSteps(Page):
    """One play at a time."""

    yields_to_play = True
    plays: tuple[ReviewedPlay, ...]
    at: int = 0

    def menu(self, table: TableState) -> Menu:
        play = self.plays[self.at]
        title = Text(
            "{heading} ({step} of {steps})",
            heading=play.heading,
            step=self.at + 1,
            steps=len(self.plays),
        )
        return Menu(title, lines=(review_texts.comment_on(play),), reviewed_play=play)

    def entries(self, table: TableState) -> list[Entry]:
        return [
            Entry(Text("Next"), partial(self._move, 1), Control.PASS),
            Entry(Text("Previous"), partial(self._move, -1), Control.PREVIOUS),
            BACK,
        ]

    def _move(self, steps: int) -> Command:
        return Swap(replace(self, at=step(self.at + steps, len(self.plays))))


@dataclass(frozen=True)
class PlayersHabits(Page):
    """What the reviews of the stored games show of each player."""

    yields_to_play = True
    summaries: tuple[Summary, ...]

    def menu(self, table: TableState) -> Menu:
        return _menu(PLAYERS_HABITS, table.reviews.of_players(self.summaries))


def _menu(title: Words, review: Review | Progress) -> Menu:
    if isinstance(review, Progress):
        return Menu(title, lines=(review_texts.WORKING,), progress=review)
    gist = (sentences(*review.gist),) if review.gist else ()
    return Menu(
        title,
        lines=(*gist, *review.notes),
        review=review,
        read_out=review_texts.accounts_in_words(review),
    )


def _whose(review: Review) -> Command:
    players = [
        Entry(Name(name), Open(ReviewSteps(review.plays_of(name))), Player(name))
        for name in review.accounts
    ]
    return Open(WhoseCards(Menu(Text("Whose cards?")), players))
