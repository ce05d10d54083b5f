"""What a page may look at. Nothing here can change the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from companion.engine.computer_hands import ComputerHands
from companion.engine.errors import Refused
from companion.engine.inputs import Input, Origin, OtherTag
from companion.engine.match import Match
from companion.engine.mats import NOTHING_LAID, Mats, to_lay
from companion.engine.move_history import MoveHistory
from companion.engine.prompts import Question
from companion.engine.review import Review
from companion.formats.settings import Settings
from companion.games.decks import Deck, Tag, is_control
from companion.games.slips import slips_of
from companion.language.language import Language
from companion.language.text import Text
from companion.mending.slips import Doubt, Slips
from companion.scene.menu import Progress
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


class ReviewsOnOffer(Protocol):
    """Each answers at once: with the review, or with how far it has come."""

    def begin(self, game: StoredGame) -> None: ...

    def of_game(
        self, game: StoredGame, only_round: int | None = None
    ) -> Review | Progress: ...

    def of_players(self, summaries: Sequence[Summary]) -> Review | Progress: ...


class PhoneCodes(Protocol):
    """Each holds a secret, and is None where it does not apply."""

    def pairing_link(self) -> str | None: ...

    def wifi_code(self) -> str | None: ...


@dataclass(frozen=True)
class TableState:
    """The table as it is when an input arrives."""

    game: StoredGame | None
    tags: EnrolledTags
    games: StoredGames
    reviews: ReviewsOnOffer
    readers: tuple[ReaderState, ...]
    #: The last tag that was in no deck, while it can still be made a new sticker.
    unknown_uid: str | None
    #: Which of the names in the game's prompt the arrow is at.
    pointed: int
    can_power_off: bool
    web_url: str | None
    phones: PhoneCodes | None
    language: Language
    settings: Settings
    roster: Roster
    #: A suspicion of a slip, for as long as it holds.
    doubt: Doubt | None = None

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
    def history(self) -> MoveHistory:
        return self.playing.timeline.history

    @property
    def hands(self) -> ComputerHands:
        return self.history.hands

    @property
    def slips(self) -> Slips:
        return slips_of(self.match.setup.game)

    @property
    def question(self) -> Question | None:
        """The doubt, if the table is asked about it."""
        if self.doubt and self.doubt.is_put(self.history):
            return self.doubt.question(self.history)
        return None

    @property
    def unfinished(self) -> bool:
        return self.game is not None and not self.match.finished

    @property
    def mats(self) -> Mats:
        return self.game.timeline.history.mats if self.game else NOTHING_LAID

    @property
    def pads(self) -> list[ReaderState]:
        return [reader for reader in self.readers if reader.seat]

    @property
    def pad_specs(self) -> tuple[str, ...]:
        """By seat, as the settings hold them."""
        by_seat = {pad.seat: pad.name for pad in self.readers if pad.seat}
        seats = range(1, max(by_seat, default=0) + 1)
        return tuple(by_seat.get(seat, "") for seat in seats)

    @property
    def uses_mats(self) -> bool:
        """A trick that was begun on pads is finished in secret, even without them."""
        return bool(self.pads or self.mats.laid)

    @property
    def senses_lifting(self) -> bool:
        return any(pad.senses_lifting for pad in self.pads)

    @property
    def without_pad(self) -> list[str]:
        """The players whose seat has no pad, or has lost it."""
        served = {self.player_at(pad) for pad in self.pads if pad.state != "lost"}
        seated = self.match.seated if self.game else ()
        return [player for player in seated if player not in served]

    def player_at(self, reader: ReaderState) -> str | None:
        seated = self.match.seated if self.unfinished else ()
        return dict(enumerate(seated, start=1)).get(reader.seat or 0)

    def reader_named(self, name: str | None) -> ReaderState | None:
        return next((each for each in self.readers if each.name == name), None)

    def may_be_secret(self, card: Input) -> bool:
        """Whether that card could be one that a player is laying face down."""
        match = self.match
        if card.action in match.setup.game.secret_cards or self.hands.dealing(match):
            return True
        this_round = self.history.steps_of_round(match.round_number)
        is_known = any(step.move.action == card.action for step in this_round)
        lays_here = self.uses_mats and set(to_lay(match)) & set(self.without_pad)
        return bool(lays_here) and not is_known

    def input_from(self, origin: Origin) -> Input:
        """What a tag means. In several decks: the game's own, then a control card."""
        own = self.match.setup.game.name if self.game else None
        tag = min(
            self.tags.with_uid(origin.uid or ""),
            key=lambda tag: (tag.deck != own, not is_control(tag.word)),
            default=None,
        )
        if tag is None:
            return Input(OtherTag(None), origin)
        if own and tag.deck != own and not is_control(tag.word):
            return Input(OtherTag(tag.deck), origin)
        return Input(tag.action, origin)


def holds_secrets(game: StoredGame | None) -> bool:
    """Whether players may hold cards that a reader could give away."""
    if game is None:
        return False
    if game.timeline.history.mats.laid:
        return True
    match = game.timeline.match
    if game.timeline.history.hands.holders(match):
        return True
    return match.setup.game.has_secrets and not match.showing_finished_round
