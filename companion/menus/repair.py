"""The repair screens. Each holds its own draft, so going back takes back an edit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.inputs import Action, Card, Counts, Join, Leave, Player, Row
from companion.engine.labels import caption, mention
from companion.engine.repair import Asked, Ready, Repair, Snag
from companion.engine.taps import Tap
from companion.engine.words import parse, parse_line, tidy
from companion.language.text import Name, Text, Words
from companion.menus.changes import changed_scores, real_moves
from companion.menus.commands import ApplyRepair, Command, Open, Say, Several
from companion.menus.dialogs import Choose, Notice
from companion.menus.page import BACK, Entry, Page
from companion.menus.situation import Situation
from companion.scene.menu import Menu

MEND = Text("Mend")


@dataclass(frozen=True)
class TapList(Page):
    """One round's taps, the latest first."""

    draft: Repair
    #: The round to show, or the last before it that has taps.
    up_to: int | None = None

    def check(self, table: Situation) -> None:
        if not self.draft.taps:
            raise Refused(
                Text("Nothing has been tapped yet, so there is nothing to mend.")
            )

    def menu(self, table: Situation) -> Menu:
        how = Text("Choose the wrong tap, or the one after a missed tap.")
        return Menu(Text("Mend round {round}", round=self._round()), lines=(how,))

    def entries(self, table: Situation) -> list[Entry]:
        draft, shown = self.draft, self._round()
        entries = [
            Entry(_in_list(draft.game, tap), partial(_open_tap, draft, index))
            for index, tap in enumerate(draft.taps)
            if tap.round == shown
        ]
        entries.reverse()
        if draft.taps[0].round < shown:
            earlier = TapList(draft, up_to=shown - 1)
            entries.append(Entry(Text("The round before"), Open(earlier)))
        return [*entries, BACK]

    def _round(self) -> int:
        rounds = [tap.round for tap in self.draft.taps]
        return max(each for each in rounds if self.up_to is None or each <= self.up_to)


@dataclass(frozen=True)
class AskForTap(Page):
    """Takes the card, or other input, that an edit needs."""

    question: Words
    game: Game
    edit: Callable[[Action], Repair]

    def menu(self, table: Situation) -> Menu:
        return Menu(
            MEND,
            self.question,
            (Text("Tap the card, type it, or choose."),),
            ask=Text("The card"),
            asks_for_secret=self.game.has_secrets,
        )

    def entries(self, table: Situation) -> list[Entry]:
        calls = [
            Entry(self._word(call), partial(self._use, call), call)
            for call in self.game.calls
        ]
        return [*calls, BACK]

    def on_action(self, table: Situation, action: Action) -> Command | None:
        is_a_move = isinstance(action, Player | Counts | Join | Leave)
        return self._use(action) if is_a_move or self.game.has_card(action) else None

    def on_text(self, table: Situation, line: str) -> Command | None:
        whole = parse(tidy(line))
        is_named = isinstance(whole, Player | Join | Leave)
        actions = [whole] if is_named else parse_line(line)
        if len(actions) > 1:
            raise Refused(
                Text("One card at a time, please. You can mend another tap afterwards.")
            )
        return self.on_action(table, actions[0]) if actions else None

    def _word(self, call: Action) -> Words:
        if isinstance(call, Row):
            return Text("row{row}", row=call.number)
        return mention(self.game, call)

    def _use(self, action: Action) -> Command:
        return review(self.edit(action))


def review(draft: Repair) -> Command:
    """Replay the draft, and open whichever page comes next."""
    match draft.replay():
        case Snag() as snag:
            return Open(_snag_page(draft, snag))
        case Asked() as asked:
            return Open(_question_page(draft, asked))
        case Ready() as ready:
            return Open(_preview_page(draft, ready))


def _label(game: Game, tap: Tap) -> Words:
    label = mention(game, tap.shown)
    if tap.answers and isinstance(tap.shown, Card):
        return Text("the row with {card}", card=label)
    return label


def _in_list(game: Game, tap: Tap) -> Words:
    turn = game.turn_label(tap.turn) if tap.turn else Text("Set-up")
    label = _label(game, tap)
    if tap.player is None:
        return Text("{turn}: {tap}", turn=turn, tap=label)
    return Text(
        "{turn}: {tap} ({player})", turn=turn, tap=label, player=Name(tap.player)
    )


def _edits(draft: Repair, index: int) -> list[Entry]:
    change = AskForTap(
        Text("The right card?"), draft.game, partial(draft.change, index)
    )
    insert = AskForTap(
        Text("The missed card?"), draft.game, partial(draft.insert, index)
    )
    return [
        Entry(Text("Change it"), Open(change)),
        Entry(Text("Remove it"), lambda: review(draft.remove(index))),
        Entry(Text("Insert a missed tap before it"), Open(insert)),
    ]


def _open_tap(draft: Repair, index: int) -> Command:
    def give(player: str) -> Command:
        return review(draft.give(index, player))

    tap = draft.taps[index]
    owners = [
        Entry(Name(name), partial(give, name))
        for name in draft.original.match.totals
        if name != tap.player
    ]
    whose = Choose(Menu(MEND, Text("Whose is it?")), owners)
    giving = Entry(Text("Give it to another player"), Open(whose))
    menu = Menu(MEND, lines=(Text("The tap: {tap}", tap=_label(draft.game, tap)),))
    return Open(Choose(menu, [*_edits(draft, index), giving]))


def _another_tap(draft: Repair) -> Entry:
    return Entry(Text("Mend another tap too"), Open(TapList(draft)))


def _snag_page(draft: Repair, snag: Snag) -> Page:
    tap = draft.taps[snag.index]
    what = Text(
        "In round {round}, this no longer fits: {tap}.",
        round=tap.round,
        tap=_label(draft.game, tap),
    )
    drop = Entry(
        Text("Drop it and every later tap"), lambda: review(draft.cut(snag.index))
    )
    menu = Menu(MEND, Text("One more thing"), (what, snag.reason))
    return Choose(menu, [*_edits(draft, snag.index), drop, _another_tap(draft)])


def _question_page(draft: Repair, asked: Asked) -> Page:
    def answer(action: Action) -> Command:
        return review(draft.answer(asked.asking, action))

    prompt = asked.view.prompt
    entries = [
        Entry(caption(choice.action), partial(answer, choice.action), choice.action)
        for choice in prompt.choices
    ]
    title = Text("Mend: what was chosen here?")
    return Choose(Menu(title, lines=(prompt.ask,), view=asked.view), entries)


def _preview_page(draft: Repair, ready: Ready) -> Page:
    old, new = draft.original.match, ready.match
    moves = real_moves(old, new)
    afterwards = Menu(Text("Mended: now match the table"), lines=moves)
    commit = Several(
        ApplyRepair(ready.rewrite),
        Open(Notice(afterwards, close=Text("Done"))),
        Say(Text("Mended. Undo, in the game, takes the repair back.")),
    )
    up_next = Text("Next: {prompt}", prompt=new.prompt().ask)
    lines = (changed_scores(old, new), up_next, *moves)
    return Choose(
        Menu(Text("This will change"), lines=lines),
        [Entry(Text("Yes, mend it"), commit), _another_tap(draft)],
    )
