from dataclasses import asdict, dataclass

from companion.engine.events import PlayersEvent, Weight
from companion.language.text import Fact


@dataclass(frozen=True)
class Board:
    shown: dict[str, int]

    def as_json(self):
        return asdict(self)


@dataclass(frozen=True)
class ShowACard(Fact):
    player: str


@dataclass(frozen=True)
class NoSuchCard(Fact): ...


@dataclass(frozen=True)
class CardShown(PlayersEvent):
    kind = "card_shown"
    weight = Weight.ECHO
    card: int


@dataclass(frozen=True)
class PointWon(PlayersEvent):
    kind = "point_won"
    weight = Weight.MOMENT
