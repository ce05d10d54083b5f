"""What lies on each seat pad, and what the game must do to match it."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from companion.engine.entries import Batch
from companion.engine.errors import Refused
from companion.engine.inputs import Card, Input, OtherTag, Player
from companion.engine.mats import Lay, Lift, to_lay
from companion.engine.move_history import Waiting
from companion.engine.pad_rules import OnPad
from companion.language.text import Name, Text, Words, all_of, sentences
from companion.scene.scene import ReaderState
from companion.state.commands import (
    Append,
    Ask,
    Command,
    Several,
    TurnUpIfAllLaid,
)
from companion.state.table_state import TableState
from companion.table.computer_seats import deals_on
from companion.table.meaning import Pages, command_for
from companion.table.seating import as_that_seats, is_lent, laying_ahead, meaning_for

KEPT_FROM_THE_MENU = Text(
    "A menu is open, and your card stays secret. To play it, leave the menu first. "
    "To show it to the menu, tap a control card on the same mat first."
)

Uid = str | None


@dataclass
class _Pad:
    #: Every tag on it, if it senses lifting.
    tags: set[Uid] = field(default_factory=set)
    #: Those that could be this seat's card for a trick.
    cards: dict[Uid, Input] = field(default_factory=dict)
    #: Those that a later card has replaced in this trick, if it cannot sense lifting.
    replaced: dict[Uid, Input] = field(default_factory=dict)
    #: Whether the game has yet to be brought in line with `cards`.
    has_changed: bool = False
    #: Whether the table has been told that it is crowded.
    was_questioned: bool = False


class SeatPads:
    """Turns arrivals and liftings into commands. What is confirmed is in the journal.

    A card that comes too early, or under a menu, waits here until its trick is open.
    """

    def __init__(self) -> None:
        #: Counts the cards that came and went, to tell whether the pads are still.
        self.movements = 0
        self._pads: defaultdict[str, _Pad] = defaultdict(_Pad)
        #: The pad on which someone is working the menus.
        self._steering: str | None = None

    def arrive(
        self, table: TableState, pages: Pages, reader: ReaderState, given: Input
    ) -> Command | None:
        """None if it gets no answer: it is ignored, or has to wait."""
        if reader.senses_lifting:
            self._pads[reader.name].tags.add(given.origin.uid)
        if not table.unfinished or isinstance(given.action, OtherTag):
            return command_for(table, pages, given)
        if not isinstance(given.action, Card):
            self._steering = reader.name
        if _goes_to_a_page(pages, given):
            return self._in_a_menu(table, pages, reader, given)
        if isinstance(given.action, Card) and table.hands.dealing(table.match):
            return command_for(table, pages, given) if deals_on(table, reader) else None
        if is_lent(table, reader):
            from_no_pad = replace(given.origin, reader=None)
            return command_for(table, pages, replace(given, origin=from_no_pad))
        match meaning_for(table, table.player_at(reader), given.action):
            case OnPad.COUNTS:
                return command_for(table, pages, given)
            case OnPad.THAT_SEATS:
                return as_that_seats(table, reader, given)
            case OnPad.IGNORED:
                return None
            case OnPad.FACE_DOWN if table.hands.holder(table.match, given):
                return command_for(table, pages, given)  # to be asked about
            case OnPad.FACE_DOWN:
                self._keep(table, reader, given)
                return self._step(table, reader)

    def leave(
        self, table: TableState, reader: ReaderState, uid: Uid, outlasted_by: Uid = None
    ) -> None:
        here = self._pads[reader.name]
        if not reader.senses_lifting:
            # The pad has heard the earlier card again, so the later one only passed.
            if uid in here.cards and outlasted_by in here.replaced:
                self._keep(table, reader, here.replaced[outlasted_by])
            return
        here.tags.discard(uid)
        if here.cards.pop(uid, None) or uid in _laid_on(table, reader):
            self.movements += 1
            for pad in self._pads.values():
                # A neighbour's card that this pad overheard goes back to them.
                pad.has_changed |= pad is here or uid in pad.cards

    def lose(self, table: TableState, reader: ReaderState) -> None:
        """A card that it overheard goes back to the neighbour."""
        for other in self._sharing(table, reader):
            self._pads[other.name].has_changed |= other.name != reader.name

    def find(
        self, table: TableState, reader: ReaderState, present: frozenset[str]
    ) -> None:
        """A pad works again. What is not on it now was lifted in the meantime."""
        pad = self._pads[reader.name]
        pad.tags = set(present)
        for uid in {*pad.cards, *_laid_on(table, reader)} - present:
            self.leave(table, reader, uid)

    def next_step(self, table: TableState, pages: Pages) -> Command | None:
        """Call it after every input, until it gives None."""
        self._forget_what_is_played(table)
        if pages:
            return None
        self._steering = None
        steps = (self._step(table, reader) for reader in table.pads)
        return next(filter(None, steps), None)

    def must_settle(self, table: TableState, pages: Pages) -> bool:
        """Whether `when_still` is due, once nothing has moved for a while."""
        if pages or not table.unfinished:
            return False
        if not to_lay(table.match):
            return bool(self._laid_ahead(table))
        if crowded := self._crowded(table):
            return not all(self._pads[reader.name].was_questioned for reader in crowded)
        all_heard = all(reader.state != "starting" for reader in table.pads)
        return all_heard and table.mats.are_full(table.match)

    def when_still(self, table: TableState) -> list[Command]:
        if ahead := self._laid_ahead(table):
            return [Append(Batch(waiting=(*table.history.waiting, *ahead)))]
        crowded = self._crowded(table)
        if not crowded:
            return [TurnUpIfAllLaid()]
        for reader in crowded:
            self._pads[reader.name].was_questioned = True
        players = [player for reader in crowded if (player := table.player_at(reader))]
        questions = dict.fromkeys(self.question_about(table, pad) for pad in crowded)
        lifts = [Append(Lift(name)) for name in players if table.mats.card_of(name)]
        return [*lifts, Ask(sentences(*questions))]

    def question_about(self, table: TableState, reader: ReaderState) -> Words | None:
        """For as long as a pad that was asked about stays crowded."""
        pad, player = self._pads[reader.name], table.player_at(reader)
        if not (player and pad.was_questioned and reader in self._crowded(table)):
            return None
        if sharing := self._sharing(table, reader):
            players = filter(None, map(table.player_at, sharing))
            return Text(
                "{players}, your pads hear the same card. Move your cards apart.",
                players=all_of(map(Name, players)),
            )
        return Text(
            "{player}, two cards lie on your mat. Take one back.", player=Name(player)
        )

    def face_down_uids(self) -> set[Uid]:
        return {uid for pad in self._pads.values() for uid in pad.cards}

    def still_holds(self, card: Input) -> bool:
        """Of a card that was laid on a pad that senses lifting."""
        return card.origin.uid in self._pads[card.origin.reader or ""].tags

    def _in_a_menu(
        self, table: TableState, pages: Pages, reader: ReaderState, card: Input
    ) -> Command:
        """A page may name a card, and the others do not wait for it to close."""
        meaning = meaning_for(table, table.player_at(reader), card.action)
        if meaning is not OnPad.FACE_DOWN or self._steering == reader.name:
            return command_for(table, pages, card)
        if reader.senses_lifting:
            self._keep(table, reader, card)
        raise Refused(KEPT_FROM_THE_MENU, gently=True)

    def _keep(self, table: TableState, reader: ReaderState, card: Input) -> None:
        pad, uid = self._pads[reader.name], card.origin.uid
        for other in table.pads:
            if not other.senses_lifting:
                self._pads[other.name].cards.pop(uid, None)
        if reader.senses_lifting:
            # The card that is laid may have been lying here since before a restart.
            laid = _laid_on(table, reader)
            pad.cards |= {each: laid[each] for each in pad.tags & laid.keys()}
        else:
            pad.replaced |= _laid_on(table, reader) | pad.cards
            pad.cards = {}
        pad.cards[uid] = card
        pad.has_changed = True
        self.movements += 1

    def _step(self, table: TableState, reader: ReaderState) -> Command | None:
        pad, player = self._pads[reader.name], table.player_at(reader)
        if not (pad.has_changed and player and player in to_lay(table.match)):
            return None
        if len(pad.cards) > 1:
            return None  # for a moment, a swap looks the same
        pad.has_changed = pad.was_questioned = False
        card, laid = next(iter(pad.cards.values()), None), _laid_on(table, reader)
        if card and card.origin.uid in laid:
            return None
        steps: list[Command] = []
        if laid and reader.senses_lifting:
            steps.append(Append(Lift(player)))
        if card:
            steps.append(Append(Lay(player, card, at_once=not table.senses_lifting)))
        return Several(*steps) if steps else None

    def _laid_ahead(self, table: TableState) -> list[Waiting]:
        """A whole trick that lies on the mats while the one before is still held up.

        It waits in the game, since its cards may be turned up and placed meanwhile.
        """
        cards = {table.player_at(pad): self._pads[pad.name].cards for pad in table.pads}
        trick: list[Waiting] = []
        for player in laying_ahead(table):
            if len(cards.get(player, ())) != 1:
                return []
            [card] = cards[player].values()
            trick += [Waiting(Input(Player(player))), Waiting(card, is_secret=True)]
        return trick

    def _crowded(self, table: TableState) -> list[ReaderState]:
        """The pads that hear two cards, or one that another pad hears too."""
        return [
            reader
            for reader in table.pads
            if reader.state == "ready"
            and (len(self._pads[reader.name].cards) > 1 or self._sharing(table, reader))
        ]

    def _sharing(self, table: TableState, reader: ReaderState) -> list[ReaderState]:
        """If it shares a card with other pads, all of them, in seat order."""
        cards = self._pads[reader.name].cards.keys()
        sharing = [
            other
            for other in table.pads
            if other.state == "ready" and cards & self._pads[other.name].cards.keys()
        ]
        return sharing if len(sharing) > 1 else []

    def _forget_what_is_played(self, table: TableState) -> None:
        """Or a card that stays on a mat would be laid anew in the next round."""
        for reader in table.readers:
            pad, player = self._pads[reader.name], table.player_at(reader)
            pad.cards = {
                uid: card
                for uid, card in pad.cards.items()
                if player and meaning_for(table, player, card.action) is OnPad.FACE_DOWN
            }
            if not pad.cards:
                pad.replaced.clear()


def _goes_to_a_page(pages: Pages, given: Input) -> bool:
    """A page that yields to play takes only control cards."""
    if isinstance(given.action, Card):
        return not all(opened.page.yields_to_play for opened in pages)
    return bool(pages)


def _laid_on(table: TableState, reader: ReaderState) -> dict[Uid, Input]:
    """The seat's card, if it was laid on this pad: one entry, or none."""
    player = table.player_at(reader)
    card = table.mats.card_of(player) if player else None
    return {card.origin.uid: card} if card and card.origin.reader == reader.name else {}
