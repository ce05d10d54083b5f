"""Which game, who plays, and with which options."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.engine.game import SCORE_PAD, Game, Ownership, Round, is_careful

#: In one game. Whatever can be played must also replay, so records allow for these.
MOST_INPUTS = 200_000


@dataclass(frozen=True)
class Setup:
    """All that is fixed before the first input."""

    game: Game
    players: tuple[str, ...]
    #: Defaults included, so that a stored game never depends on a later version's.
    options: Mapping[str, str]

    @cached_property
    def careful(self) -> bool:
        return is_careful(self.options)

    @cached_property
    def is_score_pad(self) -> bool:
        return self.options.get("scoring") == SCORE_PAD

    @cached_property
    def rounds(self) -> int | None:
        """How many are played. None if a `limit` ends the game."""
        return int(self.options["rounds"]) if "rounds" in self.options else None

    @cached_property
    def limit(self) -> int | None:
        """The game ends with the round in which a total passes this."""
        return None if self.rounds else int(self.options["limit"])

    @property
    def ownership(self) -> Ownership:
        return self.game.ownership(self._games_options)

    def deal(self, seated: tuple[str, ...], number: int, before: Round | None) -> Round:
        """That round, fresh, or raise `Refused`."""
        dealt: Round = self.game.deal(seated, self._games_options, number, before)
        return dealt

    @cached_property
    def _games_options(self) -> object:
        return self.game.read_options(self.options)
