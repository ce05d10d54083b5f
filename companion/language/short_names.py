"""Each player's one short label, for wherever the whole name has no room."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import count

from rich.cells import cell_len, set_cell_size

#: What each of ten seats has on the narrowest screen. No label depends on the screen.
LABEL_CELLS = 7
#: How many cells of the part in which two names differ are kept.
TELLING = 3


def short_labels(names: Iterable[str], dots: str = "…") -> dict[str, str]:
    """By name. No two are alike, and the order of the seats does not matter.

    Beside Alexandra, Alexander is "Alex…er" and never "Alexan…".
    """
    everyone = sorted(set(names))
    labels = {name: _shortened(name, everyone, dots) for name in everyone}
    for name in _unclear(labels):
        labels[name] = _ending_in(name, _last(name, TELLING), dots)
    for name in _unclear(labels):
        numbered = (_ending_in(name, str(n), dots) for n in count(1))
        labels[name] = next(each for each in numbered if each not in labels.values())
    return labels


def name_within(cells: int, name: str, everyone: Iterable[str]) -> str:
    """The whole name if it has room, or else its label."""
    return name if cell_len(name) <= cells else short_labels(everyone)[name]


def _shortened(name: str, everyone: Collection[str], dots: str) -> str:
    if cell_len(name) <= LABEL_CELLS:
        return name
    others = (other for other in everyone if other != name)
    shared = max((_shared(name, other) for other in others), default=0)
    beginning = _first(name, LABEL_CELLS - 1)
    if len(beginning) > shared:
        return beginning + dots
    differing = name[shared:].strip() or name[-1]
    telling = _first(differing, TELLING)
    return _ending_in(name, telling.rstrip("-") or telling, dots)


def _ending_in(name: str, end: str, dots: str) -> str:
    return _first(name, LABEL_CELLS - 1 - cell_len(end)) + dots + end


def _unclear(labels: dict[str, str]) -> list[str]:
    """The names whose label is another's too. A whole name stays as it is."""
    uses = Counter(labels.values())
    return [name for name, label in labels.items() if uses[label] > 1 and label != name]


def _shared(name: str, other: str) -> int:
    """How many letters both begin with."""
    pairs = enumerate(zip(name, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(name), len(other)))


def _first(text: str, cells: int) -> str:
    return set_cell_size(text, max(cells, 0)).rstrip()


def _last(text: str, cells: int) -> str:
    return _first(text[::-1], cells)[::-1]
