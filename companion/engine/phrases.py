"""Small pieces of English that the games share."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(things: Iterable[object], last: str = "and") -> str:
    *most, final = [str(thing) for thing in things] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def excerpt(text: str) -> str:
    """Somebody's text, made short and harmless enough to quote in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
