"""Which game, who plays, and with which options."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.engine.game import Game, is_careful

#: In one game. Whatever can be played must also replay, so records allow for these.
MOST_INPUTS = 200_000


@dataclass(frozen=True)
class Setup:
    """All that is fixed before the first input."""

    game: Game
    players: tuple[str, ...]
    #: Defaults included, so that a stored game never depends on a later version's.
    options: Mapping[str, str]

    @property
    def careful(self) -> bool:
        return is_careful(self.options)
