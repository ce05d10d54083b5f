"""What the club has heard of each table: whether it is there, and its view."""

import re
from dataclasses import dataclass
from typing import Any

from companion.club.protocol import checking
from companion.club.protocol.reports import LARGEST_VIEW
from companion.engine.names import name_key


@dataclass(frozen=True)
class Glance:
    """The part of a view that the board draws. It holds facts, and no sentence."""

    game: str
    round: int
    finished: bool
    highest_wins: bool
    #: Those who are seated, in seat order.
    scores: tuple[tuple[str, int], ...]
    awaited: str | None


@dataclass(frozen=True)
class HeardTable:
    name: str
    online: bool = False
    #: The view as it came, which has passed `read_view`.
    view: bytes | None = None
    #: None while the table has no game.
    glance: Glance | None = None
    #: Whether its last view, or any other message since, had to be ignored.
    is_garbled: bool = False
    #: Whether it has more games than the ledger takes.
    is_full: bool = False
    #: Whether two tables have answered to this name.
    has_twin: bool = False


def read_view(payload: bytes) -> Glance | None:
    view = checking.json_object(payload, LARGEST_VIEW)
    checking.shallow(view)
    return _glance(view) if "game" in view else None


def in_natural_order(name: str) -> tuple[list[str], str]:
    """A key that puts table 2 before table 10."""
    parts = re.split(r"([0-9]+)", name_key(name))
    return [part.zfill(40) if part.isdecimal() else part for part in parts], name


def _glance(view: dict[str, Any]) -> Glance:
    totals = checking.of_type(dict, view.get("scores"))
    seated = checking.of_type(list, view.get("seated", list(totals)))
    names = checking.players(seated)
    awaited = view.get("awaited")
    return Glance(
        game=checking.word(view["game"]),
        round=checking.number(view.get("round")),
        finished=checking.of_type(bool, view.get("finished")),
        highest_wins=view.get("highest_wins") is True,
        scores=tuple(
            (name, checking.score(totals.get(spelt)))
            for name, spelt in zip(names, seated, strict=True)
        ),
        awaited=awaited if awaited in names else None,
    )
