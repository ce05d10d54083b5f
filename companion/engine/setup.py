"""Which game, who plays, and with which options."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from companion.engine import computer_facts
from companion.engine.errors import Refused
from companion.engine.game import Game, Ownership, Round, is_careful, is_score_pad
from companion.engine.levels import Level

#: In one game. Whatever can be played must also replay, so records allow for these.
MOST_INPUTS = 200_000


@dataclass(frozen=True)
class Setup:
    """All that is fixed before the first input."""

    game: Game
    players: tuple[str, ...]
    #: Defaults included, so that a stored game never depends on a later version's.
    options: Mapping[str, str]
    computers: Mapping[str, Level] = field(default_factory=dict)
    #: Of the computers' choices. None leaves it to the game's id.
    seed: int | None = None

    @cached_property
    def careful(self) -> bool:
        return is_careful(self.options)

    @cached_property
    def is_score_pad(self) -> bool:
        return is_score_pad(self.options)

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

    def deal(
        self,
        seated: tuple[str, ...],
        number: int,
        before: Round | None,
        computers: Collection[str] = (),
    ) -> Round:
        """That round, fresh, or raise `Refused`."""
        dealt: Round = self.game.deal(seated, self._games_options, number, before)
        if seated_computers := frozenset(seated).intersection(computers):
            if self.game.computer is None:
                raise Refused(computer_facts.NoComputerPlays(self.game.title))
            if self.is_score_pad:
                raise Refused(computer_facts.NeedsEveryTap())
            dealt = self.game.computer.seat(dealt, seated_computers)
        return dealt

    @cached_property
    def _games_options(self) -> object:
        return self.game.read_options(self.options)
