"""What the journal holds, beside plain inputs and the cards on mats."""

from dataclasses import dataclass

from companion.engine.computer_hands import ComputerEntry
from companion.engine.inputs import Input
from companion.engine.mats import MatEntry
from companion.engine.move_history import Waiting


@dataclass(frozen=True)
class Batch:
    """Moves that one undo takes back together, and all that waits after them."""

    moves: tuple[Input, ...] = ()
    waiting: tuple[Waiting, ...] = ()


@dataclass(frozen=True)
class Rewrite:
    """A repair: keep the first `keep` standing moves, then play `moves`."""

    keep: int
    moves: tuple[Input, ...]
    waiting: tuple[Waiting, ...] = ()


#: A row of the journal.
Entry = Input | Batch | Rewrite | MatEntry | ComputerEntry
