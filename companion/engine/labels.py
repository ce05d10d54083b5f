"""What people call an action: on its card, and inside a sentence."""

from dataclasses import dataclass

from companion.engine.game import Game
from companion.engine.inputs import (
    RESCORE,
    ROWS,
    TOTALS,
    Action,
    Call,
    Card,
    Control,
    Counts,
    Join,
    Leave,
    OtherTag,
    Player,
    Row,
)
from companion.engine.notation import spell
from companion.language.text import Name, Text, TextIn, Words


@dataclass(frozen=True)
class FaceDownCard:
    """Stands for a card that must not be named."""


@dataclass(frozen=True)
class WholeRepair:
    """Stands for all that one repair changed."""


@dataclass(frozen=True)
class TakingBack:
    """Stands for `again` or `redeal`, and all that it took back."""


Mentionable = Action | FaceDownCard | WholeRepair | TakingBack

#: Those that every game shares.
CONTROL_CARDS: dict[Action, Words] = {
    Control.CONFIRM: Text("Confirm"),
    Control.PASS: Text("Pass"),
    Control.UNDO: Text("Undo"),
    **{row: Text("Row {row}", row=row.number) for row in ROWS},
    Control.MENU: Text("Menu"),
    Control.NEW_GAME: Text("New game"),
    Control.REMATCH: Text("Rematch"),
    Control.REDO: Text("Redo"),
    Control.MEND: Text("Mend"),
    Control.SHUT_DOWN: Text("Shut down"),
    Control.AGAIN: TextIn("a card: take the trick or turn back", "Again"),
    Control.REDEAL: Text("Redeal"),
    Control.REPEAT: TextIn("a card: say it again", "Repeat"),
    Control.SCORES: TextIn("a card: say the scores", "Scores"),
    Control.ROWS: TextIn("a card: say what is on the table", "Rows"),
    Control.TURN: TextIn("a card: say whose turn it is", "Whose turn"),
}


def caption(action: Action) -> Words:
    """What its card or button says."""
    if isinstance(action, Call):
        return action.caption or action.value
    if isinstance(action, Player):
        return Name(action.name)
    if action is Control.FINISH:
        return Text("Finish")
    if action is Control.BACK:
        return Text("No")
    return CONTROL_CARDS.get(action) or spell(action)


def mention(game: Game, thing: Mentionable) -> Words:
    """As in "Undone: the 44"."""
    match thing:
        case FaceDownCard():
            return Text("a face-down card")
        case WholeRepair():
            return Text("the repair")
        case TakingBack():
            return Text("taking back those taps")
        case Card(face):
            return game.cards.get(face, face)
        case Row(number):
            return Text("row {row}", row=number)
        case Control() | Call() | OtherTag():
            return caption(thing)
        case Player(name):
            return Text("{player}'s name card", player=Name(name))
        case Counts():
            return _mention_counts(game, thing)
        case Join(name, seat) if seat:
            return Text("{player} joining at seat {seat}", player=Name(name), seat=seat)
        case Join(name):
            return Text("{player} joining", player=Name(name))
        case Leave(name):
            return Text("{player} leaving", player=Name(name))


def _mention_counts(game: Game, counts: Counts) -> Words:
    nouns = {**game.counts, TOTALS: Text("totals"), RESCORE: Text("totals")}
    return Text(
        "{what} {numbers}",
        what=nouns.get(counts.of, counts.of),
        numbers="/".join(map(str, counts.numbers)),
    )
