"""Choosing the tap to mend from a list, and what can be done with one."""

from collections.abc import Callable
from functools import partial

from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.inputs import Input, Player
from companion.engine.repair import Repair
from companion.engine.taps import Tap
from companion.language.text import Name, Text, Words
from companion.mending.inquiry import Inquiry, Reply, Sequel
from companion.mending.preview import Preview, preview, tap_label

NOTHING_TAPPED = Text("Nothing has been tapped yet, so there is nothing to mend.")
NOT_COUNTED = Text("That card was not counted. Tap the one that was, or choose.")


def tap_list(
    draft: Repair, on_card: Callable[[Input], Sequel], up_to: int | None = None
) -> Inquiry:
    """One round's taps, the latest first: round `up_to`, or the last before it."""
    if not draft.taps:
        raise Refused(NOTHING_TAPPED)
    shown = max(tap.round for tap in draft.taps if up_to is None or tap.round <= up_to)
    replies = [
        Reply(in_list(draft.game, tap), partial(one_tap, draft, index))
        for index, tap in reversed(list(enumerate(draft.taps)))
        if tap.round == shown
    ]
    if draft.taps[0].round < shown:
        earlier = partial(tap_list, draft, on_card, shown - 1)
        replies.insert(0, Reply(Text("The round before"), earlier))

    def in_this_round(card: Input) -> Sequel:
        index = draft.tap_of(shown, card.action)
        if index is None or card.action in draft.game.secret_cards:
            return on_card(card)
        return one_tap(draft, index)

    how = Text("Tap the card, or choose the wrong tap or the one after a missed tap.")
    title = Text("Mend round {round}", round=shown)
    return Inquiry("", (how,), tuple(replies), title, on_card=in_this_round)


def one_tap(draft: Repair, index: int, otherwise: tuple[Reply, ...] = ()) -> Inquiry:
    """A name card gives the tap to that player, and another card replaces it."""
    tap = draft.taps[index]

    def give_to(player: str) -> Sequel:
        if player == tap.player:
            raise Refused(Text("It is {player}'s already.", player=Name(player)))
        return preview(draft.give(index, player))

    def change_to(card: Input) -> Sequel:
        if card.action == tap.shown and card.action not in draft.game.secret_cards:
            raise Refused(Text("That card is selected."), gently=True)
        return preview(draft.change(index, card.action))

    others = [name for name in draft.original.match.totals if name != tap.player]
    whose = partial(ask_whose, others, give_to)
    edits = (
        *Preview().edits(draft, index),
        Reply(Text("Give it to another player"), whose),
    )
    return Inquiry(
        in_list(draft.game, tap),
        (Text("Tap the name card of its player, or the right card, or choose."),),
        (*otherwise, *edits),
        Text("Mend round {round}", round=tap.round),
        on_card=change_to,
        on_name=give_to,
    )


def ask_whose(players: list[str], then: Callable[[str], Sequel]) -> Inquiry:
    replies = (Reply(Name(name), partial(then, name), Player(name)) for name in players)
    return Inquiry(Text("Whose is it?"), replies=tuple(replies))


def in_list(game: Game, tap: Tap) -> Words:
    turn = game.turn_label(tap.turn) if tap.turn else Text("Set-up")
    label = tap_label(game, tap)
    if tap.player is None:
        return Text("{turn}: {tap}", turn=turn, tap=label)
    return Text(
        "{turn}: {tap} ({player})", turn=turn, tap=label, player=Name(tap.player)
    )
