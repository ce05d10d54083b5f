"""What the pages work on: the store, the game in play and the stack of open pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from companion.engine.contract import Game, Move, Refused
from companion.engine.match import Match
from companion.engine.setup import Setup
from companion.engine.timeline import Input
from companion.games.decks import DECKS, Tag, is_control
from companion.games.setup import make_setup
from companion.scene.scene import Answer, Menu, ReaderState
from companion.storage.journal import StoredGame
from companion.storage.store import Store
from companion.storage.tags import Tags


class ProcessControl(Protocol):
    """The process around the table."""

    @property
    def can_power_off(self) -> bool: ...

    @property
    def web_url(self) -> str | None: ...

    def leave(self) -> None:
        """End the program, and switch the Pi off if that is allowed."""

    def use_readers(self, specs: Sequence[str]) -> None: ...


@dataclass
class Desk:
    store: Store
    host: ProcessControl
    game: StoredGame | None = None
    pages: list["Page"] = field(default_factory=list)
    readers: dict[str, ReaderState] = field(default_factory=dict)
    answer: Answer | None = None
    #: The last tag that was in no deck, while it can still be made a new sticker.
    unknown_uid: str | None = None

    @property
    def playing(self) -> StoredGame:
        if self.game is None:
            raise Refused("No game is being played. Choose New game.")
        return self.game

    @property
    def match(self) -> Match:
        return self.playing.timeline.match

    @property
    def unfinished(self) -> bool:
        return self.game is not None and not self.match.finished

    def say(self, text: str) -> None:
        self.answer = Answer("done", text)

    def open(self, page: "Page") -> None:
        self.pages.append(page)

    def swap(self, page: "Page") -> None:
        self.pages[-1] = page

    def start(self, setup: Setup) -> None:
        self._sit_down(self.store.journal.start(setup))

    def resume(self, game: StoredGame) -> None:
        self.store.journal.make_latest(game.id)
        self._sit_down(game)

    def apply(self, entry: Input) -> None:
        self.game = self.store.journal.append(self.playing, entry)
        self.unknown_uid = None
        self.pages.clear()

    def play(self, word: str, uid: str | None = None) -> None:
        self.apply(Move(word, uid))
        self.answer = Answer("played")

    def undo(self, uid: str | None = None) -> None:
        label = self.playing.timeline.last_input()
        self.apply(Move("undo", uid))
        self.say(f"Undone: {label}.")

    def redo(self, uid: str | None = None) -> None:
        self.apply(Move("redo", uid))
        self.say(f"Done again: {self.playing.timeline.last_input()}.")

    def tag_for(self, uid: str) -> Tag | None:
        """Where a tag is in several decks: the game's own, then a control card, then any."""
        own = self.match.setup.game.name if self.game else None
        tags = self.store.tags.with_uid(uid)
        return min(
            tags,
            key=lambda tag: (tag.deck != own, not is_control(tag.word)),
            default=None,
        )

    def _sit_down(self, game: StoredGame) -> None:
        self.game, self.unknown_uid = game, None
        self.pages.clear()


@dataclass(frozen=True)
class Entry:
    label: str
    act: Callable[[], None]
    #: A control card that picks it, wherever the cursor is.
    word: str | None = None


class Page:
    """Each `on_` method says whether it used the input. What is left over moves the cursor."""

    cursor = 0
    #: Whether a card of the game closes the page and is played, so that no tap is lost to it.
    yields_to_play = False

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def menu(self) -> Menu:
        raise NotImplementedError

    def entries(self) -> list[Entry]:
        return [Entry("Back", self.back)]

    def on_tag(self, uid: str) -> bool:
        return False

    def on_word(self, word: str) -> bool:
        return False

    def on_text(self, line: str) -> bool:
        return False

    def back(self) -> None:
        self.desk.pages.pop()

    def opens(
        self, label: str, make: Callable[[Desk], "Page"], word: str | None = None
    ) -> Entry:
        return Entry(label, lambda: self.desk.open(make(self.desk)), word)


def setup_from_deck(
    tags: Tags, game: Game, players: Sequence[str], options: dict[str, str]
) -> Setup:
    """An option that counts cards comes from the enrolled deck, unless that is too few to deal."""
    plain = make_setup(game.name, players, options)
    counts = tags.counts(DECKS[game.name])
    counted = {
        group.counts_for: str(group.total_in(counts))
        for group in game.deck
        if group.counts_for
    }
    try:
        return make_setup(game.name, players, counted | options)
    except Refused:
        return plain


def holds_secrets(game: StoredGame | None) -> bool:
    """Whether players may hold cards that a reader could give away."""
    match = game.timeline.match if game else None
    return match is not None and match.setup.game.has_secrets and not match.lingering
