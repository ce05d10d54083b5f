"""Shows any inquiry as a page, and turns what follows from it into commands."""

from dataclasses import dataclass
from functools import partial

from companion.engine.computer_hands import TapHandAgain
from companion.engine.entries import Batch
from companion.engine.inputs import Call, Card, Control, Counts, Input, Player, Row
from companion.engine.notation import parse_line
from companion.engine.seats import known_name
from companion.language.text import Text, Words
from companion.mending.inquiry import (
    Inquiry,
    Mended,
    NumbersWanted,
    Reply,
    Sequel,
    Settled,
)
from companion.menus.entry.ask_card import ask_card
from companion.menus.mending.counts import EnterCounts
from companion.menus.page import BACK, Entry, Open, Page
from companion.scene.menu import Menu
from companion.state.commands import Append, CloseAll, Command, Play, Say, Several
from companion.state.table_state import TableState

MENDED = Text("Mended. Undo, in the game, takes the repair back.")


def follow(sequel: Sequel) -> Command:
    match sequel:
        case Inquiry(yields_to_play=True):
            return Several(CloseAll(), Open(InquiryAside(sequel)))
        case Inquiry():
            return Open(InquiryPage(sequel))
        case NumbersWanted(then=then):
            return Open(EnterCounts.of(sequel, lambda counts: follow(then(counts))))
        case Mended(rewrite, moves):
            return Several(Append(rewrite), *_telling_of(moves), Say(MENDED))
        case Settled(said):
            return Several(CloseAll(), Say(said))
        case Input(action, origin):
            return Play(action, origin)
        case Batch() | TapHandAgain():
            return Append(sequel)


@dataclass(frozen=True)
class InquiryPage(Page):
    """A card answers it whether it is tapped, typed, or entered with row cards."""

    inquiry: Inquiry

    def menu(self, table: TableState) -> Menu:
        inquiry = self.inquiry
        takes_secrets = bool(inquiry.on_card) and table.match.setup.game.has_secrets
        return Menu(
            inquiry.title,
            inquiry.headline,
            inquiry.lines,
            view=inquiry.view,
            ask=self._what_to_type(table),
            asks_for_secret=takes_secrets
            or (bool(inquiry.on_card) and table.uses_mats),
        )

    def entries(self, table: TableState) -> list[Entry]:
        entries = [
            Entry(reply.label, partial(_replied, reply), reply.card)
            for reply in self.inquiry.replies
        ]
        if self.inquiry.on_card:
            then = partial(self._entered, table)
            by_hand = partial(ask_card, table, self.inquiry.title, then)
            entries.append(Entry(Text("Enter the card by hand"), by_hand))
        return entries if self.yields_to_play else [*entries, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if self.inquiry.on_card and table.match.setup.game.has_card(action):
            return follow(_after_card(table, self.inquiry, given))
        if self.inquiry.on_name and isinstance(action, Player):
            player = known_name(action.name, tuple(table.match.totals))
            return follow(self.inquiry.on_name(player))
        if isinstance(action, Counts):
            return Play(action, given.origin)
        return None

    def on_text(self, table: TableState, line: str) -> Command | None:
        """Where a typed 1 can only be a card, and not the first item."""
        game, cards = table.match.setup.game, parse_line(line)
        is_unambiguous = game.has_secrets or not self.inquiry.replies
        if not (
            self.inquiry.on_card and is_unambiguous and all(map(game.has_card, cards))
        ):
            return None
        sequel: Sequel = self.inquiry
        for card in cards:
            if isinstance(sequel, Inquiry) and sequel.on_card:
                sequel = _after_card(table, sequel, Input(card))
        return follow(sequel)

    def _entered(self, table: TableState, card: Card) -> Command:
        return follow(_after_card(table, self.inquiry, Input(card)))

    def _what_to_type(self, table: TableState) -> Words | None:
        if not self.inquiry.on_card:
            return None
        if table.match.setup.game.has_secrets or not self.inquiry.replies:
            return Text("The card")
        return Text("The card: 45, or 03 for the 3")


class InquiryAside(InquiryPage):
    """Whatever the game is waiting for closes it, and counts."""

    yields_to_play = True

    def on_input(self, table: TableState, given: Input) -> Command | None:
        is_a_move = isinstance(given.action, Row | Call) or given.action is Control.PASS
        if is_a_move and table.match.prompt().offers(given.action):
            return Play(given.action, given.origin)
        return None


def _replied(reply: Reply) -> Command:
    return follow(reply.then())


def _after_card(table: TableState, inquiry: Inquiry, card: Input) -> Sequel:
    """The next player may not have seen the menu, and be playing face down."""
    assert inquiry.on_card
    take_it = partial(inquiry.on_card, card)
    if not (inquiry.shows_the_card and table.may_be_secret(card)):
        return take_it()
    return Inquiry(
        Text("May everyone see that card?"),
        replies=(
            Reply(Text("Yes: it is for the repair"), take_it),
            Reply(Text("No: it is being played"), lambda: card),
        ),
    )


def _telling_of(moves: tuple[Words, ...]) -> list[Command]:
    if not moves:
        return []
    done = Reply(Text("Done"), Settled)
    title = Text("Mended: now match the table")
    return [follow(Inquiry("", moves, (done,), title, yields_to_play=True))]
