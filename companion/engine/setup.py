"""Which game, who plays, and with which options."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.engine.contract import Game


@dataclass(frozen=True)
class Setup:
    game: Game
    players: tuple[str, ...]
    #: Defaults included, so that a stored game never depends on a later version's.
    options: Mapping[str, str]
