"""The public side of Inchiki ha Nashi. Face-down cards are only counted here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.games.inchiki.facts import AfterReveal, Headline, Revealed
from companion.games.inchiki.verdicts import Verdict


@dataclass(frozen=True)
class InchikiBoard:
    """The hands' sizes, the turn under way and the last reveal."""

    hands: dict[str, int]
    player: str
    judge: str
    instruction: int | None
    face_down: int
    #: The last play, until the next instruction card.
    reveal: Revealed | None
    #: Of the whole game.
    verdicts: Sequence[Verdict]

    def as_json(self) -> dict[str, Any]:
        return {
            "hands": self.hands,
            "verdicts": [verdict.value for verdict in self.verdicts],
            "player": self.player,
            "judge": self.judge,
            "instruction": self.instruction,
            "face_down": self.face_down,
            "reveal": _reveal_json(self.reveal) if self.reveal else None,
        }


def _reveal_json(reveal: Revealed) -> dict[str, Any]:
    return {
        "player": reveal.player,
        "judge": reveal.judge,
        "instruction": reveal.instruction,
        "cards": reveal.cards,
        "call": reveal.call,
        "verdict": reveal.verdict,
        "headline": Headline(reveal.verdict),
        "outcome": AfterReveal(reveal),
    }
