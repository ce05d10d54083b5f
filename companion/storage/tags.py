"""Which tag is which card."""

from collections import Counter
from collections.abc import Iterable

from companion.games.decks import CONTROLS, DECKS, Deck, Tag, is_control
from companion.storage.database import Damaged, Database

_SELECT = "SELECT deck, uid, word, replacement FROM tags"


class Tags:
    def __init__(self, database: Database) -> None:
        self._database = database

    def with_uid(self, uid: str) -> list[Tag]:
        return self._select("WHERE uid = ? ORDER BY rowid DESC", uid)

    def of_deck(self, deck: Deck) -> list[Tag]:
        """In the deck's order, which does not betray the order of enrolment."""
        order = {word: place for place, word in enumerate({**deck.cards, **CONTROLS})}
        return sorted(
            self._select("WHERE deck = ?", deck.name),
            key=lambda tag: order.get(tag.word, len(order)),
        )

    def everything(self) -> list[Tag]:
        return self._select("ORDER BY rowid")

    def counts(self, deck: Deck) -> Counter[str]:
        """How many cards of each word are enrolled. A control card counts whichever deck holds it."""
        tags = (
            self.everything()
            if deck.cards.keys() <= CONTROLS.keys()
            else self.of_deck(deck)
        )
        counts = Counter(
            tag.word for tag in tags if not tag.replacement and tag.word in deck.cards
        )
        if deck.one_of_each:
            counts |= Counter({tag.word for tag in tags if tag.word in deck.cards})
        return counts

    def assign(self, uid: str, tags: Iterable[Tag]) -> None:
        """Make `tags` all that this UID means."""
        self._exchange("uid", uid, tags)

    def replace_deck(self, deck: Deck, tags: Iterable[Tag]) -> None:
        self._exchange("deck", deck.name, tags)

    def _exchange(self, column: str, value: str, tags: Iterable[Tag]) -> None:
        with self._database.transaction() as connection:
            connection.execute(f"DELETE FROM tags WHERE {column} = ?", (value,))
            rows = [(tag.uid, tag.deck, tag.word, tag.replacement) for tag in tags]
            connection.executemany("INSERT INTO tags VALUES (?, ?, ?, ?)", rows)

    def _select(self, clause: str, *values: str) -> list[Tag]:
        rows = self._database.rows(f"{_SELECT} {clause}", values)
        if not all(_is_sound(*row[:3]) for row in rows):
            raise Damaged
        return [
            Tag(deck, uid, word, bool(replacement))
            for deck, uid, word, replacement in rows
        ]


def _is_sound(deck: str, uid: object, word: object) -> bool:
    if deck not in DECKS or not isinstance(uid, str) or not isinstance(word, str):
        return False
    return is_control(word) or word in DECKS[deck].cards
