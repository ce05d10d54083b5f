"""From the options to a fresh round of Inchiki ha Nashi."""

from collections.abc import Sequence

from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.games.inchiki import facts
from companion.games.inchiki.hands import Hands
from companion.games.inchiki.options import InchikiOptions
from companion.games.inchiki.rules import InchikiRound

DEALT = 4
#: Of the rounds before, so that a long game costs a computer no more a move.
TURNS_REMEMBERED = 200


def deal(
    players: tuple[str, ...],
    options: InchikiOptions,
    number: int,
    before: InchikiRound | None,
) -> InchikiRound:
    cards_in_box, needed = options.cards_in_box, DEALT * len(players)
    if cards_in_box < needed:
        raise Refused(facts.TooFewCards(len(players), needed, cards_in_box))
    earlier_turns = (*before.earlier_turns, *before.turns) if before else ()
    return InchikiRound(
        players=players,
        careful=options.careful,
        hands=Hands(cards_in_box, held=(DEALT,) * len(players)),
        seat=(number - 1) % len(players),
        verdicts=before.verdicts if before else Chain(),
        earlier_turns=earlier_turns[-TURNS_REMEMBERED:],
    )


def check_totals(totals: Sequence[int]) -> None:
    if sum(totals):
        raise Refused(facts.ImpossibleTotals())
