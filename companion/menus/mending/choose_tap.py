"""Choosing the tap to mend: by its real card, or from a list.

Each page holds its own draft, so going back takes back an edit.
"""

from dataclasses import dataclass, replace
from functools import partial

from companion.engine import suspects
from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.inputs import Card, Input, Player
from companion.engine.names import find_name
from companion.engine.repair import Repair
from companion.engine.taps import Tap
from companion.language.text import Name, Text, Words
from companion.menus.dialogs import Choose
from companion.menus.mending.ask_for_tap import MEND, how_to_type_a_card
from companion.menus.mending.preview import Review, tap_label
from companion.menus.mending.uncounted import Uncounted
from companion.menus.page import BACK, Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import Command, Open, Say
from companion.state.table_state import TableState

NOTHING_TAPPED = Text("Nothing has been tapped yet, so there is nothing to mend.")


class Pointing(Page):
    """A page on which a real card selects its tap."""

    def point_at(self, table: TableState, card: Input) -> Command:
        raise NotImplementedError

    def on_input(self, table: TableState, given: Input) -> Command | None:
        is_a_card = table.match.setup.game.has_card(given.action)
        return self.point_at(table, given) if is_a_card else None


@dataclass(frozen=True)
class TapList(Pointing):
    """One round's taps, the latest first."""

    draft: Repair
    #: The round to show, or the last before it that has taps.
    up_to: int | None = None

    def check(self, table: TableState) -> None:
        if not self.draft.taps:
            raise Refused(NOTHING_TAPPED)

    def menu(self, table: TableState) -> Menu:
        how = Text(
            "Tap the card, or choose the wrong tap or the one after a missed tap."
        )
        title = Text("Mend round {round}", round=self._round())
        return Menu(title, lines=(how,), ask=how_to_type_a_card(self.draft.game))

    def entries(self, table: TableState) -> list[Entry]:
        draft, shown = self.draft, self._round()
        entries = [
            Entry(in_list(draft.game, tap), Open(OneTap(draft, index)))
            for index, tap in enumerate(draft.taps)
            if tap.round == shown
        ]
        entries.reverse()
        if draft.taps[0].round < shown:
            earlier = TapList(draft, up_to=shown - 1)
            entries.append(Entry(Text("The round before"), Open(earlier)))
        return [*entries, BACK]

    def point_at(self, table: TableState, card: Input) -> Command:
        latest = suspects.last_round_with_cards(self.draft)
        return select(table, self.draft, min(self._round(), latest), card)

    def _round(self) -> int:
        rounds = [tap.round for tap in self.draft.taps]
        return max(each for each in rounds if self.up_to is None or each <= self.up_to)


REVIEW = Review(go_on=TapList)


@dataclass(frozen=True)
class OneTap(Page):
    """A name card gives the tap to that player, and another card replaces it."""

    draft: Repair
    index: int

    def menu(self, table: TableState) -> Menu:
        tap = in_list(self.draft.game, self.draft.taps[self.index])
        how = Text("Tap the name card of its player, or the right card, or choose.")
        return Menu(MEND, tap, (how,), ask=how_to_type_a_card(self.draft.game))

    def entries(self, table: TableState) -> list[Entry]:
        owners = [
            Entry(Name(name), partial(self._give, name), Player(name))
            for name in self.draft.original.match.totals
            if name != self.draft.taps[self.index].player
        ]
        whose = Choose(Menu(MEND, Text("Whose is it?")), owners)
        giving = Entry(Text("Give it to another player"), Open(whose))
        return [*REVIEW.edits(self.draft, self.index), giving, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        tap, game = self.draft.taps[self.index], self.draft.game
        if isinstance(action, Player):
            name = find_name(action.name, list(table.match.totals))
            if name is None:
                raise Refused(
                    Text("{player} is not playing.", player=Name(action.name))
                )
            if name == tap.player:
                raise Refused(Text("It is {player}'s already.", player=Name(name)))
            return self._give(name)
        if not game.has_card(action):
            return None
        if action == tap.shown and action not in game.secret_cards:
            return Say(Text("That card is selected."))
        return REVIEW.of(self.draft.change(self.index, action))

    def _give(self, player: str) -> Command:
        return REVIEW.of(self.draft.give(self.index, player))


def select(table: TableState, draft: Repair, number: int, card: Input) -> Command:
    """Open the card's tap in that round, or offer a place if it was never counted."""
    assert isinstance(card.action, Card)
    if not draft.taps:
        raise Refused(NOTHING_TAPPED)
    if card.action in draft.game.secret_cards:
        return _select_secret(table, draft, number, card)
    index = suspects.tap_of(draft, number, card.action)
    if index is not None:
        return Open(OneTap(draft, index))
    if draft.game.has_secrets:
        raise Refused(
            Text("That card was not counted. Tap the one that was, or choose.")
        )
    return Uncounted(draft, number, card.action, REVIEW).opened()


def _select_secret(
    table: TableState, draft: Repair, number: int, card: Input
) -> Command:
    """Nothing that is said here depends on what the card shows."""
    if table.match.round.face_down:
        raise Refused(
            Text("Cards are face down. To add one, go back and tap it in the game.")
        )
    play = suspects.last_play(draft, number)
    if not play:
        raise Refused(Text("No play has been revealed in this round. Choose instead."))
    index = suspects.tap_of_tag(draft, play, card)
    if index is not None:
        return Open(OneTap(draft, index))
    last = draft.taps[play[0]]
    proposal = Text(
        "{turn}: that card joins {player}'s play.",
        turn=draft.game.turn_label(last.turn),
        player=Name(last.player or ""),
    )
    review = replace(REVIEW, proposal=proposal)
    return review.of(draft.insert(play[0] + 1, card.action))


def in_list(game: Game, tap: Tap) -> Words:
    turn = game.turn_label(tap.turn) if tap.turn else Text("Set-up")
    label = tap_label(game, tap)
    if tap.player is None:
        return Text("{turn}: {tap}", turn=turn, tap=label)
    return Text(
        "{turn}: {tap} ({player})", turn=turn, tap=label, player=Name(tap.player)
    )
