"""A list that grows without being copied, so a long game costs no more per tap."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, overload

Item = TypeVar("Item")


class Chain(Sequence[Item]):
    """An immutable sequence. `plus`, `last` and `earlier` take constant time."""

    __slots__ = ("_length", "earlier", "last")
    earlier: "Chain[Item]"
    last: Item

    def __init__(self) -> None:
        self._length = 0

    def plus(self, item: Item) -> "Chain[Item]":
        longer: Chain[Item] = Chain()
        longer.earlier, longer.last, longer._length = self, item, self._length + 1
        return longer

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Item]:
        chain = self
        while chain._length:
            yield chain.last
            chain = chain.earlier

    def __iter__(self) -> Iterator[Item]:
        return reversed(list(reversed(self)))

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...

    def __getitem__(self, index: int | slice) -> Item | Sequence[Item]:
        return tuple(self)[index]

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, Chain) or len(other) != len(self):
            return False
        ours, theirs = self, other
        while ours is not theirs and ours:
            if ours.last != theirs.last:
                return False
            ours, theirs = ours.earlier, theirs.earlier
        return True

    def __hash__(self) -> int:
        return self._length

    def __repr__(self) -> str:
        return f"Chain{tuple(self)}"


@contextmanager
def growing_fast() -> Iterator[None]:
    """For a replay. Chains hold no cycles, yet the collector would walk them often."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
