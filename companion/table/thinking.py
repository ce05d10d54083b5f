"""Asks the computer that is due for its move, off the table's thread."""

import hashlib
import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from companion.engine.computer_hands import ComputerMove, rules_of
from companion.engine.computer_rules import Knowledge
from companion.engine.inputs import Card
from companion.engine.move_history import MoveHistory
from companion.games.decks import DECKS
from companion.language.text import Name, Text
from companion.outputs.plain_on_fault import log_fault
from companion.state.table_state import TableState
from companion.table.reader_events import Later

#: So that a timer which is a little early still finds the pause over.
TIMER_SLACK = 0.02
#: Enough to give way to a tap, and not so much that a busy machine never lets it think.
NICENESS = 5


@dataclass(frozen=True, eq=False)
class _Thought:
    """A move that is being worked out, and the position that it is for."""

    history: MoveHistory
    player: str
    move: Future[ComputerMove | None]
    #: On the monotonic clock.
    not_before: float

    def is_for(self, history: MoveHistory, player: str) -> bool:
        match = history.match
        if player != self.player or match is not self.history.match:
            return False
        return history.hands.of(match, player) == self.history.hands.of(match, player)


class Thinker:
    """A move is made after a pause, so that people can follow it.

    The pause is longer than the thinking, whose length therefore tells nobody anything.
    """

    def __init__(self, pause: Callable[[], float], later: Later) -> None:
        self._pause = pause
        self._later = later
        self._thread = thinking_thread()
        self._thought: _Thought | None = None

    def ready_move(self, table: TableState, wait: bool) -> ComputerMove | None:
        """Starts the thinking that is due. If it does not `wait`, it rings `later`."""
        if table.game is None:
            return None
        history = table.history
        player, thought = history.hands.due(history.match), self._thought
        if player is None:
            self._thought = None
            return None
        if not (thought and thought.is_for(history, player)):
            thought = self._thought = self._begin(table, player, wakes=not wait)
        people_are_ahead = bool(history.waiting) or table.mats.are_full(table.match)
        is_time = people_are_ahead or time.monotonic() >= thought.not_before
        if wait or (is_time and thought.move.done()):
            return thought.move.result()
        return None

    def _wake_in(self, seconds: float) -> None:
        self._later(seconds, lambda: None)  # the table asks again after any job

    def _begin(self, table: TableState, player: str, wakes: bool) -> _Thought:
        move = self._thread.submit(_answer, question_for(table, player), player)
        pause = self._pause() if wakes else 0
        not_before = time.monotonic() + pause
        if wakes:
            move.add_done_callback(lambda _move: self._wake_in(0))
            self._wake_in(pause + TIMER_SLACK)
        return _Thought(table.history, player, move, not_before)


def _answer(question: Callable[[], ComputerMove], player: str) -> ComputerMove | None:
    """A fault must not end the table, since every resume would meet it again."""
    try:
        return question()
    except Exception:
        log_fault(
            Text(
                "{player} could not work out a move. Tap Undo, or start a new game.",
                player=Name(player),
            )
        )
        return None


def thinking_thread() -> ThreadPoolExecutor:
    """On Linux a thread has a niceness of its own, so a tap gets to run first."""
    return ThreadPoolExecutor(1, "computer", initializer=os.nice, initargs=(NICENESS,))


def question_for(table: TableState, player: str) -> Callable[[], ComputerMove]:
    """The one place where a computer is handed anything."""
    match, setup = table.match, table.match.setup
    cards = (held.card.action for held in table.hands.of(match, player).held)
    knowledge = Knowledge(
        player=player,
        hand=tuple(card for card in cards if isinstance(card, Card)),
        totals=match.totals,
        limit=setup.limit,
        is_last_round=match.round_number == setup.rounds,
        enrolled=table.tags.counts(DECKS[setup.game.name]),
    )
    mind = rules_of(match).mind(match.round, knowledge)
    decide = partial(mind, match.computers[player], _seed(table, player))
    return lambda: ComputerMove(player, decide())


def _seed(table: TableState, player: str) -> int:
    """The same whenever this turn comes round again, as after an undo."""
    match, given = table.match, table.match.setup.seed
    game = table.playing.uuid if given is None else given
    turn = (match.round_number, match.round.turns_done, match.seated.index(player))
    digest = hashlib.sha256(f"{game} {turn}".encode()).digest()
    return int.from_bytes(digest[:8], "big")
