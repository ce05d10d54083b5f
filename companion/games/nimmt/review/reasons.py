"""Why a play was good or bad, in one sentence about the rows as they lay."""

from enum import Enum, auto

from companion.games.nimmt.board import FULL_ROW, cost
from companion.games.nimmt.computer.position import Position
from companion.games.nimmt.placing import fitting_rows
from companion.games.nimmt.review.judging import JudgedPlay, Judgement
from companion.games.nimmt.texts import heads
from companion.language.text import Text, TextIn, Words, sentences

#: A row of at most so many bull heads is called cheap.
CHEAP = 3


class Prospect(Enum):
    """What a card was heading for."""

    NO_ROW = auto()
    FULL_ROW = auto()
    FILLING_ROW = auto()
    ROOM = auto()


def verdict(play: JudgedPlay) -> Words:
    if play.is_mistake:
        return TextIn("a play", "Mistake")
    if play.occasion.is_forced:
        return TextIn("a play", "Forced")
    if len(play.occasion.for_card.hand) == 1:
        return TextIn("a play", "Last card")
    if play.card.chosen == play.card.best:
        return TextIn("a play", "Best card")
    return TextIn("a play", "Fine")


def why(play: JudgedPlay) -> Words:
    occasion, card = play.occasion, play.card
    if play.row and occasion.for_row and play.row_is_at_fault:
        return sentences(_wrong_row(occasion.for_row, play.row), _price(play.row))
    if card.is_mistake:
        return sentences(_wrong_card(occasion.for_card, card), _price(card))
    if occasion.is_forced:
        return Text(
            "It took {heads}, but no card could have avoided a take.",
            heads=heads(play.taken),
        )
    took = Text("It took {heads}.", heads=heads(play.taken)) if play.taken else None
    return sentences(_praise(play), took)


def _price(mistake: Judgement) -> Words:
    return Text("On average that costs {heads}.", heads=heads(round(mistake.loss)))


def _praise(play: JudgedPlay) -> Words:
    card = play.card
    if len(play.occasion.for_card.hand) == 1:
        return Text("There was no other card to play.")
    if card.chosen != card.best:
        return Text("The {best} was not clearly better.", best=card.best)
    if card.lead:
        return Text(
            "Any other card would have cost about {heads} more.",
            heads=heads(round(card.lead)),
        )
    return Text("No card was better.")


def _wrong_card(position: Position, card: Judgement) -> Words:
    return Text(
        "{fault}, and {merit}.",
        fault=_fault(position, card.chosen),
        merit=_merit(position, card),
    )


def _fault(position: Position, card: int) -> Words:
    prospect, row = _prospect(position, card)
    match prospect:
        case Prospect.NO_ROW:
            return Text("The {card} fitted no row", card=card)
        case Prospect.FULL_ROW:
            return Text("Row {row} was full", row=row)
        case Prospect.FILLING_ROW:
            return Text("Row {row} could fill up before the {card}", row=row, card=card)
        case Prospect.ROOM:
            return Text("The {card} was worth keeping for later", card=card)


def _merit(position: Position, card: Judgement) -> Words:
    chosen, _ = _prospect(position, card.chosen)
    best, _ = _prospect(position, card.best)
    if best is Prospect.ROOM and chosen is not Prospect.ROOM:
        return Text("the {best} was safer", best=card.best)
    has_cheap_row = min(map(cost, position.rows)) <= CHEAP
    if best is Prospect.NO_ROW and chosen is not Prospect.NO_ROW and has_cheap_row:
        return Text("the {best} could take a cheap row", best=card.best)
    return Text("this was the moment to get rid of the {best}", best=card.best)


def _prospect(position: Position, card: int) -> tuple[Prospect, int]:
    """With the number of its row, or 0."""
    fitting = fitting_rows(position.rows, card, position.both_ends)
    if not fitting:
        return Prospect.NO_ROW, 0
    number = min(fitting, key=lambda each: len(position.rows[each - 1]))
    row = position.rows[number - 1]
    if len(row) == FULL_ROW:
        return Prospect.FULL_ROW, number
    if len(row) + _could_come_first(position, card, number) >= FULL_ROW:
        return Prospect.FILLING_ROW, number
    return Prospect.ROOM, number


def _could_come_first(position: Position, card: int, row: int) -> int:
    """How many of the others' cards could reach that row before this one."""
    if position.in_turn:
        return 0
    rivals = [
        other
        for other in position.unseen()
        if other < card
        and row in fitting_rows(position.rows, other, position.both_ends)
    ]
    return min(len(rivals), len(position.others))


def _wrong_row(position: Position, row: Judgement) -> Words:
    chosen, best = (cost(position.rows[each - 1]) for each in (row.chosen, row.best))
    is_a_take = not fitting_rows(
        position.rows, position.unplaced[0].card, position.both_ends
    )
    if is_a_take and best < chosen:
        return Text(
            "Row {row} cost {heads}, and row {best} only {fewer}.",
            row=row.chosen,
            heads=heads(chosen),
            best=row.best,
            fewer=best,
        )
    return Text(
        "Row {best} was a better choice for this hand than row {row}.",
        best=row.best,
        row=row.chosen,
    )
