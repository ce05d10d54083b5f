"""The likeliest repair of each contradiction, at any table."""

from dataclasses import dataclass, replace
from functools import partial

from companion.engine import suspects
from companion.engine.inputs import Card, Player
from companion.engine.labels import mention
from companion.engine.move_history import MoveHistory
from companion.engine.repair import Repair, Snag
from companion.engine.suspects import Suspect
from companion.engine.taps import Tap
from companion.language.text import Name, Text, Words, sentences
from companion.menus.mending.choose_tap import REVIEW
from companion.menus.mending.uncounted import OneTooMany, Uncounted
from companion.menus.page import Entry
from companion.state.commands import Open


@dataclass(frozen=True)
class Offer:
    """What does not add up, and the item that would put it right."""

    why: Words
    entry: Entry


def for_last_card(history: MoveHistory, refused: Card | None) -> Offer | None:
    """For the card that the game has just refused, or has taken for a start card."""
    if refused is None:
        return _for_lone_start_card(history)
    if history.match.round.begun and not history.match.finished:
        return for_doubled_card(Repair.of(history), refused)
    return for_left_over_card(Repair.of(history), refused)


def for_doubled_card(draft: Repair, card: Card) -> Offer | None:
    """None for a card that was tapped twice running, or if no repair would fit."""
    number = suspects.last_round_with_cards(draft)
    stray = suspects.tap_of(draft, number, card)
    if stray is None or stray == suspects.cards_in(draft, number)[0]:
        return None
    repair = suspects.played_last(draft, stray, card)
    if isinstance(repair.replay(), Snag):
        return None
    counted = when_counted(draft, draft.taps[stray])
    proposal = sentences(counted, Text("It counts only now instead."))
    review = partial(replace(REVIEW, proposal=proposal).of, repair)
    label = Text("Mend it: {card} was played only now.", card=mention(draft.game, card))
    return Offer(counted, Entry(label, review))


def for_left_over_card(draft: Repair, card: Card) -> Offer | None:
    """A card after the last trick: it, or another that was counted, was a stray."""
    closed = draft.original.match.closed
    if not closed or closed.last.entered:
        return None
    if suspects.tap_of(draft, len(closed), card) is not None:
        return for_doubled_card(draft, card)
    named = mention(draft.game, card)
    why = Text("Round {round} is full without {card}.", round=len(closed), card=named)
    label = Text(
        "Mend it: {card} was played in round {round}.", card=named, round=len(closed)
    )
    return Offer(why, Entry(label, Open(OneTooMany(draft, len(closed), card, REVIEW))))


def for_missed_card(page: Uncounted) -> Entry:
    card = mention(page.draft.game, page.card)
    return Entry(Text("Mend it: {card} was missed.", card=card), page.opened())


def for_suspect(suspect: Suspect) -> Entry:
    game, tap = suspect.repair.game, suspect.tap
    card = mention(game, tap.answers.question.about if tap.answers else tap.shown)
    label: Words
    if suspect.instead is None:
        label = Text("Mend it: {card} was never played.", card=card)
    elif isinstance(suspect.instead, Player):
        player = Name(suspect.instead.name)
        label = Text("Mend it: {player} played {card}.", player=player, card=card)
    else:
        row = mention(game, suspect.instead)
        label = Text("Mend it: {row} was chosen for {card}.", row=row, card=card)
    return Entry(label, partial(REVIEW.of, suspect.repair))


def when_counted(draft: Repair, tap: Tap) -> Words:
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


def _for_lone_start_card(history: MoveHistory) -> Offer | None:
    """A plain table takes a card that is left over for the next round's first."""
    setup = history.match.setup
    if setup.careful or setup.game.has_secrets or not history.steps:
        return None
    last = history.steps.last
    if not last.before.showing_finished_round or not isinstance(last.move.action, Card):
        return None
    return for_left_over_card(Repair.of(history.before(last)), last.move.action)
