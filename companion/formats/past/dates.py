"""A column of dates, in English, German or Japanese."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any

from babel.dates import get_day_names, get_month_names
from dateutil import parser

from companion.engine.errors import BadInput
from companion.language.text import excerpt

_YEARS = range(1971, 2200)
_LONGEST = 60
#: A part that the text leaves out shows as a difference between these.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))
_JAPANESE = str.maketrans({"年": "-", "月": "-", "日": " "})
_WEEKDAY_IN_BRACKETS = re.compile(r"\(\D*\)")
_THREE_NUMBERS = re.compile(r"(?<![\d:])(\d{1,2})([./-]) ?\d{1,2}\2 ?(\d+)")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


def is_date(text: str) -> bool:
    return bool(_readings(text))


def read_dates(cells: Mapping[int, str], order: DateOrder | None) -> dict[int, float]:
    """From line to Unix time. One date that can be read only one way settles all."""
    readings = {line: _readings(cell, order) for line, cell in cells.items()}
    orders = {order} if order else set(DateOrder)
    for line, own in readings.items():
        orders &= own.keys()
        if not own and cells[line].isdecimal():
            raise BadInput(
                f"line {line}: {excerpt(cells[line])} is a number, not a date. In the "
                "spreadsheet, format that column as dates, and save it again."
            )
        if not orders:
            raise BadInput(
                f"line {line}: {excerpt(cells[line])} is not a date, or not written "
                "like those above. Write it as 2025-03-01."
            )
    times = {}
    for line, own in readings.items():
        first, *others = sorted({own[each] for each in orders})
        if others:
            raise BadInput(
                f"line {line}: {excerpt(cells[line])} could be {first:%Y-%m-%d} or "
                f"{others[0]:%Y-%m-%d}. Add --dates dmy, --dates mdy or --dates ymd."
            )
        times[line] = first.timestamp()
    return times


@lru_cache(maxsize=256)
def _readings(cell: str, given: DateOrder | None = None) -> dict[DateOrder, datetime]:
    """The date, in each order that it can have been written in."""
    plain = _WEEKDAY_IN_BRACKETS.sub("", unicodedata.normalize("NFKC", cell))
    text = plain.translate(_JAPANESE).strip()
    numbers = _THREE_NUMBERS.search(text)
    if not numbers:  # a whole year comes first, or the month has its name
        is_year_first = bool(re.match(r"\D*\d{4}", text))
        date = _parsed(text, day_first=not is_year_first, year_first=False)
        return dict.fromkeys(DateOrder, date) if date else {}
    readings = {}
    may_end_in_a_year = len(numbers[3]) > 1
    for order in DateOrder if may_end_in_a_year else [DateOrder.YEAR_FIRST]:
        date = _parsed(
            text, order is DateOrder.DAY_FIRST, order is DateOrder.YEAR_FIRST
        )
        # The library swaps the parts of an impossible date without a word.
        if date and int(numbers[1]) == _first_part(date, order):
            readings[order] = date
    if numbers[2] == "." and not given and DateOrder.DAY_FIRST in readings:
        return dict.fromkeys(DateOrder, readings[DateOrder.DAY_FIRST])  # German
    return readings


def _first_part(date: datetime, order: DateOrder) -> int:
    match order:
        case DateOrder.DAY_FIRST:
            return date.day
        case DateOrder.MONTH_FIRST:
            return date.month
        case DateOrder.YEAR_FIRST:
            return date.year % 100


def _parsed(text: str, day_first: bool, year_first: bool) -> datetime | None:
    # A spreadsheet's day number, such as 45717, would be read as 4-57-17.
    if len(text) > _LONGEST or (text.isdecimal() and len(text) != len("20250301")):
        return None
    try:
        one, other = (
            _parser().parse(
                text, default, ignoretz=True, dayfirst=day_first, yearfirst=year_first
            )
            for default in _DEFAULTS
        )
    except (ValueError, ArithmeticError):
        return None
    return one if one == other and one.year in _YEARS else None


@cache
def _parser() -> parser.parser:
    class WithGerman(parser.parserinfo):
        MONTHS = _names(get_month_names, parser.parserinfo.MONTHS, first=1)
        WEEKDAYS = _names(get_day_names, parser.parserinfo.WEEKDAYS, first=0)

    return parser.parser(WithGerman())


def _names(
    lookup: Callable[..., Mapping[int, str]],
    english: Sequence[tuple[str, ...]],
    first: int,
) -> list[Any]:
    german = [lookup(width, locale="de") for width in ("wide", "abbreviated")]
    return [
        (*names, *(each[number].rstrip(".") for each in german))
        for number, names in enumerate(english, start=first)
    ]
