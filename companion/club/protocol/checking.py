"""Checks for JSON that came from the broker, which anybody there may have written."""

import json
import re
from typing import Any, NoReturn, TypeVar

from companion.engine.errors import Refused
from companion.engine.names import clean_names

#: The largest whole number that a browser reads exactly.
LARGEST_NUMBER = 2**53 - 1
MOST_PLAYERS = 100
_DEEPEST = 12
_WORD = re.compile(r"[A-Za-z0-9_-]{1,40}")

Value = TypeVar("Value")


class Malformed(Exception):
    """A message is not what its topic promises."""


def json_object(payload: bytes, largest: int) -> dict[str, Any]:
    require(len(payload) <= largest)
    try:
        value = json.loads(
            payload.decode(), parse_constant=_refuse, parse_float=_finite
        )
    except (ValueError, RecursionError):
        raise Malformed from None
    return of_type(dict, value)


def shallow(value: object, room: int = _DEEPEST) -> None:
    """What is passed on whole must not be too deep to be written again."""
    if isinstance(value, dict | list):
        require(room > 0)
        for each in value.values() if isinstance(value, dict) else value:
            shallow(each, room - 1)


def require(condition: object) -> None:
    if not condition:
        raise Malformed


def of_type(kind: type[Value], value: object) -> Value:
    if type(value) is not kind:
        raise Malformed
    return value


def number(value: object, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    checked = of_type(int, value)
    require(least <= checked <= most)
    return checked


def score(value: object) -> int:
    return number(value, least=-LARGEST_NUMBER)


def word(value: object) -> str:
    """An id, a fingerprint or the name of a game."""
    checked = of_type(str, value)
    require(_WORD.fullmatch(checked))
    return checked


def players(names: list[Any]) -> tuple[str, ...]:
    """Names that a table would have taken, no two alike."""
    require(len(names) <= MOST_PLAYERS)
    try:
        return clean_names(of_type(str, name) for name in names)
    except Refused:
        raise Malformed from None


def _finite(text: str) -> float:
    value = float(text)
    require(abs(value) <= LARGEST_NUMBER)
    return value


def _refuse(_constant: str) -> NoReturn:
    raise Malformed
