"""What a careful table asks about a move, and what each answer leads to.

No question is stored. The journal gets only the move or the repair that follows.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.engine import suspects
from companion.engine.errors import Refused
from companion.engine.inputs import Action, Card, Control, Input, Player
from companion.engine.labels import caption, mention
from companion.engine.names import find_name
from companion.engine.refusals import CountedBefore, GameIsOver, HeldBack
from companion.engine.repair import Repair, Snag
from companion.engine.taps import Tap
from companion.language.text import Name, Text, Words, brief, sentences
from companion.menus.commands import Ask, CloseAll, Command, Open, Play, Several
from companion.menus.doubt import Doubt
from companion.menus.mend import Mend
from companion.menus.page import Entry, Page
from companion.menus.repair import REVIEW
from companion.menus.short_trick import ask_for_missed_card, question_late_card
from companion.menus.situation import Situation
from companion.menus.uncounted import OneTooMany
from companion.scene.menu import Menu

#: The timeline takes these itself, so the rules cannot be asked about them.
_NO_MOVES = (Control.UNDO, Control.REDO, Control.AGAIN)


def play_carefully(table: Situation, move: Input) -> Command:
    """The move, or a question in its place. A plain refusal is left to the session."""
    match, play = table.match, Play(move.action, move.origin)
    if not match.setup.careful or match.redealing or move.action in _NO_MOVES:
        return play
    try:
        match.play(move)
    except Refused as refusal:
        doubt = _about_refusal(table, move, refusal)
    else:
        doubt = _about_move(table, move)
    return Ask(doubt) if doubt else play


@dataclass(frozen=True)
class ReallyDeclare(Page):
    """A page and not a `Doubt`, since in the game the buttons are the calls."""

    yields_to_play = True
    doubt: Doubt
    yes: Entry

    def menu(self, table: Situation) -> Menu:
        return Menu(Text("Are you sure?"), self.doubt.headline, (self.doubt.question,))

    def entries(self, table: Situation) -> list[Entry]:
        return [self.yes, Entry(Text("Back to the game"), CloseAll())]


def declare(table: Situation, word: Action, label: Words) -> Command:
    """A word chosen from the menu gets the question that its card would get."""
    command = play_carefully(table, Input(word))
    if not isinstance(command, Ask):
        return command
    return Open(ReallyDeclare(command.doubt, Entry(label, Play(word), word)))


def _about_move(table: Situation, move: Input) -> Doubt | None:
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


def _about_refusal(table: Situation, move: Input, refusal: Refused) -> Doubt | None:
    game, action = table.match.setup.game, move.action
    if table.is_overdue and isinstance(action, Player):
        player = find_name(action.name, table.match.seated)
        return ask_for_missed_card(table, player) if player else None
    if game.has_secrets or not game.has_card(action):
        return None
    if isinstance(refusal.reason, CountedBefore):
        return _played_twice(table, action)
    if isinstance(refusal.reason, HeldBack | GameIsOver):
        return _after_the_last_trick(table, action, refusal.words)
    return None


def _played_twice(table: Situation, card: Card) -> Doubt | None:
    draft = Repair.of(table.playing.timeline.line)
    number = table.match.round_number
    stray = suspects.tap_of(draft, number, card)
    if stray is None:
        return None
    counted = _when_counted(draft, draft.taps[stray])
    headline = Text("{card}, twice?", card=card.face)
    repair = suspects.played_last(draft, stray, card)
    is_a_double_tap = stray == suspects.cards_in(draft, number)[0]
    if is_a_double_tap or isinstance(repair.replay(), Snag):
        return Doubt(headline, sentences(counted, Text("Play on, or choose Mend.")))
    offer = Text("If it only brushed the reader then, Confirm to mend that.")
    mend = partial(_review_stray, draft, stray, card)
    return Doubt(headline, sentences(counted, offer), {Control.CONFIRM: mend})


def _after_the_last_trick(table: Situation, card: Card, why: Words) -> Doubt | None:
    """Either this card only brushed the reader, or one that was counted did."""
    if not table.match.closed or table.match.closed.last.entered:
        return None

    def mend() -> Command:
        draft = Repair.of(table.playing.timeline.line)
        number = suspects.last_round_with_cards(draft)
        stray = suspects.tap_of(draft, number, card)
        if stray is None:
            return Several(Open(Mend()), Open(OneTooMany(draft, number, card, REVIEW)))
        return Several(Open(Mend()), _review_stray(draft, stray, card))

    offer = Text(
        "If {card} was played just now, choose Mend.",
        card=mention(table.match.setup.game, card),
    )
    prompt = table.match.prompt()
    answers: dict[Action, Callable[[], Command]] = {}
    if prompt.offers(Control.CONFIRM):
        answers[Control.CONFIRM] = lambda: Play(Control.CONFIRM)
    answers[Control.MEND] = mend
    return Doubt(brief(prompt.ask), sentences(why, offer), answers)


def _review_stray(draft: Repair, stray: int, card: Card) -> Command:
    proposal = sentences(
        _when_counted(draft, draft.taps[stray]), Text("It counts only now instead.")
    )
    review = replace(REVIEW, proposal=proposal)
    return review.of(suspects.played_last(draft, stray, card))


def _when_counted(draft: Repair, tap: Tap) -> Words:
    card = mention(draft.game, tap.shown)
    if not tap.turn:
        return Text("Counted already, at the start of the round: {card}.", card=card)
    turn = draft.game.turn_label(tap.turn)
    if tap.player is None:
        return Text("{turn} already has {card}.", turn=turn, card=card)
    return Text(
        "{turn} already has {card}, as {player}'s.",
        turn=turn,
        card=card,
        player=Name(tap.player),
    )
