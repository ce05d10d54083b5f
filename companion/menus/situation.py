"""What a page may look at. Nothing here can change the table."""

from collections import Counter
from dataclasses import dataclass
from typing import Protocol

from companion.engine.errors import Refused
from companion.engine.match import Match
from companion.formats.settings import Settings
from companion.games.decks import Deck, Tag, is_control
from companion.language.language import Language
from companion.language.text import Text
from companion.scene.roster import Roster
from companion.scene.scene import ReaderState
from companion.storage.journal import StoredGame, Summary


class EnrolledTags(Protocol):
    def with_uid(self, uid: str) -> list[Tag]: ...

    def of_deck(self, deck: Deck) -> list[Tag]: ...

    def everything(self) -> list[Tag]: ...

    def counts(self, deck: Deck) -> Counter[str]: ...


class StoredGames(Protocol):
    def summaries(
        self, limit: int = -1, skip: int = 0, *, marked: bool = False
    ) -> list[Summary]: ...

    def load(self, game_id: int | None = None) -> StoredGame: ...


@dataclass(frozen=True)
class Situation:
    """The table as it is when an input arrives."""

    game: StoredGame | None
    tags: EnrolledTags
    games: StoredGames
    readers: tuple[ReaderState, ...]
    #: The last tag that was in no deck, while it can still be made a new sticker.
    unknown_uid: str | None
    #: Which of the names in the game's prompt the arrow is at.
    pointed: int
    can_power_off: bool
    web_url: str | None
    language: Language
    settings: Settings
    roster: Roster

    @property
    def playing(self) -> StoredGame:
        """The game on the table, or raise `Refused`."""
        if self.game is None:
            raise Refused(Text("No game is being played. Choose New game."))
        return self.game

    @property
    def match(self) -> Match:
        return self.playing.timeline.match

    @property
    def unfinished(self) -> bool:
        return self.game is not None and not self.match.finished

    def tag_for(self, uid: str) -> Tag | None:
        """Of a tag in several decks: the game's own, then a control card, then any."""
        own = self.match.setup.game.name if self.game else None
        return min(
            self.tags.with_uid(uid),
            key=lambda tag: (tag.deck != own, not is_control(tag.word)),
            default=None,
        )


def holds_secrets(game: StoredGame | None) -> bool:
    """Whether players may hold cards that a reader could give away."""
    if game is None:
        return False
    match = game.timeline.match
    return match.setup.game.has_secrets and not match.lingering
