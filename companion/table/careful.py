"""Asks the game whether a move looks like a slip, and keeps the doubt."""

from dataclasses import replace

from companion.engine.errors import Refused
from companion.engine.inputs import Card, Control, Input
from companion.engine.move_history import MoveHistory
from companion.language.text import Text, sentences
from companion.mending.inquiry import Sequel
from companion.mending.slips import Doubt, Tapping
from companion.state.table_state import TableState
from companion.table.pace import Pace

#: The timeline takes these itself, so the game is not asked about them.
_NO_MOVES = (Control.UNDO, Control.REDO, Control.AGAIN)


class Doubts:
    """The table's one doubt. A new one takes the place of the old."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self.current: Doubt | None = None

    def tapping(self, table: TableState, move: Input) -> Tapping:
        reader = table.reader_named(move.origin.reader)
        is_on_a_pad = bool(reader and reader.seat)
        return Tapping(move, is_on_a_pad, self._pace.note(move), self.current)

    def instead_of(self, table: TableState, tapping: Tapping) -> Sequel | Doubt | None:
        asked, action = table.match.to_confirm, tapping.move.action
        is_its_answer = asked is not None and action is Control.CONFIRM
        is_held_back = asked is Control.REDEAL and isinstance(action, Card)
        if is_its_answer or is_held_back or action in _NO_MOVES:
            return None
        sequel = table.slips.instead_of(table.history.unasked(), tapping)
        # A second question could not be answered, since Confirm is spoken for.
        return None if asked and isinstance(sequel, Doubt) else sequel

    def about(self, table: TableState, tapping: Tapping, refusal: Refused) -> Doubt:
        """The doubt to ask about in place of that refusal, or raise `Refused`."""
        doubt = table.slips.doubt_about(table.history, tapping, refusal.reason)
        if doubt is None:
            raise refusal
        if not doubt.is_put(table.history):
            self.current = doubt
            raise Refused(
                sentences(refusal.words, Text("If that is wrong, choose Mend."))
            )
        return doubt

    def after(self, before: MoveHistory, table: TableState, tapping: Tapping) -> bool:
        """Whether that input, which was stored, brings a new question."""
        is_watching = table.match.setup.careful and table.unfinished
        if not is_watching or tapping.move.action in _NO_MOVES:
            return False
        still_held = replace(tapping, doubt=self.current)
        doubt = table.slips.doubt_after(before, table.history, still_held)
        self.current = doubt or self.current
        return doubt is not None and doubt.is_put(table.history)

    def follow(self, history: MoveHistory) -> None:
        """After every change of the game."""
        if self.current and not self.current.holds(history):
            self.current = None
