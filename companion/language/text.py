"""What can be said to people, before it is in any language.

The English in a `Text` is its key in the catalogues, so it must be a literal.
Whatever varies is a field, and fields may hold more `Words`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import singledispatch
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Fact:
    """A value of the rules, such as an event. A `texts` module gives its sentence.

    One with no fields of its own needs no decorator, which is slow on a Pi.
    """


@dataclass(frozen=True, init=False)
class Text:
    """A message of the catalogue, as in `Text("Row {row}", row=2)`."""

    message: str
    fields: tuple[tuple[str, "Words"], ...]

    def __init__(self, message: str, /, **fields: "Words") -> None:
        object.__setattr__(self, "message", message)
        object.__setattr__(self, "fields", tuple(fields.items()))


@dataclass(frozen=True, init=False)
class TextIn(Text):
    """A message whose English has other meanings too. `context` tells them apart."""

    context: str

    def __init__(self, context: str, message: str, /, **fields: "Words") -> None:
        super().__init__(message, **fields)
        object.__setattr__(self, "context", context)


@dataclass(frozen=True, init=False)
class Plural(Text):
    """A message whose form depends on a number, which is its field `count`."""

    many: str
    count: int

    def __init__(self, one: str, many: str, count: int, /, **fields: "Words") -> None:
        super().__init__(one, count=count, **fields)
        object.__setattr__(self, "many", many)
        object.__setattr__(self, "count", count)


@dataclass(frozen=True)
class Name:
    """A player's name. Each output may shorten it, or spell it in its own letters."""

    name: str


@dataclass(frozen=True)
class Average:
    """Shown to one decimal place, with the language's point or comma."""

    value: float


class Joint(Enum):
    """What stands between the items of a list."""

    AND = auto()
    OR = auto()
    COMMA = auto()
    SENTENCES = auto()
    #: A wide gap, as between columns.
    SPACED = auto()
    SLASH = auto()


@dataclass(frozen=True)
class Listed:
    """Several things, which each language joins in its own way."""

    items: tuple["Words", ...]
    joint: Joint


#: A plain `str` or `int` is shown as it is: a number, a path, somebody's own text.
Words: TypeAlias = Text | Name | Average | Listed | Fact | str | int


def all_of(items: Iterable[Words]) -> Listed:
    return Listed(tuple(items), Joint.AND)


def one_of(items: Iterable[Words]) -> Listed:
    return Listed(tuple(items), Joint.OR)


def with_commas(items: Iterable[Words]) -> Listed:
    return Listed(tuple(items), Joint.COMMA)


def sentences(*items: Words | None) -> Listed:
    """One after another. None and "" are left out."""
    said = tuple(item for item in items if item is not None and item != "")
    return Listed(said, Joint.SENTENCES)


def excerpt(text: str) -> str:
    """Somebody's text, made short and harmless enough to quote in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


@singledispatch
def sentence(fact: Fact) -> Words:
    """The fact in full. Each `texts` module registers those of its folder."""
    raise NotImplementedError(f"No sentence is registered for {type(fact)}")


@singledispatch
def brief(fact: Fact) -> Words:
    """The fact in a few words, for large letters and the voice. "" for silence."""
    return fact
