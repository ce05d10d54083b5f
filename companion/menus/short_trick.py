"""A trick that stays short: most likely a tap was missed, and the table went on."""

from collections.abc import Callable
from functools import partial

from companion.engine import suspects
from companion.engine.errors import Refused
from companion.engine.inputs import Action, Card, Control, Input, Player
from companion.engine.labels import mention
from companion.engine.match import Match
from companion.engine.repair import Ready, Repair
from companion.language.text import Name, Plural, Text, Words, sentences
from companion.menus.ask_for_tap import MEND
from companion.menus.commands import ApplyRepair, Command, Open, Play
from companion.menus.dialogs import Choose
from companion.menus.doubt import Doubt
from companion.menus.page import Entry
from companion.menus.situation import Situation
from companion.scene.menu import Menu


def call_out(match: Match) -> Words:
    burst = match.prompt().burst
    assert burst
    if burst.tapped * 2 < burst.expected:
        advice = Text("If a stray card was counted, choose Mend.")
    else:
        advice = Text("Was a tap missed? Tap that card.")
    return sentences(_shortfall(match), advice)


def question_late_card(table: Situation, move: Input) -> Doubt:
    match, card = table.match, move.action
    assert isinstance(card, Card)
    named, awaited = mention(match.setup.game, card), match.prompt().player
    answers: dict[Action, Callable[[], Command]]
    answers = {Control.CONFIRM: lambda: Play(card, move.origin)}
    if awaited is None:
        question = Text(
            "Is {card} one of them? Confirm if so. If not, tap the missed card.",
            card=named,
        )
        return Doubt(sentences(_shortfall(match), question), answers, repeated=move)
    owners = [
        Entry(Name(name), partial(_put_in, table, name, card), Player(name))
        for name in match.seated
    ]
    answers[Control.PASS] = lambda: Open(
        Choose(Menu(MEND, Text("Whose is it?")), owners)
    )
    answers |= {
        Player(name): partial(_put_in, table, name, card) for name in match.seated
    }
    question = Text(
        "Is {card} {player}'s, in this trick? Confirm if so. If not, tap the missed "
        "card, then its player's name card or Pass.",
        card=named,
        player=Name(awaited),
    )
    return Doubt(sentences(_shortfall(match), question), answers, repeated=move)


def ask_for_missed_card(table: Situation, player: str) -> Doubt:
    """The name came first, of a player who was given the next player's card."""

    def on_card(card: Card) -> Command | None:
        is_known = table.match.setup.game.has_card(card)
        return _put_in(table, player, card) if is_known else None

    question = Text("If {player}'s tap was missed, tap that card.", player=Name(player))
    return Doubt(sentences(_shortfall(table.match), question), on_card=on_card)


def _put_in(table: Situation, player: str, card: Card) -> Command:
    """With no preview, since no card of the trick has been placed yet."""
    match = table.match
    match.play(Input(card))  # a card that cannot be played is refused as ever
    if player == match.prompt().player:
        return Play(card)
    draft = Repair.of(table.playing.timeline.line)
    place = next(suspects.places_for(draft, match.round_number, card, player), None)
    if place and place.turn > match.round.turns_done:
        outcome = place.repair.replay()
        if isinstance(outcome, Ready):
            return ApplyRepair(outcome.rewrite, is_a_move=True)
    raise Refused(Text("That does not fit. Choose Again, and tap the trick anew."))


def _shortfall(match: Match) -> Words:
    burst = match.prompt().burst
    assert burst
    return Plural(
        "{turn} is {count} card short.",
        "{turn} is {count} cards short.",
        burst.expected - burst.tapped,
        turn=match.setup.game.turn_label(match.round.turns_done + 1),
    )
