"""What a careful table asks about a move, and what each answer leads to.

No question is stored. The journal gets only the move or the repair that follows.
A plain table asks nothing, but a refusal there points to the repair in Mend.
"""

from collections.abc import Callable
from dataclasses import dataclass

from companion.engine import suspects
from companion.engine.errors import Refused
from companion.engine.inputs import Action, Card, Control, Input, Player
from companion.engine.labels import caption, mention
from companion.engine.names import find_name
from companion.engine.refusals import CountedBefore, GameIsOver, HeldBack
from companion.engine.repair import Repair
from companion.language.text import Text, Words, brief, sentences
from companion.menus.mending.doubt import Doubt
from companion.menus.mending.mend import Mend
from companion.menus.mending.offers import (
    for_doubled_card,
    for_left_over_card,
    when_counted,
)
from companion.menus.mending.short_trick import ask_for_missed_card, question_late_card
from companion.menus.page import Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import (
    Ask,
    CloseAll,
    Command,
    Open,
    Play,
    RaiseDoubt,
    RememberContradiction,
    Several,
)
from companion.state.table_state import TableState

#: The timeline takes these itself, so the rules cannot be asked about them.
_NO_MOVES = (Control.UNDO, Control.REDO, Control.AGAIN)


def play_carefully(table: TableState, move: Input) -> Command:
    """The move, or a question in its place. A plain refusal is left to the session."""
    match, play = table.match, Play(move.action, move.origin)
    if match.redealing or move.action in _NO_MOVES:
        return play
    try:
        match.play(move)
    except Refused as refusal:
        return _about_refusal(table, move, refusal) or play
    doubt = _about_move(table, move) if match.setup.careful else None
    return RaiseDoubt(doubt) if doubt else play


@dataclass(frozen=True)
class ReallyDeclare(Page):
    """A page and not a `Doubt`, since in the game the buttons are the calls."""

    yields_to_play = True
    doubt: Doubt
    yes: Entry

    def menu(self, table: TableState) -> Menu:
        return Menu(Text("Are you sure?"), self.doubt.headline, (self.doubt.question,))

    def entries(self, table: TableState) -> list[Entry]:
        return [self.yes, Entry(Text("Back to the game"), CloseAll())]


def declare(table: TableState, word: Action, label: Words) -> Command:
    """A word chosen from the menu gets the question that its card would get."""
    command = play_carefully(table, Input(word))
    if not isinstance(command, RaiseDoubt):
        return command
    return Open(ReallyDeclare(command.doubt, Entry(label, Play(word), word)))


def _about_move(table: TableState, move: Input) -> Doubt | None:
    game, play = table.match.setup.game, Play(move.action, move.origin)
    if table.is_overdue and isinstance(move.action, Card):
        return question_late_card(table, move.action, move.origin)
    question = game.doubt(table.match.round, move) if game.doubt else None
    if question is None:
        return None
    if isinstance(move.action, Card):
        return Doubt(Text("Really that card?"), question, repeated=move)
    headline = Text("{word}? Really?", word=caption(move.action))
    return Doubt(headline, question, {Control.CONFIRM: lambda: play}, repeated=move)


def _about_refusal(table: TableState, move: Input, refusal: Refused) -> Command | None:
    game, action = table.match.setup.game, move.action
    if table.is_overdue and isinstance(action, Player):
        player = find_name(action.name, table.match.seated)
        return RaiseDoubt(ask_for_missed_card(table, player)) if player else None
    if game.has_secrets or not game.has_card(action):
        return None
    if isinstance(refusal.reason, CountedBefore):
        answer = _played_twice(table, action, refusal.words)
    elif isinstance(refusal.reason, HeldBack | GameIsOver):
        answer = _after_the_last_trick(table, action, refusal.words)
    else:
        return None
    return Several(RememberContradiction(action), answer) if answer else None


def _played_twice(table: TableState, card: Card, why: Words) -> Command | None:
    line = table.playing.timeline.history
    if not table.match.setup.careful:
        if line.steps.last.move.action == card:
            return None
        hint = Text("If it only brushed the reader before, choose Mend.")
        return Ask(sentences(why, hint))
    draft = Repair.of(line)
    stray = suspects.tap_of(draft, table.match.round_number, card)
    if stray is None:
        return None
    counted = when_counted(draft, draft.taps[stray])
    headline = Text("{card}, twice?", card=card.face)
    offer = for_doubled_card(draft, card)
    if offer is None:
        advice = Text("Play on, or choose Mend.")
        return RaiseDoubt(Doubt(headline, sentences(counted, advice)))
    advice = Text("If it only brushed the reader then, Confirm to mend that.")
    question = sentences(counted, advice)
    return RaiseDoubt(Doubt(headline, question, {Control.CONFIRM: offer.entry.command}))


def _after_the_last_trick(table: TableState, card: Card, why: Words) -> Command | None:
    """Either this card only brushed the reader, or one that was counted did."""
    match = table.match
    if not match.closed or match.closed.last.entered:
        return None

    def mend() -> Command:
        offer = for_left_over_card(Repair.of(table.playing.timeline.history), card)
        return Several(Open(Mend()), offer.entry.command() if offer else Several())

    hint = Text(
        "If {card} was played just now, choose Mend.",
        card=mention(match.setup.game, card),
    )
    if not match.setup.careful:
        return Ask(sentences(why, hint))
    prompt = match.prompt()
    answers: dict[Action, Callable[[], Command]] = {}
    if prompt.offers(Control.CONFIRM):
        answers[Control.CONFIRM] = lambda: Play(Control.CONFIRM)
    answers[Control.MEND] = mend
    return RaiseDoubt(Doubt(brief(prompt.ask), sentences(why, hint), answers))
