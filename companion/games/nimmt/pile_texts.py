"""The sentences of a count of the piles."""

from collections.abc import Sequence

from companion.games.nimmt import facts
from companion.games.nimmt.board import Pile
from companion.language.text import (
    Name,
    Plural,
    Text,
    Words,
    all_of,
    brief,
    sentence,
    sentences,
)


def pile_lines(pile: Pile) -> list[Words]:
    counted = Plural(
        "{player}'s pile: {cards} ({count} bull head)",
        "{player}'s pile: {cards} ({count} bull heads)",
        pile.heads,
        player=Name(pile.player),
        cards=" ".join(map(str, pile.cards)) or "-",
    )
    return [counted, *differences(pile.extra, pile.missing)]


def differences(extra: Sequence[int], missing: Sequence[int]) -> list[Words]:
    """Where a pile is not what the tricks made it."""
    found: list[Words] = []
    if extra:
        found.append(Text("Not from the tricks: {cards}.", cards=all_of(extra)))
    if missing:
        found.append(Text("The tricks also gave: {cards}.", cards=all_of(missing)))
    return found


@sentence.register
def _event(event: facts.PilesEvent) -> Words:
    match event:
        case facts.PileOpened(player):
            return Text("{player}'s pile is open.", player=Name(player))
        case facts.CardCounted(player, card, taken_by=str(taker)):
            return Text(
                "The {card} joins {player}'s pile, but the tricks gave it to {taker}. "
                "To move it there, open that pile and tap it again.",
                card=card,
                player=Name(player),
                taker=Name(taker),
            )
        case facts.CardCounted(player, card, moved_from=str(before)):
            return Text(
                "The {card} moves from {before}'s pile to {player}'s.",
                card=card,
                before=Name(before),
                player=Name(player),
            )
        case facts.CardCounted():
            return Text(
                "The {card} joins {player}'s pile.",
                card=event.card,
                player=Name(event.player),
            )
        case facts.PilesEntered():
            return Text("The piles are the round's scores.")


@brief.register
def _event_in_brief(event: facts.PilesEvent) -> Words:
    if isinstance(event, facts.CardCounted) and event.differs:
        return Text("{card}, not from the tricks", card=event.card)
    return ""


@sentence.register
def _prompt(prompt: facts.PilesPrompt) -> Words:
    if isinstance(prompt, facts.NameAPile):
        return Text(
            "To count the piles, tap a name card, or Pass for {player}'s pile.",
            player=Name(prompt.first),
        )
    return sentences(
        Text("{player}, tap the cards you took.", player=Name(prompt.player)),
        *differences(prompt.extra, prompt.missing),
        Text("Mend looks for the slip.") if prompt.extra else None,
        Text("Pass opens the next pile, and Confirm scores them all."),
    )


@brief.register
def _prompt_in_brief(prompt: facts.PilesPrompt) -> Words:
    if isinstance(prompt, facts.NameAPile):
        return Text("Whose pile?")
    return Text(
        "{player}'s pile: {heads}", player=Name(prompt.player), heads=prompt.heads
    )
