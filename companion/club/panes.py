"""The two halves of the club's screen, as pages of lines that fit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size

from companion.club.poster import COLUMNS, Mood, RankedRow, Ranking, TableTile
from companion.language.language import Language
from companion.language.short_names import name_within

NARROWEST_CARD, WIDEST_CARD, NARROWEST_LINE = 26, 40, 44
_GAP = 2
_MOST_SEATS = 10
#: Or the leaders would be out of sight for minutes.
_MOST_PAGES_OF_A_LIST = 2
#: Terminals disagree on the width of joined emoji.
_OF_UNSURE_WIDTH = re.compile("[\u200d\ufe0f]")

Item = TypeVar("Item")


class Run(NamedTuple):
    text: str
    #: A class of the stylesheet.
    role: str = "plain"


Line = list[Run]
Page = list[Line]


def fitted(text: str, width: int) -> str:
    """Exactly that many cells wide."""
    text = _OF_UNSURE_WIDTH.sub("", text)
    if cell_len(text) > width > 0:
        text = set_cell_size(text, width - 1).rstrip() + "…"
    return set_cell_size(text, max(width, 0))


def _named(name: str, everyone: Iterable[str], width: int) -> str:
    return fitted(f" {name_within(width - 1, name, everyone)}", width)


def _seat_named(name: str, card: TableTile, width: int) -> str:
    return _named(name, (seat.name for seat in card.seats), width)


def table_pages(
    cards: Sequence[TableTile], width: int, height: int, language: Language
) -> list[Page]:
    """A card for each table if all fit on one page, and otherwise a line."""
    columns = max(1, min(len(cards), (width + _GAP) // (NARROWEST_CARD + _GAP)))
    rows, tables = _chunks(cards, columns), [card.name for card in cards]
    if sum(max(map(_card_height, row)) + 1 for row in rows) - 1 <= height:
        each = min(WIDEST_CARD, _column_width(width, columns))
        page: Page = []
        for row in rows:
            blocks = [_card(card, tables, each, language) for card in row]
            page += [*_side_by_side(blocks, each), []]
        return [page[:-1]]
    needed = -(-len(cards) // height)
    columns = max(1, min(needed, (width + _GAP) // (NARROWEST_LINE + _GAP)))
    each = _column_width(width, columns)
    name_width = min(max(cell_len(card.name) for card in cards) + 2, each // 3)
    lines = [_line(card, tables, name_width, each, language) for card in cards]
    return [
        _side_by_side(blocks, each)
        for blocks in _chunks(_chunks(lines, height), columns)
    ]


def standings_pages(
    sheets: Sequence[Ranking], width: int, height: int, language: Language
) -> list[Page]:
    """Short lists share a page, and a long one repeats its heading on each."""
    pages: list[Page] = []
    for sheet in sheets:
        for block in _sheet_blocks(sheet, width, height, language):
            if pages and len(pages[-1]) + 1 + len(block) <= height:
                pages[-1] += [[], *block]
            else:
                pages.append(block)
    return pages


def _card_height(card: TableTile) -> int:
    return 2 + bool(card.heading) + len(card.seats[:_MOST_SEATS])


def _card(
    card: TableTile, tables: Sequence[str], width: int, language: Language
) -> Page:
    is_stale = card.mood is Mood.OFFLINE
    lines = [[Run(_named(card.name, tables, width), card.mood)]]
    if card.heading:
        lines.append([Run(fitted(f" {language.say(card.heading)}", width), "dim")])
    for seat in card.seats[:_MOST_SEATS]:
        score = f" {seat.score} "
        text = _seat_named(seat.name, card, width - len(score)) + score
        role = "gold" if seat.leads else "plain"
        lines.append([Run(text, "dim" if is_stale else role)])
    return [*lines, [Run(fitted(f" {language.say(card.status)}", width), "dim")]]


def _line(
    card: TableTile,
    tables: Sequence[str],
    name_width: int,
    width: int,
    language: Language,
) -> Line:
    """The name, and then the game with its leader, or else what is the matter."""
    name, room = (
        Run(_named(card.name, tables, name_width), card.mood),
        width - name_width,
    )
    if card.mood is not Mood.PLAYING or not card.seats:
        role = "gold" if card.mood is Mood.FINISHED else "dim"
        return [name, Run(fitted(f" {language.say(card.status)}", room), role)]
    leader = card.seats[0]
    game = fitted(f" {language.say(card.heading)}", min(room * 2 // 3, 28))
    score = f" {leader.score}"
    lead = _seat_named(leader.name, card, room - cell_len(game) - len(score)) + score
    return [name, Run(game, "dim"), Run(lead if leader.leads else " " * cell_len(lead))]


def _sheet_blocks(
    sheet: Ranking, width: int, height: int, language: Language
) -> Iterator[Page]:
    player, *headings = map(language.say, COLUMNS)
    worded = {row: [language.say(each) for each in row.figures] for row in sheet.rows}
    columns = zip(headings, *worded.values(), strict=True)
    widths = [max(map(cell_len, column)) + 1 for column in columns]
    rank_width = len(str(sheet.rows[-1].rank)) + 1
    name_width = width - rank_width - sum(widths) - 1
    everyone = [player, *(row.name for row in sheet.rows)]

    def line(rank: str, name: str, figures: Sequence[str], role: str) -> Line:
        cells = (
            " " * (room - cell_len(cell)) + cell
            for cell, room in zip(figures, widths, strict=True)
        )
        left = rank.rjust(rank_width) + _named(name, everyone, name_width)
        return [Run(left + "".join(cells), role)]

    def row_line(row: RankedRow) -> Line:
        role = "gold" if row.rank == 1 else "plain"
        return line(str(row.rank), row.name, worded[row], role)

    title = [Run(fitted(f" {language.say(sheet.title)}", width), "title")]
    blocks = _chunks(sheet.rows, max(1, height - 3))[:_MOST_PAGES_OF_A_LIST]
    rest = language.say(sheet.beyond(sum(map(len, blocks))))
    for rows in blocks:
        block = [title, line("", player, headings, "dim"), *map(row_line, rows)]
        if rest and rows is blocks[-1]:
            block.append([Run(fitted(f" {rest}", width), "dim")])
        yield block


def _side_by_side(blocks: Sequence[Sequence[Line]], width: int) -> Page:
    blank, gap = [Run(" " * width)], Run(" " * _GAP)
    return [
        [run for part in parts for run in (*part, gap)][:-1]
        for parts in zip_longest(*blocks, fillvalue=blank)
    ]


def _column_width(width: int, columns: int) -> int:
    return (width + _GAP) // columns - _GAP


def _chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
