"""Inchiki ha Nashi on the screen: the instruction, the backs, the reveal and the hands."""

from collections.abc import Sequence

from companion.engine.inputs import Control
from companion.engine.view import View
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.facts import Headline, Outcome, Revealed
from companion.games.inchiki.verdicts import ANT, Verdict, is_wrong
from companion.language.text import Name, Plural, Text, Words, sentences
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.lettering import ANT_SHAPE, letter

_MOODS = {
    Verdict.HONEST: "good",
    Verdict.WIN: "good",
    Verdict.ANT_SLIPPED: "sly",
    Verdict.BLUFF_SLIPPED: "sly",
    Verdict.WRONGLY_ACCUSED: "amber",
}
NARROWEST_CARD = 4


def where(view: View) -> Words:
    assert isinstance(view.board, InchikiBoard)
    return Text("{player}'s turn", player=Name(view.board.player))


def paint_table(canvas: Canvas, view: View) -> None:
    board = view.board
    assert isinstance(board, InchikiBoard)
    canvas = canvas.part(1, 0, canvas.width - 2, canvas.height - 1)
    reveal = board.reveal
    tall = max(6, min(canvas.height // 2, 20))
    wide = max(11, 2 * tall - 4)
    top = 0 if reveal else (canvas.height - tall) // 2
    _instruction(
        canvas.part(0, top, wide, tall),
        reveal.instruction if reveal else board.instruction,
    )
    played = canvas.part(wide + 2, top, height=tall)
    if reveal:
        played.write(
            0,
            0,
            played.look.shorten(
                played.look.text(Text("{player} played", player=Name(reveal.player))),
                played.width,
            ),
            "dim",
        )
        _turned_up(played.part(y=1), reveal)
        _verdict(canvas.part(y=tall + 1), reveal)
    elif board.face_down:
        played.write(0, 0, f"{board.face_down} face down", "dim")
        for place in _spread(played.part(y=1), board.face_down, narrowest=2):
            place.fill("back", "▒")
    else:
        played.part(0, 1, wide - 2).fill("faint", "·")


def paint_seats(canvas: Canvas, view: View) -> None:
    board = view.board
    assert isinstance(board, InchikiBoard)
    wide = min(canvas.width // len(board.hands), 5 * canvas.height)
    labels = canvas.look.labels(wide - 1)
    for index, (name, held) in enumerate(board.hands.items()):
        seat = canvas.part(index * wide + 1, 0, wide - 1)
        role = (
            "chosen" if name == view.prompt.player and not view.round_over else "strong"
        )
        seat.part(height=1).fill(role).align(0, labels[name], role)
        hand = seat.part(y=1, height=seat.height - 2).fill("button")
        if hand.height < 5:
            hand.align(
                0,
                hand.look.text(Plural("{count} card", "{count} cards", held)),
                "button",
            )
        else:
            letter(hand.part(height=hand.height - 1), str(held), "button", "28")
        hand.align(
            hand.height - 1,
            (" " * (2 * held < hand.width)).join("■" * min(held, hand.width)),
            "button",
        )
        job = {board.player: "plays", board.judge: "judges"}.get(name, "")
        seat.align(seat.height - 1, "" if view.round_over else job, "dim")


def _instruction(canvas: Canvas, number: int | None) -> None:
    canvas.write(0, 0, "Instruction", "dim")
    card = canvas.part(y=1)
    if number is None:
        card.fill("faint", "·")
    else:
        letter(card.fill("sky"), str(number), "sky", margin=1)


def _spread(canvas: Canvas, cards: int, narrowest: int) -> Sequence[Canvas]:
    """A place for each card: in one line if they fit, or else smaller, in several."""
    lines = -(-cards // max(1, canvas.width // narrowest))
    in_line = -(-cards // lines)
    wide, tall = (
        min(canvas.width // in_line, 2 * canvas.height),
        max(1, canvas.height // lines),
    )
    return [
        canvas.part(at % in_line * wide, at // in_line * tall, wide - 1, tall)
        for at in range(cards)
    ]


def _turned_up(canvas: Canvas, reveal: Revealed) -> None:
    for card, place in zip(
        reveal.cards, _spread(canvas, len(reveal.cards), NARROWEST_CARD), strict=True
    ):
        wrong = is_wrong(card, reveal.instruction)
        role = "bad" if wrong else "paper"
        place.fill(role)
        if place.height < 2:
            place.align(0, card if card == ANT or not wrong else f"{card} X", role)
            continue
        letter(
            place.part(height=place.height - 1),
            ANT_SHAPE if card == ANT else card,
            role,
            ANT_SHAPE,
            1,
        )
        caption = (
            "ANT"
            if card == ANT
            else "ok"
            if not wrong
            else "WRONG"
            if place.width > 4
            else "X"
        )
        place.align(place.height - 1, caption, role)


def _verdict(canvas: Canvas, reveal: Revealed) -> None:
    role = _MOODS.get(reveal.verdict, "bad")
    call = {
        Control.CHEAT: Text("{judge} called cheating.", judge=Name(reveal.judge)),
        Control.HONEST: Text("{judge} believed it.", judge=Name(reveal.judge)),
    }
    lines = canvas.wrap(
        sentences(call[reveal.call] if reveal.call else None, Outcome(reveal))
    )
    canvas.fill(role)
    below = len(lines) + (canvas.height > 9)
    letter(
        canvas.part(height=canvas.height - below),
        canvas.look.text(Headline(reveal.verdict)).upper(),
        role,
        margin=1,
    )
    for y, line in enumerate(lines, start=canvas.height - below):
        canvas.align(y, line, role)
