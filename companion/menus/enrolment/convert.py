"""The offer to convert a deck that another tool has listed. It names no card."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Self

from companion.engine.inputs import Input, OtherTag
from companion.games.decks import DECKS, Tag
from companion.language.text import Text
from companion.menus.page import BACK, Entry, Open, Page
from companion.scene.menu import Menu
from companion.state.commands import (
    AssignTag,
    Close,
    Command,
    ReplaceDeck,
    Say,
    Several,
)
from companion.state.table_state import TableState
from companion.storage.listed_uids import Listing, with_unknown_end

CONVERT = Text("Convert the deck")
CONVERTED = Text("Converted. Tap the card again to play it.")
_HOW_IT_IS_LISTED = {
    Listing.REVERSED: Text("The deck holds this tag with its bytes reversed."),
    Listing.WITH_CHECK_BYTE: Text("The deck holds this tag with a check byte added."),
    Listing.FIRST_PART: Text("The deck holds only the first part of this tag's UID."),
    Listing.DECIMAL: Text("The deck holds this tag as a decimal number."),
}


@dataclass(frozen=True)
class ConvertDeck(Page):
    """The same tag again says yes, since the control cards may be listed alike."""

    listing: Listing
    #: How the decks list the tag that was tapped.
    tapped: tuple[Tag, ...]

    @classmethod
    def offered_for(cls, table: TableState, given: Input) -> Self | None:
        """For an unknown tag that a deck holds in another way."""
        uid = given.origin.uid
        if uid is None or given.action != OtherTag(None):
            return None
        meant, tags = {uid, *with_unknown_end(uid)}, table.tags.everything()
        for listing in Listing:
            if tapped := [tag for tag in tags if _put_right(tag, listing) in meant]:
                return cls(listing, tuple(tapped))
        return None

    def menu(self, table: TableState) -> Menu:
        how = Text("To convert the whole deck, you can also tap the card again.")
        headline = Text("This deck is listed another way")
        return Menu(CONVERT, headline, (_HOW_IT_IS_LISTED[self.listing], how))

    def entries(self, table: TableState) -> list[Entry]:
        only_this = Text("Convert only this card")
        return [
            Entry(CONVERT, lambda: self._convert_all(table)),
            Entry(only_this, self._convert_tapped),
            BACK,
        ]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        offer = self.offered_for(table, given)
        if offer == self:
            return self._convert_all(table)
        return Several(Close(), Open(offer)) if offer else None

    def _convert_all(self, table: TableState) -> Command:
        decks = [DECKS[name] for name in sorted({tag.deck for tag in self.tapped})]
        changes = [
            ReplaceDeck(deck, _converted(table.tags.of_deck(deck), self.listing))
            for deck in decks
        ]
        return Several(*changes, Close(), Say(CONVERTED))

    def _convert_tapped(self) -> Command:
        """As new stickers, which stay right if the whole deck is converted later."""
        stickers = defaultdict[str, list[Tag]](list)
        for tag in self.tapped:
            if uid := _put_right(tag, self.listing):
                stickers[uid].append(replace(tag, uid=uid, replacement=True))
        changes = [AssignTag(uid, tuple(tags)) for uid, tags in stickers.items()]
        return Several(*changes, Close(), Say(CONVERTED))


def _put_right(tag: Tag, listing: Listing) -> str | None:
    """A card's new sticker was tapped here, so it is right as it is."""
    return None if tag.replacement else listing.put_right(tag.uid)


def _converted(tags: list[Tag], listing: Listing) -> tuple[Tag, ...]:
    """A tag stays as it is where its new UID is taken, so that none is lost."""
    taken, converted = {tag.uid for tag in tags}, []
    for tag in tags:
        uid = _put_right(tag, listing)
        if uid is None or uid in taken:
            uid = tag.uid
        taken.add(uid)
        converted.append(replace(tag, uid=uid))
    return tuple(converted)
