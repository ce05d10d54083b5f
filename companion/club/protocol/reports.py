"""The three messages by which each finished game counts exactly once.

A table *reports* how a game ended, or that it has not. A report states the whole
result under the game's id, and a higher revision replaces a lower, so reports may be
repeated and may come in any order.

They may also be lost. So the table *offers* the ids of its games, the club answers
with a *receipt* of what it has stored for each, and the table reports again whatever
differs. Neither keeps any account of this on disk: the journal and the ledger are all.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from companion.club.protocol import checking

LARGEST_VIEW = 65_536
LARGEST_REPORT = 8192
MOST_OFFERED = 200
LARGEST_OFFER = LARGEST_RECEIPT = 32_768


class Placing(NamedTuple):
    name: str
    score: int
    #: From 1. Equal scores share one.
    place: int


class Version(NamedTuple):
    """Of two reports of one game from one table, the greater stands."""

    revision: int
    fingerprint: str


NOT_HELD = Version(0, "")


class Offer(NamedTuple):
    games: list[str]
    #: Random at each start of a table, so that two with one name are noticed.
    start: str


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended."""

    game: str
    #: Those who were seated at the end, in seat order.
    placings: tuple[Placing, ...]
    #: A digest of the score sheet, by which an imported copy is known.
    sheet: str = ""


@dataclass(frozen=True, slots=True)
class GameReport:
    """What one table says of one game."""

    id: str
    revision: int
    #: None while the game is under way, and again if it is reopened.
    result: Result | None
    #: Its number in the table's history.
    number: int = 0
    #: How many inputs it has taken. If two tables hold a game, the further counts.
    inputs: int = 0
    imported: bool = False
    #: Whether it came to this since the table was switched on.
    recent: bool = False

    @property
    def version(self) -> Version:
        told = self.result and (self.result.game, self.result.placings, self.inputs)
        return Version(self.revision, digest(told))


def digest(value: object) -> str:
    return hashlib.blake2s(json.dumps(value).encode(), digest_size=8).hexdigest()


def placings(scores: Mapping[str, int], highest_wins: bool) -> tuple[Placing, ...]:
    best_first = sorted(scores.values(), reverse=highest_wins)
    return tuple(
        Placing(name, score, best_first.index(score) + 1)
        for name, score in scores.items()
    )


def report_fields(report: GameReport) -> dict[str, Any]:
    fields = asdict(report)
    if result := report.result:
        fields["result"]["placings"] = [each._asdict() for each in result.placings]
    return fields


def report_from(fields: Mapping[str, Any]) -> GameReport:
    """Unchecked, for the ledger: what was accepted once must always load."""
    if result := fields["result"]:
        placed = tuple(Placing(**each) for each in result["placings"])
        result = Result(result["game"], placed, result["sheet"])
    return GameReport(**{**fields, "result": result})


def spell_report(report: GameReport) -> bytes:
    return spell(report_fields(report))


def read_report(payload: bytes) -> GameReport:
    fields = checking.json_object(payload, LARGEST_REPORT)
    checking.require("result" in fields)
    result = fields["result"]
    return GameReport(
        id=checking.word(fields.get("id")),
        revision=checking.number(fields.get("revision")),
        result=None if result is None else _result(checking.of_type(dict, result)),
        number=checking.number(fields.get("number")),
        inputs=checking.number(fields.get("inputs")),
        imported=checking.of_type(bool, fields.get("imported")),
        recent=checking.of_type(bool, fields.get("recent")),
    )


def spell_offer(offer: Offer) -> bytes:
    return spell(offer._asdict())


def read_offer(payload: bytes) -> Offer:
    fields = checking.json_object(payload, LARGEST_OFFER)
    games = checking.of_type(list, fields.get("games"))
    checking.require(len(games) <= MOST_OFFERED)
    start = checking.word(fields.get("start", "unknown"))
    return Offer([checking.word(game) for game in games], start)


def spell_receipt(held: Mapping[str, Version]) -> bytes:
    return spell({"games": held})


def read_receipt(payload: bytes) -> dict[str, Version]:
    fields = checking.json_object(payload, LARGEST_RECEIPT)
    games = checking.of_type(dict, fields.get("games"))
    return {game: _version(held) for game, held in games.items()}


def spell(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _version(held: object) -> Version:
    match held:
        case [revision, str(fingerprint)]:
            return Version(checking.number(revision), fingerprint)
    raise checking.Malformed


def _result(fields: dict[str, Any]) -> Result:
    rows = [
        checking.of_type(dict, row)
        for row in checking.of_type(list, fields.get("placings"))
    ]
    names = checking.players([row.get("name") for row in rows])
    places = [checking.number(row.get("place")) for row in rows]
    in_order = sorted(places)
    checking.require(len(rows) >= 2)
    checking.require(all(place == in_order.index(place) + 1 for place in places))
    scores = [checking.score(row.get("score")) for row in rows]
    return Result(
        checking.word(fields.get("game")),
        tuple(map(Placing, names, scores, places)),
        checking.word(fields.get("sheet")),
    )
