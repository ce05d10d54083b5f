"""From an edited draft to its preview, by way of whatever no longer fits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.engine.game import Game
from companion.engine.inputs import ROWS, Action, Card, Counts, Player
from companion.engine.labels import caption, mention
from companion.engine.repair import Asked, Ready, Repair, Snag
from companion.engine.taps import Tap
from companion.language.text import Text, Words
from companion.mending.changes import changed_owners, changed_scores, real_moves
from companion.mending.inquiry import (
    MEND,
    Inquiry,
    Mended,
    NumbersWanted,
    Reply,
    Sequel,
)


@dataclass(frozen=True)
class Preview:
    """How a draft is put to the table. Each inquiry holds its own draft."""

    #: What the edit is, in a sentence, where the companion thought of it.
    proposal: Words | None = None
    otherwise: tuple[Reply, ...] = ()

    def of(self, draft: Repair) -> Inquiry:
        """Replay the draft, and ask whatever comes next."""
        match draft.replay():
            case Snag() as snag:
                return self._snag(draft, snag)
            case Asked() as asked:
                return self._open_choice(draft, asked)
            case Ready() as ready:
                return self._changes(draft, ready)

    def edits(self, draft: Repair, index: int) -> tuple[Reply, ...]:
        def change(action: Action) -> Sequel:
            return self.of(draft.change(index, action))

        def insert(action: Action) -> Sequel:
            return self.of(draft.insert(index, action))

        missed = partial(
            _ask_for_tap, Text("The missed card?"), _calls(draft.game), insert
        )
        return (
            Reply(Text("Change it"), partial(_ask_for_other, draft, index, change)),
            Reply(Text("Remove it"), lambda: self.of(draft.remove(index))),
            Reply(Text("Insert a missed tap before it"), missed),
        )

    def _snag(self, draft: Repair, snag: Snag) -> Inquiry:
        tap = draft.taps[snag.index]
        what = Text(
            "In round {round}, this no longer fits: {tap}.",
            round=tap.round,
            tap=tap_label(draft.game, tap),
        )
        drop = Reply(
            Text("Drop it and every later tap"), lambda: self.of(draft.cut(snag.index))
        )
        replies = (*self.edits(draft, snag.index), drop)
        return Inquiry(Text("One more thing"), (what, snag.reason), replies)

    def _open_choice(self, draft: Repair, asked: Asked) -> Inquiry:
        def answer(action: Action) -> Sequel:
            return self.of(draft.answer(asked.asking, action))

        prompt = asked.view.prompt
        choices = [
            Reply(caption(choice.action), partial(answer, choice.action), choice.action)
            for choice in prompt.choices
        ]
        title = Text("Mend: what was chosen here?")
        return Inquiry("", (prompt.ask,), tuple(choices), title, view=asked.view)

    def _changes(self, draft: Repair, ready: Ready) -> Inquiry:
        old, new = draft.original, ready.history
        moves, scores = real_moves(old, new), changed_scores(old.match, new.match)
        if self.proposal is None:
            outcome = (scores, *changed_owners(old, new))
        else:
            outcome = (self.proposal, scores)
        accept = Reply(Text("Yes, mend it"), partial(Mended, ready.rewrite, moves))
        replies = (accept, *self.otherwise)
        return Inquiry("", (*outcome, *moves), replies, Text("This will change"))


def preview(draft: Repair) -> Inquiry:
    return Preview().of(draft)


def tap_label(game: Game, tap: Tap) -> Words:
    label = mention(game, tap.shown)
    if tap.answers and isinstance(tap.shown, Card):
        return Text("the row with {card}", card=label)
    return label


def _ask_for_other(
    draft: Repair, index: int, then: Callable[[Action], Sequel]
) -> Sequel:
    tap = draft.taps[index]
    if isinstance(tap.move.action, Counts) and tap.step is not None:
        players = draft.original.steps[tap.step].before.players_for(tap.move.action)
        return NumbersWanted(MEND, players, tap.move.action, then)
    calls = ROWS if tap.answers else _calls(draft.game)
    return _ask_for_tap(Text("The right card?"), calls, then)


def _calls(game: Game) -> tuple[Action, ...]:
    """Not the rows: a repair asks for one wherever it is needed."""
    return tuple(call for call in (*game.calls, *game.declarations) if call not in ROWS)


def _ask_for_tap(
    question: Words, calls: tuple[Action, ...], then: Callable[[Action], Sequel]
) -> Inquiry:
    return Inquiry(
        question,
        (Text("Tap the card, or choose."),),
        tuple(Reply(caption(call), partial(then, call), call) for call in calls),
        on_card=lambda card: then(card.action),
        on_name=lambda name: then(Player(name)),
    )
