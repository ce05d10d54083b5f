"""What a game gives the demo: a deck, and simulated players."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Generic

from companion.engine.inputs import Action
from companion.engine.view import BoardT, View


class DemoPlayers(ABC, Generic[BoardT]):
    """They go by the public view alone, so an undo is no trouble to them."""

    @abstractmethod
    def deck(self) -> Sequence[str]:
        """A word for each card in the box."""

    @abstractmethod
    def next_action(self, view: View[BoardT], luck: Random) -> Action: ...

    def options(self) -> Mapping[str, str]:
        return {}

    def whose_move(self, view: View[BoardT], action: Action) -> str | None:
        """On whose seat pad the action is made."""
        return view.prompt.player
