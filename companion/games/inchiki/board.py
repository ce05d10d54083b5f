"""The public side of Inchiki ha Nashi. Face-down cards are only counted here."""

from dataclasses import asdict, dataclass
from typing import Any

ANT = "ant"


def is_wrong(card: str, instruction: int) -> bool:
    return card != str(instruction)


@dataclass(frozen=True, slots=True)
class Reveal:
    player: str
    judge: str
    instruction: int
    cards: tuple[str, ...]
    #: None when the player tried to go out.
    call: str | None
    verdict: str
    headline: str
    #: Who draws and how many, or who went out, as a sentence.
    outcome: str


@dataclass(frozen=True)
class InchikiBoard:
    hands: dict[str, int]
    player: str
    judge: str
    instruction: int | None
    face_down: int
    #: The last play, until the next instruction card.
    reveal: Reveal | None
    verdicts: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        return {
            "hands": self.hands,
            "verdicts": list(self.verdicts),
            "player": self.player,
            "judge": self.judge,
            "instruction": self.instruction,
            "face_down": self.face_down,
            "reveal": asdict(self.reveal) if self.reveal else None,
        }

    def as_lines(self) -> list[str]:
        hands = "Hands: " + ", ".join(
            f"{name} {held}" for name, held in self.hands.items()
        )
        return (
            [hands, f"Instruction {self.instruction}, {self.face_down} face down"]
            if self.instruction
            else [hands]
        )
