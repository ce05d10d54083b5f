"""What the table is told about a move that was stored, or questioned."""

from companion.engine.entries import Batch, Entry
from companion.engine.errors import Explained, Refused
from companion.engine.events import Redealt, Redone, TakenBack, Undone
from companion.engine.labels import mention
from companion.engine.timeline import Timeline
from companion.language.text import Plural, Text, Words, sentences
from companion.scene.scene import Answer, Outcome
from companion.state.table_state import TableState


def answer_to(entry: Entry, before: Timeline, after: Timeline) -> Answer:
    """A step back is put into words, since the view then tells of older events."""
    if isinstance(entry, Batch) and after.history.waiting:
        return Answer(Outcome.QUESTIONED, _what_waits(after), waits=True)
    said = _step_back(before, after)
    return Answer(Outcome.PLAYED) if said is None else Answer(Outcome.DONE, said)


def _what_waits(timeline: Timeline) -> Words:
    view = timeline.view()
    cards = Plural(
        "{count} card is waiting.", "{count} cards are waiting.", len(view.waiting)
    )
    return sentences(cards, view.prompt.ask)


def why_not(table: TableState, error: Explained, in_a_menu: bool) -> Words:
    """The rules add what they await, but know nothing of menus and mats."""
    if not isinstance(error, Refused) or not table.game:
        return error.words
    if error.awaited != table.match.prompt().ask:
        return error.words
    if in_a_menu:
        return error.reason
    view = table.game.timeline.view(bool(table.pads), table.without_pad)
    return sentences(error.reason, view.prompt.ask)


def _step_back(before: Timeline, after: Timeline) -> Words | None:
    game = before.match.setup.game
    match after.events:
        case [Undone()]:
            return Text("Undone: {tap}.", tap=mention(game, before.last_input()))
        case [Redone()]:
            return Text("Done again: {tap}.", tap=mention(game, after.last_input()))
        case [TakenBack(turn=turn)] if turn:
            return Text("{turn} is taken back.", turn=game.turn_label(turn))
        case [TakenBack() | Redealt() as event]:
            return event
        case _:
            return None
