"""From an edited draft to its preview, by way of whatever no longer fits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.engine.game import Game
from companion.engine.inputs import Action, Card, Input, Row
from companion.engine.labels import caption, mention
from companion.engine.repair import Asked, Ready, Repair, Snag
from companion.engine.taps import Tap
from companion.language.text import Text, Words
from companion.menus.dialogs import Choose, Notice
from companion.menus.mending.ask_for_tap import MEND, AskForTap
from companion.menus.mending.changes import changed_owners, changed_scores, real_moves
from companion.menus.page import Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import ApplyRepair, Command, Open, Play, Say, Several
from companion.state.table_state import TableState


@dataclass(frozen=True)
class Review:
    """How a draft is put to the table."""

    #: Opens the page on which one more tap of a draft is chosen.
    go_on: Callable[[Repair], Page]
    #: What the edit is, in a sentence, where the companion thought of it.
    proposal: Words | None = None
    alternatives: Sequence[Entry] = ()

    def of(self, draft: Repair) -> Command:
        """Replay the draft, and open whichever page comes next."""
        match draft.replay():
            case Snag() as snag:
                return Open(self._snag_page(draft, snag))
            case Asked() as asked:
                return Open(self._question_page(draft, asked))
            case Ready() as ready:
                return Open(self._preview_page(draft, ready))

    def edits(self, draft: Repair, index: int) -> list[Entry]:
        def change(action: Action) -> Command:
            return self.of(draft.change(index, action))

        def insert(action: Action) -> Command:
            return self.of(draft.insert(index, action))

        right = AskForTap(Text("The right card?"), draft.game, change)
        missed = AskForTap(Text("The missed card?"), draft.game, insert)
        return [
            Entry(Text("Change it"), Open(right)),
            Entry(Text("Remove it"), lambda: self.of(draft.remove(index))),
            Entry(Text("Insert a missed tap before it"), Open(missed)),
        ]

    def _snag_page(self, draft: Repair, snag: Snag) -> Page:
        tap = draft.taps[snag.index]
        what = Text(
            "In round {round}, this no longer fits: {tap}.",
            round=tap.round,
            tap=tap_label(draft.game, tap),
        )
        drop = Entry(
            Text("Drop it and every later tap"), lambda: self.of(draft.cut(snag.index))
        )
        menu = Menu(MEND, Text("One more thing"), (what, snag.reason))
        return Choose(menu, [*self.edits(draft, snag.index), drop, self._more(draft)])

    def _question_page(self, draft: Repair, asked: Asked) -> Page:
        def answer(action: Action) -> Command:
            return self.of(draft.answer(asked.asking, action))

        prompt = asked.view.prompt
        entries = [
            Entry(caption(choice.action), partial(answer, choice.action), choice.action)
            for choice in prompt.choices
        ]
        title = Text("Mend: what was chosen here?")
        menu = Menu(title, lines=(prompt.ask,), view=asked.view)
        return Choose(menu, [*entries, *self.alternatives])

    def _preview_page(self, draft: Repair, ready: Ready) -> Page:
        old, new = draft.original.match, ready.match
        moves = real_moves(old, new)
        up_next = Text("Next: {prompt}", prompt=new.prompt().ask)
        afterwards = Menu(Text("Mended: now match the table"), lines=(*moves, up_next))
        commit = Several(
            ApplyRepair(ready.rewrite),
            Open(Mended(afterwards, close=Text("Done"))),
            Say(Text("Mended. Undo, in the game, takes the repair back.")),
        )
        scores = changed_scores(old, new)
        if self.proposal is None:
            outcome = (scores, *changed_owners(draft.original, ready.history))
        else:
            outcome = (self.proposal, scores)
        lines = (*outcome, up_next, *moves)
        entries = [Entry(Text("Yes, mend it"), commit), self._more(draft)]
        menu = Menu(Text("This will change"), lines=lines)
        return Choose(menu, [*entries, *self.alternatives])

    def _more(self, draft: Repair) -> Entry:
        return Entry(Text("Mend another tap too"), lambda: Open(self.go_on(draft)))


class Mended(Notice):
    """The cards to move, and what is next. A row choice goes straight through."""

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        is_asked_for = isinstance(action, Row) and table.match.prompt().offers(action)
        return Play(action) if is_asked_for else None


def tap_label(game: Game, tap: Tap) -> Words:
    label = mention(game, tap.shown)
    if tap.answers and isinstance(tap.shown, Card):
        return Text("the row with {card}", card=label)
    return label
