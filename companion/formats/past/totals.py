"""Totals as people write them down."""

import re
import unicodedata
from collections.abc import Mapping

from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.language.text import Name, Text

#: Word processors and Japanese keyboards have minus signs of their own.
_MINUS = str.maketrans(dict.fromkeys("−–‐ー▲△", "-"))
#: A spreadsheet may show a whole number as 13.0 or 13,00.
_SCORE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?")


def read_score(text: str) -> int | None:
    plain = unicodedata.normalize("NFKC", text).translate(_MINUS)
    if found := _SCORE.fullmatch(plain.strip().removeprefix("'")):
        return int(found[1])
    return None


def true_totals(
    game: Game, written: Mapping[str, int], count_down: int | None
) -> dict[str, int]:
    """With `count_down`, what is written are the points left of that many."""
    if count_down is None:
        return _checked(game, written)
    if game.highest_wins:
        raise Refused(
            Text("{game} is not counted down. Leave out --count-down.", game=game.title)
        )
    for name, left in written.items():
        if left > count_down:
            raise Refused(
                Text(
                    "{player} has {left} points left, but began with {start}. "
                    "Check that total, and --count-down.",
                    player=Name(name),
                    left=left,
                    start=count_down,
                )
            )
    return {name: count_down - left for name, left in written.items()}


def _checked(game: Game, totals: Mapping[str, int]) -> dict[str, int]:
    for name, total in totals.items():
        if total < 0 and not game.has_negative_scores:
            raise Refused(
                Text(
                    "{player} has {total}, but no total of {game} is below 0. If these "
                    "are points left, add --count-down with the points at the start.",
                    player=Name(name),
                    total=total,
                    game=game.title,
                )
            )
    return dict(totals)
