"""The repair screens. Each holds a draft of its own, so going back a page takes back an edit."""

from collections.abc import Callable
from functools import partial

from companion.engine.contract import Refused
from companion.engine.match import Match
from companion.engine.repair import Asked, Mended, Repair, Snag, Tap
from companion.engine.words import split_words, tidy
from companion.menus.desk import Desk, Entry, Page
from companion.menus.simple import Choose, Notice
from companion.scene.scene import Menu


class TapList(Page):
    """One round's taps, the latest first."""

    def __init__(
        self, desk: Desk, draft: Repair, last_round: int | None = None
    ) -> None:
        super().__init__(desk)
        rounds = [
            tap.round
            for tap in draft.taps
            if last_round is None or tap.round <= last_round
        ]
        if not rounds:
            raise Refused("Nothing has been tapped yet, so there is nothing to mend.")
        self._draft, self._round = draft, rounds[-1]

    def menu(self) -> Menu:
        return Menu(
            f"Mend round {self._round}",
            lines=("Choose the wrong tap, or the one after a missed tap.",),
        )

    def entries(self) -> list[Entry]:
        draft = self._draft
        entries = [
            self.opens(self._label(tap), partial(_actions, draft=draft, index=index))
            for index, tap in reversed(list(enumerate(draft.taps)))
            if tap.round == self._round
        ]
        if draft.taps[0].round < self._round:
            entries.append(
                self.opens(
                    "The round before",
                    partial(TapList, draft=draft, last_round=self._round - 1),
                )
            )
        return [*entries, *super().entries()]

    def _label(self, tap: Tap) -> str:
        turn = (
            f"{self.desk.match.setup.game.turn_name} {tap.turn}".capitalize()
            if tap.turn
            else "Set-up"
        )
        return f"{turn}: {tap.label}" + (f" ({tap.player})" if tap.player else "")


class AskWord(Page):
    def __init__(
        self, desk: Desk, question: str, edit: Callable[[str], Repair]
    ) -> None:
        super().__init__(desk)
        self._question, self._edit = question, edit
        self._game = desk.match.setup.game

    def menu(self) -> Menu:
        lines = ("Tap the card, type it, or choose.",)
        return Menu(
            "Mend", self._question, lines, ask="The card", hidden=self._game.has_secrets
        )

    def entries(self) -> list[Entry]:
        return [
            *(Entry(call, partial(self._use, call), call) for call in self._game.calls),
            *super().entries(),
        ]

    def on_word(self, word: str) -> bool:
        if fits := word in self._game.cards or word.startswith("@") or "=" in word:
            self._use(word)
        return fits

    def on_text(self, line: str) -> bool:
        words = (
            [tidy(line)]
            if line.startswith(("@", "join", "leave"))
            else split_words(line)
        )
        if len(words) > 1:
            raise Refused(
                "One card at a time, please. You can mend another tap afterwards."
            )
        return bool(words) and self.on_word(words[0])

    def _use(self, word: str) -> None:
        _review(self.desk, self._edit(word))


def _edits(desk: Desk, draft: Repair, index: int) -> list[Entry]:
    def ask(question: str, edit: Callable[[int, str], Repair]) -> None:
        desk.open(AskWord(desk, question, partial(edit, index)))

    return [
        Entry("Change it", partial(ask, "The right card?", draft.change)),
        Entry("Remove it", lambda: _review(desk, draft.remove(index))),
        Entry(
            "Insert a missed tap before it",
            partial(ask, "The missed card?", draft.insert),
        ),
    ]


def _actions(desk: Desk, draft: Repair, index: int) -> Page:
    tap = draft.taps[index]

    def give(player: str) -> None:
        _review(desk, draft.give(index, player))

    others = [name for name in desk.match.view().scores if name != tap.player]
    owners = Choose(
        desk,
        Menu("Mend", "Whose is it?"),
        [Entry(name, partial(give, name)) for name in others],
    )
    giving = Entry("Give it to another player", lambda: desk.open(owners))
    return Choose(
        desk,
        Menu("Mend", lines=(f"The tap: {tap.label}",)),
        [*_edits(desk, draft, index), giving],
    )


def _review(desk: Desk, draft: Repair) -> None:
    """Replay the draft, and open whichever page comes next."""
    another = Entry("Mend another tap too", lambda: desk.open(TapList(desk, draft)))
    match draft.replay():
        case Snag(index, reason):
            tap = draft.taps[index]
            lines = (f"In round {tap.round}, this no longer fits: {tap.label}.", reason)
            drop = Entry(
                "Drop it and every later tap", lambda: _review(desk, draft.cut(index))
            )
            page = Choose(
                desk,
                Menu("Mend", "One more thing", lines),
                [*_edits(desk, draft, index), drop, another],
            )
        case Asked(question, view):

            def answer(word: str) -> None:
                _review(desk, draft.answer(question, word))

            entries = [
                Entry(choice.label, partial(answer, choice.word), choice.word)
                for choice in view.prompt.choices
            ]
            page = Choose(
                desk,
                Menu(
                    "Mend: what was chosen here?", lines=(view.prompt.text,), view=view
                ),
                entries,
            )
        case Mended() as mended:
            commit = Entry("Yes, mend it", partial(_commit, desk, mended))
            changes = (
                *_differences(desk.match, mended.match),
                *_real_moves(desk.match, mended.match),
            )
            page = Choose(
                desk, Menu("This will change", lines=changes), [commit, another]
            )
    desk.open(page)


def _commit(desk: Desk, mended: Mended) -> None:
    moves = _real_moves(desk.match, mended.match)
    desk.apply(mended.rewrite)
    desk.open(
        Notice(desk, Menu("Mended: now match the table", lines=tuple(moves)), "Done")
    )
    desk.say("Mended. Undo, in the game, takes the repair back.")


def _differences(old: Match, new: Match) -> list[str]:
    was, now = old.view(), new.view()
    changes = [
        f"{name} {was.scores.get(name, 0)} -> {total}"
        for name, total in now.scores.items()
        if total != was.scores.get(name, 0)
    ]
    scores = "Scores: " + ", ".join(changes) if changes else "The scores stay the same."
    return [scores, f"Next: {now.prompt.text}"]


def _real_moves(old: Match, new: Match) -> list[str]:
    was, now = old.view(), new.view()
    moves = old.setup.game.moves_between(was.board, now.board) or [
        "No card has to be moved."
    ]
    return (
        moves
        if was.round == now.round
        else [f"The table is now in round {now.round}.", *moves]
    )
