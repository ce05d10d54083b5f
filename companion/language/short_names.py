"""The one way to shorten names: as little as the room demands, and never two alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from rich.cells import cell_len, set_cell_size

#: What each of ten seats has on the narrowest screen.
LABEL_CELLS = 7
#: How many cells of the part in which two names differ are kept.
TELLING = 3
#: The widths on offer where letters differ in width, so that the room must be tried.
STEPS = (32, 26, 21, 17, 14, 12, 10, 8, 7, 6, 5, 4)


def names_within(cells: int, names: Iterable[str], dots: str = "…") -> dict[str, str]:
    """By name: the whole name if it has room, or else as much as has.

    Beside Alexandra, Alexander in seven cells is "Alex…er" and never "Alexan…". The
    order of the seats does not matter.
    """
    return dict(_names_within(cells, tuple(sorted(set(names))), dots))


def name_within(cells: int, name: str, everyone: Iterable[str]) -> str:
    return names_within(cells, everyone)[name]


def labeller(cells: int, names: Iterable[str]) -> Callable[[str], str]:
    """For `Language.say`. Anyone else's name stays whole."""
    labels = names_within(cells, names)
    return lambda name: labels.get(name, name)


def ever_shorter(names: Iterable[str]) -> dict[str, list[str]]:
    """By name: the name, and then its shorter forms. Take the first that fits."""
    forms = {name: [name] for name in names}
    for cells in STEPS:
        for name, form in names_within(cells, forms).items():
            if form not in forms[name]:
                forms[name].append(form)
    return forms


@lru_cache(maxsize=512)
def _names_within(cells: int, everyone: tuple[str, ...], dots: str) -> dict[str, str]:
    def ending_in(name: str, end: str) -> str:
        return _first(name, cells - 1 - cell_len(end)) + dots + end

    telling = min(TELLING, cells - 2)
    labels = {}
    for name, shared in zip(everyone, _shared_beginnings(everyone), strict=True):
        if cell_len(name) <= cells:
            labels[name] = name
        elif len(_first(name, cells - 1)) > shared:
            labels[name] = ending_in(name, "")
        else:
            labels[name] = ending_in(name, _what_differs(name, shared, telling))
    for name in _unclear(labels):
        labels[name] = ending_in(name, _last(name, telling))
    for name in _unclear(labels):
        numbered = (ending_in(name, str(number)) for number in count(1))
        labels[name] = next(each for each in numbered if each not in labels.values())
    return labels


def _shared_beginnings(in_order: Sequence[str]) -> Iterator[int]:
    """How many letters each shares with the name most like it, which is next to it."""
    padded = ["", *in_order, ""]
    for before, name, after in zip(padded, padded[1:], padded[2:], strict=False):
        yield max(_shared(name, before), _shared(name, after))


def _shared(name: str, other: str) -> int:
    pairs = enumerate(zip(name, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(name), len(other)))


def _what_differs(name: str, shared: int, cells: int) -> str:
    """From the start of its word if that is near: "Mül" of Müller, beside Meier."""
    differing = name[shared:].strip() or name[-1]
    word_start = name.rfind(" ", 0, shared) + 1
    if word_start and len(_first(name[word_start:], cells)) > shared - word_start:
        differing = name[word_start:]
    telling = _first(differing, cells)
    return telling.rstrip("-") or telling


def _unclear(labels: dict[str, str]) -> list[str]:
    """The names whose label is another's too. A whole name stays as it is."""
    uses = Counter(labels.values())
    return [name for name, label in labels.items() if uses[label] > 1 and label != name]


def _first(text: str, cells: int) -> str:
    return set_cell_size(text, max(cells, 0)).rstrip()


def _last(text: str, cells: int) -> str:
    return _first(text[::-1], cells)[::-1]
