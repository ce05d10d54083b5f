"""A judged play as the outputs show it: the rows, the hand, and what is said of it."""

from dataclasses import replace

from companion.engine.review import (
    Highlighting,
    ReviewedPlay,
    SketchedCard,
    SketchedLine,
)
from companion.games.nimmt.board import FULL_ROW, Rows, bull_heads
from companion.games.nimmt.review import reasons
from companion.games.nimmt.review.judging import JudgedPlay, Judgement
from companion.language.text import Name, Text, TextIn, Words


def shown(round_number: int, play: JudgedPlay) -> ReviewedPlay:
    occasion = play.occasion
    rows, row, card = occasion.for_card.rows, None, play.card
    if occasion.for_row and play.row_is_at_fault:
        rows, row = occasion.for_row.rows, play.row
        card = replace(card, is_mistake=False)  # one fault at a time
    heading = Text(
        "Round {round}, trick {trick}: {player} played the {card}",
        round=round_number,
        trick=occasion.trick,
        player=Name(play.player),
        card=play.card.chosen,
    )
    return ReviewedPlay(
        player=play.player,
        round=round_number,
        heading=heading,
        verdict=reasons.verdict(play),
        why=reasons.why(play),
        table=_rows(rows, row),
        hand=_hand(occasion.for_card.hand, card),
    )


def _rows(rows: Rows, choice: Judgement | None) -> tuple[SketchedLine, ...]:
    lines = []
    for number, row in enumerate(rows, start=1):
        highlighting = _highlighting(number, choice)
        note: Words = TextIn("a row", "full") if len(row) == FULL_ROW else ""
        if highlighting is not Highlighting.NONE:
            note = _caption(highlighting, TextIn("a row", "chosen"))
        cards = tuple(SketchedCard(card, bull_heads(card)) for card in row)
        label = Text("Row {row}", row=number)
        lines.append(SketchedLine(label, cards, note, highlighting))
    return tuple(lines)


def _hand(hand: tuple[int, ...], choice: Judgement) -> SketchedLine:
    cards = []
    for card in hand:
        highlighting = _highlighting(card, choice)
        caption = _caption(highlighting, TextIn("under a card", "played"))
        cards.append(SketchedCard(card, bull_heads(card), highlighting, caption))
    return SketchedLine(TextIn("a player's cards", "Hand"), tuple(cards))


def _highlighting(option: int, choice: Judgement | None) -> Highlighting:
    """No other choice is called better unless it clearly was."""
    if choice and option == choice.chosen:
        return Highlighting.CHOSEN
    if choice and option == choice.best and choice.is_mistake:
        return Highlighting.BEST
    return Highlighting.NONE


def _caption(highlighting: Highlighting, if_chosen: Words) -> Words:
    captions: dict[Highlighting, Words] = {
        Highlighting.CHOSEN: if_chosen,
        Highlighting.BEST: TextIn("under a card", "better"),
    }
    return captions.get(highlighting, "")
