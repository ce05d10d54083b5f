"""The deck file: CSV with the columns `card` and `uid`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from companion.engine.errors import BadInput, Refused
from companion.engine.notation import tidy
from companion.formats.deck_rows import CARD, REPLACEMENT, UID, DeckRow, read_rows
from companion.formats.deck_uids import UidForm, plain_hex_lengths, read_uid
from companion.formats.spreadsheet import as_text, write_csv
from companion.formats.text import at_line
from companion.games.decks import Deck, Tag
from companion.language.text import excerpt

MOST_TAGS = 5000
_YES = {"yes", "y", "true", "1", "x", "ja", "j", "wahr", "はい", *"○◯〇✓✔☑"}
_NO = {"", "no", "n", "false", "0", "-", "nein", "falsch", "いいえ", "☐"}


@dataclass(frozen=True)
class DeckFile:
    """What a deck file holds."""

    tags: list[Tag]
    #: What the maker should know, though it did not stop the reading.
    warnings: list[str]


def read_deck(
    deck: Deck, lines: Sequence[str], form: UidForm = UidForm.HEX
) -> DeckFile:
    every_row = list(islice(read_rows(lines, form), MOST_TAGS + 1))
    if len(every_row) > MOST_TAGS:
        raise BadInput(
            f"The deck file has more than {MOST_TAGS:,} rows. "
            "Check that it is the right file."
        )
    rows = [row for row in every_row if not row.is_comment]
    if not rows:
        raise BadInput(
            "The deck file has no cards. "
            "Put one on each line below `card,uid`, with no # before it."
        )
    warnings = [
        f"line {row.line} begins with #, so its tag is left out."
        for row in every_row
        if row.is_comment
    ]
    if form is UidForm.HEX and all(row.uid.isdigit() for row in rows):
        warnings.append(
            "No UID holds a letter, but all were read as hex. "
            "If a USB reader typed them, import the file again with --uids decimal."
        )
    return DeckFile(_tags(deck, rows, form), warnings)


def write_deck(tags: Iterable[Tag]) -> str:
    tags = list(tags)
    header = [CARD, UID]
    if any(tag.replacement for tag in tags):
        header.append(REPLACEMENT)
    return write_csv([header, *(_cells(tag)[: len(header)] for tag in tags)])


def _tags(deck: Deck, rows: Sequence[DeckRow], form: UidForm) -> list[Tag]:
    hex_lengths = plain_hex_lengths(row.uid for row in rows)
    tags: dict[str, Tag] = {}
    first_lines: dict[str, int] = {}
    for row in rows:
        with at_line(row.line):
            word = deck.word_for(row.card)
            uid = read_uid(row.uid, form, hex_lengths)
            tag = Tag(deck.name, uid, word, _is_yes(row.replacement))
            first = tags.setdefault(uid, tag)
            first_line = first_lines.setdefault(uid, row.line)
            if first.word != word:
                raise Refused(
                    f"the tag {uid} is on two cards: {word} here, and {first.word} "
                    f"on line {first_line}. Remove the wrong line. If your tool has "
                    "cut two UIDs short, remove both, and enrol those cards by tapping."
                )
    return list(tags.values())


def _is_yes(cell: str) -> bool:
    answer = tidy(cell).removesuffix("\ufe0f")
    if answer not in _YES | _NO:
        raise Refused(
            f"{excerpt(cell)} under `{REPLACEMENT}` is neither yes nor no. "
            "Write yes, or leave it empty."
        )
    return answer in _YES


def _cells(tag: Tag) -> list[str]:
    """Written so that a spreadsheet neither computes nor rounds them."""
    card = tag.word if tag.word.isalnum() else as_text(tag.word)
    looks_like_a_number = re.fullmatch(r"[0-9]+(E[0-9]+)?", tag.uid)
    uid = f"0x{tag.uid}" if looks_like_a_number else tag.uid
    return [card, uid, "yes" if tag.replacement else ""]
