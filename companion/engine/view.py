"""What everybody at the table may know. Every output is drawn from these types alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import Any, Literal, Protocol


@dataclass(frozen=True)
class Choice:
    word: str
    label: str
    #: What it would mean, for those who cannot see the table.
    note: str = ""


@dataclass(frozen=True)
class Prompt:
    """Who must do what now."""

    text: str
    #: The same in a few words, for large letters and the voice.
    short: str
    player: str | None = None
    choices: tuple[Choice, ...] = ()
    #: Set when play waits for one of `choices`. The same question always has the same key.
    question: str | None = None


@dataclass(frozen=True)
class Happening:
    kind: Literal[
        "card", "placed", "take", "verdict", "note", "round_over", "game_over"
    ]
    text: str
    speech: str
    player: str | None = None
    row: int | None = None
    verdict: str | None = None


class Board(Protocol):
    """The public side of one game's table."""

    def as_json(self) -> dict[str, Any]: ...

    def as_lines(self) -> list[str]: ...


@dataclass(frozen=True)
class RoundScore:
    scores: Mapping[str, int]
    #: Whether a person typed its totals or a hand count.
    entered: bool


def running_totals(
    players: Iterable[str], sheets: Sequence[RoundScore]
) -> dict[str, tuple[int, ...]]:
    return {
        name: tuple(accumulate(sheet.scores.get(name, 0) for sheet in sheets))
        for name in players
    }


@dataclass(frozen=True)
class Highlight:
    title: str
    text: str


@dataclass(frozen=True)
class Recap:
    #: Each player's total after every round.
    chart: Mapping[str, tuple[int, ...]]
    highlights: tuple[Highlight, ...]


@dataclass(frozen=True)
class View:
    game: str
    title: str
    options: Mapping[str, str]
    highest_wins: bool
    bgg_id: int | None
    #: The total that ends the game once it is passed, if the game ends that way.
    limit: int | None
    round: int
    #: True from the end of a round until the next one begins; `board` is still the old round's.
    round_over: bool
    finished: bool
    seated: tuple[str, ...]
    rounds: tuple[RoundScore, ...]
    #: Everyone who has played, in seat order.
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    prompt: Prompt
    happened: tuple[Happening, ...]
    board: Board
    #: Whether number cards are secret in this game, so that typing must be hidden.
    has_secrets: bool
    recap: Recap | None

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "round": self.round,
            "finished": self.finished,
            "scores": dict(self.scores),
            "winners": list(self.winners),
            **self.board.as_json(),
            "title": self.title,
            "options": dict(self.options),
            "highest_wins": self.highest_wins,
            "limit": self.limit,
            "players": list(self.scores),
            "seated": list(self.seated),
            "round_over": self.round_over,
            "rounds": [asdict(sheet) for sheet in self.rounds],
            "prompt": self.prompt.text,
            "awaited": self.prompt.player,
            "happened": [happening.text for happening in self.happened],
            "recap": asdict(self.recap) if self.recap else None,
        }

    def chart(self) -> dict[str, tuple[int, ...]]:
        return running_totals(self.scores, self.rounds)

    def ranks(self) -> dict[str, int]:
        """Places from 1; equal totals share one, and those who left come last."""
        sign = -1 if self.highest_wins else 1
        standing = {
            name: (name not in self.seated, sign * total)
            for name, total in self.scores.items()
        }
        return {
            name: 1 + sum(other < own for other in standing.values())
            for name, own in standing.items()
        }
