"""Tells by its content what kind of file is to be imported, and reads it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from companion.engine.errors import BadInput
from companion.engine.game import Game
from companion.engine.timeline import Timeline
from companion.formats.past.bg_stats import read_bg_stats
from companion.formats.past.cells import read_rows
from companion.formats.past.dates import DateOrder
from companion.formats.past.haul import Haul
from companion.formats.past.own_csv import is_own_csv, read_own_csv
from companion.formats.past.score_sheet import read_sheet
from companion.formats.record import replay_record
from companion.games.registry import GAMES

_HEADING_OF_A_RECORD = re.compile(r"(?i)[\s\",;]*(game|players)\s*:")


@dataclass(frozen=True)
class SheetHints:
    """What a score sheet does not say of itself."""

    game: Game | None = None
    count_down: int | None = None
    dates: DateOrder | None = None


def read_past(lines: Sequence[str], hints: SheetHints) -> Timeline | Haul:
    first_line = next(filter(None, map(str.strip, lines)), None)
    if first_line is None:
        raise BadInput("It is empty. Check that it is the right file.")
    if first_line.startswith("{"):
        return read_bg_stats("\n".join(lines))
    if _is_a_record(lines, hints):
        return replay_record(lines)
    if is_own_csv(read_rows(lines)):
        return read_own_csv(list(read_rows(lines)), hints.dates)
    if hints.game is None:
        raise BadInput(
            f"If this is a score sheet, add --game {' or --game '.join(GAMES)}. "
            "If it is a record, start it with its `game:` and `players:` lines."
        )
    return read_sheet(list(read_rows(lines)), hints.game, hints.count_down, hints.dates)


def _is_a_record(lines: Sequence[str], hints: SheetHints) -> bool:
    """A sheet may have a title such as `Game: NAME`."""
    headings = set()
    for line in lines:
        if found := _HEADING_OF_A_RECORD.match(normalize("NFKC", line[:100])):
            headings.add(found[1].lower())
    return len(headings) > 1 or (bool(headings) and hints.game is None)
