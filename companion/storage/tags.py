"""Which tag is which card."""

from collections import Counter
from collections.abc import Callable, Iterable

from companion.games.decks import CONTROLS, DECKS, Deck, Tag, is_control
from companion.storage.database import Database
from companion.storage.formats.rows import TagRow, digest
from companion.storage.listed_uids import with_unknown_end


class Tags:
    """The enrolled tags. They are read and checked again only when one has changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._digest: int | None = None
        self._tags: list[Tag] = []

    def everything(self) -> list[Tag]:
        """In the order of enrolment."""
        if self._database.manifest().tags_digest != self._digest:
            rows = sorted(self._database.tags(), key=lambda row: row.place)
            self._tags = [tag for row in rows if (tag := _known_tag(row))]
            self._digest = digest(rows)
        return list(self._tags)

    def with_uid(self, uid: str) -> list[Tag]:
        """The latest enrolled first. A whole UID wins over one with an unknown end."""
        tags, in_part = self.everything()[::-1], with_unknown_end(uid)
        exact = [tag for tag in tags if tag.uid == uid]
        return exact or [tag for tag in tags if tag.uid in in_part]

    def of_deck(self, deck: Deck) -> list[Tag]:
        """In the deck's order, which does not betray the order of enrolment."""
        order = {word: place for place, word in enumerate({**deck.cards, **CONTROLS})}
        tags = [tag for tag in self.everything() if tag.deck == deck.name]
        return sorted(tags, key=lambda tag: order.get(tag.word, len(order)))

    def counts(self, deck: Deck) -> Counter[str]:
        """How many cards of each word are enrolled. Any deck may hold a control."""
        only_controls = deck.cards.keys() <= CONTROLS.keys()
        tags = self.everything() if only_controls else self.of_deck(deck)
        cards = [tag for tag in tags if tag.word in deck.cards]
        if deck.one_of_each:
            # A card with two tags does not make up for one with none.
            return Counter(dict.fromkeys((tag.word for tag in cards), 1))
        return Counter(tag.word for tag in cards if not tag.replacement)

    def assign(self, uid: str, tags: Iterable[Tag]) -> None:
        """Make `tags` all that this UID means."""
        self._exchange(lambda row: row.uid == uid, tags)

    def replace_deck(self, deck: Deck, tags: Iterable[Tag]) -> None:
        self._exchange(lambda row: row.deck == deck.name, tags)

    def _exchange(self, goes: Callable[[TagRow], bool], tags: Iterable[Tag]) -> None:
        with self._database.change() as change:
            before = {(row.uid, row.deck): row for row in self._database.tags()}
            changed = {
                key: row._replace(word=None) for key, row in before.items() if goes(row)
            }
            last_place = max((row.place for row in before.values()), default=0)
            for place, tag in enumerate(tags, start=last_place + 1):
                row = TagRow(tag.uid, tag.deck, tag.word, int(tag.replacement), place)
                changed[tag.uid, tag.deck] = row
            change.put(changed.values())
            after = (before | changed).values()
            change.manifest = change.manifest._replace(tags_digest=digest(after))


def _known_tag(row: TagRow) -> Tag | None:
    """A tag of a deck or a card that this version lacks stays stored, but unused."""
    if row.word is None or row.deck not in DECKS:
        return None
    if not is_control(row.word) and row.word not in DECKS[row.deck].cards:
        return None
    return Tag(row.deck, row.uid, row.word, bool(row.replacement))
