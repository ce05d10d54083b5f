"""The single slips that would explain the real table, and fit all that was tapped."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import ROWS, Action, Card, Player
from companion.engine.labels import caption, mention
from companion.engine.repair import Asked, Ready, Repair
from companion.engine.taps import taps_of
from companion.games.nimmt.rules import NimmtRound
from companion.games.nimmt.slips.missed import Missed
from companion.language.text import Name, Plural, Text, Words
from companion.mending.inquiry import Inquiry, Reply
from companion.mending.preview import Preview

#: Whether a round, as it might have gone, agrees with the real cards.
Fits = Callable[[NimmtRound], bool]


@dataclass(frozen=True)
class Slip:
    """One thing that may have gone wrong, and the draft that puts it right."""

    what: Words
    repair: Repair


def explain(
    draft: Repair, number: int, on_the_table: Sequence[Card], fits: Fits
) -> Reply | None:
    """The way to the repair, or to all of them if several fit. None if none does."""
    by_game: dict[object, Slip] = {}
    for slip in _slips(draft, number, on_the_table):
        played = _as_repaired(slip.repair, number)
        if played and fits(played):
            by_game.setdefault(tuple(map(frozenset, played.tricks)), slip)
    replies = tuple(
        Reply(slip.what, partial(Preview(slip.what).of, slip.repair))
        for slip in by_game.values()
    )
    match replies:
        case []:
            return None
        case [only]:
            return Reply(Text("Mend it: {slip}", slip=only.label), only.then)
        case _:
            several = Plural(
                "{count} slip would fit", "{count} slips would fit", len(replies)
            )
            advice = Text("Choose only if you remember. If not, count the piles.")
            return Reply(
                several, partial(Inquiry, Text("Which was it?"), (advice,), replies)
            )


def _as_repaired(repair: Repair, number: int) -> NimmtRound | None:
    """None if the draft contradicts a tap, or leaves a trick half played."""
    outcome = repair.replay()
    if not isinstance(outcome, Ready):
        return None
    played = outcome.match.round_at(number)
    was = repair.original.match.round_at(number)
    if not isinstance(played, NimmtRound) or not isinstance(was, NimmtRound):
        return None
    if played.trick and len(played.trick) != len(was.trick):
        return None
    if played.is_deciding and not was.is_deciding:
        return None
    return played if _keeps_every_choice(repair, outcome) else None


def _keeps_every_choice(repair: Repair, outcome: Ready) -> bool:
    chosen = {tap.answers for tap in repair.taps if tap.answers}
    return chosen <= {tap.answers for tap in taps_of(outcome.history)}


def _slips(draft: Repair, number: int, on_the_table: Sequence[Card]) -> Iterator[Slip]:
    uncounted = [card for card in on_the_table if draft.tap_of(number, card) is None]
    if len(uncounted) == 1:
        yield from _missed(Missed(draft, number, uncounted[0]))
    elif not uncounted:
        yield from _other_rows(draft, number)
        yield from _other_owners(draft, number)
        yield from _strays(draft, number, on_the_table)


def _missed(missed: Missed) -> Iterator[Slip]:
    game = missed.draft.game
    for player in missed.draft.original.match.seated:
        for place in list(missed.places(player)) or missed.places(None):
            what = Text(
                "{turn}: {player} played {card}.",
                turn=game.turn_label(place.trick),
                player=Name(player),
                card=mention(game, missed.card),
            )
            yield from (Slip(what, repair) for repair in _with_any_row(place.repair))


def _with_any_row(repair: Repair) -> list[Repair]:
    """While a trick was short, the row that its lowest card took could not count."""
    outcome = repair.replay()
    if isinstance(outcome, Asked):
        return [repair.answer(outcome.asking, row) for row in ROWS]
    return [repair]


def _other_rows(draft: Repair, number: int) -> Iterator[Slip]:
    steps = list(draft.original.steps)
    for index, tap in reversed(list(enumerate(draft.taps))):
        if tap.round != number or not tap.answers or tap.step is None:
            continue
        card = mention(draft.game, tap.answers.question.about)
        for choice in steps[tap.step].before.prompt().choices:
            other = choice.action
            if (
                isinstance(other, tap.answers.question.wants)
                and other != tap.move.action
            ):
                yield Slip(_chosen_for(other, card), draft.change(index, other))


def _chosen_for(answer: Action, card: Words) -> Words:
    if isinstance(answer, Player):
        return Text("{player} played {card}.", player=Name(answer.name), card=card)
    return Text("{row} was chosen for {card}.", row=caption(answer), card=card)


def _other_owners(draft: Repair, number: int) -> Iterator[Slip]:
    """Whose a card was matters only if it took a row."""
    played = draft.original.match.round_at(number)
    if not isinstance(played, NimmtRound):
        return
    for play in reversed(played.plays()):
        card = Card(str(play.card))
        index = draft.tap_of(number, card)
        if not play.taken or index is None:
            continue
        for other in played.players:
            if other == play.player:
                continue
            with suppress(Refused):
                what = _chosen_for(Player(other), mention(draft.game, card))
                yield Slip(what, draft.give(index, other))


def _strays(draft: Repair, number: int, on_the_table: Sequence[Card]) -> Iterator[Slip]:
    for index in draft.cards_in(number):
        card = draft.taps[index].move.action
        if card not in on_the_table:
            what = Text("Nobody played {card}.", card=mention(draft.game, card))
            yield Slip(what, draft.remove(index))
