"""Shorter forms of a name that still tell it from the others at the table."""

from collections.abc import Collection

from rich.cells import cell_len, set_cell_size

#: How many cells of the part in which two names differ are kept.
TELLING = 3


def short_name(name: str, everyone: Collection[str], cells: int) -> str:
    """Beside Alexandra, Alexander is "Ale…er" and never "Alexa…"."""
    if cell_len(name) <= cells:
        return name
    others = (other for other in everyone if other != name)
    shared = max((_shared(name, other) for other in others), default=0)
    beginning = _first(name, cells - 1)
    if len(beginning) > shared:
        return f"{beginning}…"
    differing = name[shared:].strip() or name[-1]
    telling = _first(differing, TELLING)
    return f"{_first(name, cells - 1 - cell_len(telling))}…{telling}"


def _shared(name: str, other: str) -> int:
    """How many letters both begin with."""
    pairs = enumerate(zip(name, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(name), len(other)))


def _first(text: str, cells: int) -> str:
    return set_cell_size(text, max(cells, 0)).rstrip()
