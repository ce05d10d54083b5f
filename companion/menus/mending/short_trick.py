"""A trick that stays short: most likely a tap was missed, and the table went on."""

from collections.abc import Callable
from functools import partial

from companion.engine import suspects
from companion.engine.errors import Refused
from companion.engine.inputs import Action, Card, Control, Input, Origin, Player
from companion.engine.labels import caption, mention
from companion.engine.match import Match
from companion.engine.prompts import Burst
from companion.engine.repair import Ready, Repair
from companion.language.text import Name, Plural, Text, Words, all_of, sentences
from companion.menus.dialogs import Choose
from companion.menus.mending.ask_for_tap import MEND
from companion.menus.mending.doubt import Doubt
from companion.menus.page import Entry
from companion.scene.menu import Menu
from companion.state.commands import ApplyRepair, Command, Open, Play
from companion.state.table_state import TableState


def call_out(match: Match) -> Doubt:
    burst = _burst(match)
    if len(burst.tapped) * 2 < burst.expected:
        advice = Text("If a stray card was counted, choose Mend.")
    else:
        advice = Text("Was a tap missed? Tap that card.")
    counted = Text(
        "Counted: {cards}.", cards=all_of(card.face for card in burst.tapped)
    )
    headline = Plural("{count} card short!", "{count} cards short!", burst.lacking)
    return Doubt(headline, sentences(_shortfall(match), counted, advice))


def question_late_card(table: TableState, card: Card, origin: Origin) -> Doubt:
    match = table.match
    named, awaited = mention(match.setup.game, card), match.prompt().player
    answers: dict[Action, Callable[[], Command]]
    answers = {Control.CONFIRM: lambda: Play(card, origin)}
    if awaited is None:
        headline = Text("{card}, in this trick?", card=card.face)
        question = Text(
            "Is {card} one of its cards? Confirm if so. If not, tap the missed card.",
            card=named,
        )
    else:
        answers |= _owners(table, card)
        headline = Text("{player}'s {card}?", player=Name(awaited), card=card.face)
        question = Text(
            "Is {card} {player}'s, in this trick? Confirm if so. If not, tap the "
            "missed card, then its player's name card or Pass.",
            card=named,
            player=Name(awaited),
        )
    asked = sentences(_shortfall(match), question)
    return Doubt(headline, asked, answers, repeated=Input(card, origin))


def _owners(table: TableState, card: Card) -> dict[Action, Callable[[], Command]]:
    """Each name card, and Pass for a table that has none."""
    owners: dict[Action, Callable[[], Command]]
    owners = {
        Player(name): partial(_put_in, table, name, card) for name in table.match.seated
    }
    entries = [Entry(caption(name), does, name) for name, does in owners.items()]
    whose = Open(Choose(Menu(MEND, Text("Whose is it?")), entries))
    return {Control.PASS: lambda: whose, **owners}


def ask_for_missed_card(table: TableState, player: str) -> Doubt:
    """The name came first, of a player who was given the next player's card."""

    def on_card(card: Card) -> Command | None:
        is_known = table.match.setup.game.has_card(card)
        return _put_in(table, player, card) if is_known else None

    question = Text("If {player}'s tap was missed, tap that card.", player=Name(player))
    headline = Text("{player}'s card?", player=Name(player))
    return Doubt(
        headline, sentences(_shortfall(table.match), question), on_card=on_card
    )


def _put_in(table: TableState, player: str, card: Card) -> Command:
    """With no preview, since no card of the trick has been placed yet."""
    match = table.match
    match.play(Input(card))  # a card that cannot be played is refused as ever
    if player == match.prompt().player:
        return Play(card)
    draft = Repair.of(table.playing.timeline.history)
    place = next(suspects.places_for(draft, match.round_number, card, player), None)
    if place and place.turn > match.round.turns_done:
        outcome = place.repair.replay()
        if isinstance(outcome, Ready):
            return ApplyRepair(outcome.rewrite, is_a_move=True)
    raise Refused(Text("That does not fit. Choose Again, and tap the trick anew."))


def _shortfall(match: Match) -> Words:
    return Plural(
        "{turn} is {count} card short.",
        "{turn} is {count} cards short.",
        _burst(match).lacking,
        turn=match.setup.game.turn_label(match.round.turns_done + 1),
    )


def _burst(match: Match) -> Burst:
    burst = match.prompt().burst
    assert burst, "only a burst can be overdue"
    return burst
