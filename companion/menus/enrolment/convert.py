"""The offer to convert a deck that another tool has listed. It names no card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from companion.engine.inputs import Input, OtherTag
from companion.games.decks import DECKS, Deck, Tag
from companion.language.text import Text
from companion.menus.page import BACK, Entry, Open, Page
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, ReplaceDeck, Say, Several
from companion.state.table_state import TableState
from companion.storage.listed_uids import Listing, with_unknown_end

CONVERT = Text("Convert the deck")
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
    decks: tuple[Deck, ...]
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
                names = sorted({tag.deck for tag in tapped})
                return cls(listing, tuple(DECKS[name] for name in names), tuple(tapped))
        return None

    def menu(self, table: TableState) -> Menu:
        how = Text("To convert the whole deck, you can also tap the card again.")
        headline = Text("This deck is listed another way")
        return Menu(CONVERT, headline, (_HOW_IT_IS_LISTED[self.listing], how))

    def entries(self, table: TableState) -> list[Entry]:
        only_this = Text("Convert only this card")
        return [
            Entry(CONVERT, lambda: self._convert_all(table)),
            Entry(only_this, lambda: self._convert_tapped(table)),
            BACK,
        ]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        offer = self.offered_for(table, given)
        if offer == self:
            return self._convert_all(table)
        return Several(Close(), Open(offer)) if offer else None

    def _convert_all(self, table: TableState) -> Command:
        return self._change(
            lambda deck: _converted(table.tags.of_deck(deck), self.listing)
        )

    def _convert_tapped(self, table: TableState) -> Command:
        """As new stickers, which stay right if the whole deck is converted later."""
        stickers = [
            replace(tag, uid=uid, replacement=True)
            for tag in self.tapped
            if (uid := _put_right(tag, self.listing))
        ]

        def with_stickers(deck: Deck) -> tuple[Tag, ...]:
            added = (tag for tag in stickers if tag.deck == deck.name)
            return (*table.tags.of_deck(deck), *added)

        return self._change(with_stickers)

    def _change(self, new_tags: Callable[[Deck], tuple[Tag, ...]]) -> Command:
        changes = [ReplaceDeck(deck, new_tags(deck)) for deck in self.decks]
        done = Text("Converted. Tap the card again to play it.")
        return Several(*changes, Close(), Say(done))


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
