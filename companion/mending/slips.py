"""What a game knows of the slips that people make at it."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.engine.inputs import Control, Input, Leave
from companion.engine.move_history import MoveHistory, Step
from companion.engine.prompts import Question
from companion.engine.refusals import SeatsOutOfRange
from companion.engine.repair import Repair
from companion.engine.setup import Setup
from companion.language.text import Text, Words
from companion.mending.inquiry import Inquiry, Reply, Sequel
from companion.mending.taps import NOT_COUNTED, one_tap


class Doubt:
    """A suspicion of a slip. Confirm says yes to it, and playing on changes nothing.

    No doubt is stored. Only what its answer leads to is.
    """

    def holds(self, history: MoveHistory) -> bool:
        """Whether the game has not yet moved past it."""
        raise NotImplementedError

    def question(self, history: MoveHistory) -> Question:
        raise NotImplementedError

    def if_so(self, history: MoveHistory) -> Sequel:
        raise NotImplementedError

    def is_put(self, history: MoveHistory) -> bool:
        """Whether the table is asked. If not, Mend has it as its first item."""
        match = history.match
        needs_confirm = match.finished or match.prompt().offers(Control.CONFIRM)
        return match.setup.careful and not needs_confirm


@dataclass(frozen=True)
class Tapping:
    """An input, with what the table knows of how it came."""

    move: Input
    is_on_a_pad: bool = False
    #: The seconds between the last cards on a reader, ending with this one's.
    pauses: tuple[float, ...] = ()
    #: The doubt that held until now.
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Discrepancy:
    """What does not add up, and the repairs that would explain it."""

    why: Words
    repair: Reply | None = None

    @classmethod
    def of(cls, doubt: Doubt | None, history: MoveHistory) -> Self | None:
        """A doubt, as Mend offers it."""
        if doubt is None:
            return None
        yes = Reply(Text("Yes: put that right"), partial(doubt.if_so, history))
        return cls(doubt.question(history).text, yes)


class Slips:
    """A game's `slips` module overrides what it needs. This one suspects nothing."""

    def before_a_rematch(self, setup: Setup) -> Input | None:
        """A move that keeps the last game's cards from counting in the new one."""
        return None

    def instead_of(
        self, history: MoveHistory, tapping: Tapping
    ) -> Sequel | Doubt | None:
        """What is to happen in the place of a move. None plays it as it is."""
        return None

    def doubt_after(
        self, before: MoveHistory, after: MoveHistory, tapping: Tapping
    ) -> Doubt | None:
        """At a careful table, once that input counts or waits."""
        return None

    def doubt_about(
        self, history: MoveHistory, tapping: Tapping, reason: Words
    ) -> Doubt | None:
        """About an input that the rules have refused."""
        if isinstance(tapping.move.action, Leave) and isinstance(
            reason, SeatsOutOfRange
        ):
            return TooFewWouldBeLeft(history.steps)
        return None

    # In Mend

    def finding(self, history: MoveHistory) -> Discrepancy | None:
        """What is amiss in the game as it stands."""
        return None

    def rescues(self, history: MoveHistory) -> list[Reply]:
        """The game's own ways of putting a round right."""
        return []

    def point_at_card(self, history: MoveHistory, card: Input) -> Sequel:
        draft = Repair.of(history)
        index = draft.tap_of(draft.last_round, card.action)
        if index is None:
            raise Refused(NOT_COUNTED)
        return one_tap(draft, index)

    def point_at_player(self, history: MoveHistory, player: str) -> Inquiry:
        raise Refused(Text("Tap the card first, and then the name card."))


@dataclass(frozen=True)
class TooFewWouldBeLeft(Doubt):
    """Somebody wants to leave a table that cannot go on without them."""

    steps: Chain[Step]

    def holds(self, history: MoveHistory) -> bool:
        return history.steps is self.steps

    def is_put(self, history: MoveHistory) -> bool:
        return True

    def question(self, history: MoveHistory) -> Question:
        ask = Text("Too few players would be left. Finish the game?")
        return Question(Text("Finish the game?"), ask)

    def if_so(self, history: MoveHistory) -> Sequel:
        return Input(Control.FINISH)
