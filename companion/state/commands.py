"""What a page, or an input in the game, asks the session to do."""

from dataclasses import dataclass
from pathlib import Path

from companion.engine.computer_hands import ComputerEntry
from companion.engine.entries import Batch, Rewrite
from companion.engine.inputs import Action, Control, Origin, Source
from companion.engine.mats import Lay, Lift
from companion.engine.setup import Setup
from companion.games.decks import Deck, Tag
from companion.language.text import Words
from companion.scene.roster import Profile
from companion.storage.journal import StoredGame


class Command:
    """A wish. `Session.carry_out` is the only place where one comes true."""


@dataclass(frozen=True, init=False)
class Several(Command):
    """One after another, up to the first that is refused."""

    commands: tuple[Command, ...]

    def __init__(self, *commands: Command) -> None:
        object.__setattr__(self, "commands", commands)


# Answers


@dataclass(frozen=True)
class Say(Command):
    """Answer with these words."""

    text: Words


@dataclass(frozen=True)
class Ask(Command):
    """Answer with a question, and its gentle sound. To say no, raise `Refused`."""

    text: Words


@dataclass(frozen=True)
class DropDoubt(Command):
    """The table has said no to its question."""


@dataclass(frozen=True)
class ReadOut(Command):
    """Answer one of the voice's `REQUESTS`, and leave all else as it is."""

    request: Control


# Pages. `Open` and `Swap` stand beside `Page`, since they hold one.


@dataclass(frozen=True)
class MoveCursor(Command):
    item: int


@dataclass(frozen=True)
class Close(Command):
    """Close the open page, and go back to the one beneath it."""


@dataclass(frozen=True)
class CloseAll(Command): ...


# The game. Each of these closes every page, or leaves none to be seen.


@dataclass(frozen=True)
class Play(Command):
    """As if it were tapped in the game. It may have to wait, or be asked about."""

    action: Action
    origin: Origin = Origin(Source.MENU)  # noqa: RUF009 (frozen)


@dataclass(frozen=True)
class Append(Command):
    """Into the journal as it is: a repair, a batch, or something on a mat."""

    entry: Batch | Rewrite | Lay | Lift | ComputerEntry


@dataclass(frozen=True)
class TurnUpIfAllLaid(Command): ...


@dataclass(frozen=True)
class Start(Command):
    """Begin a new game."""

    setup: Setup


@dataclass(frozen=True)
class Resume(Command):
    game: StoredGame


@dataclass(frozen=True)
class PointAt(Command):
    """Move the arrow among the choices of the game's prompt."""

    choice: int


# Everything else


class EquipmentCommand(Command):
    """It leaves the game and the pages alone."""


@dataclass(frozen=True)
class AssignTag(EquipmentCommand):
    """Make `tags` all that this UID means."""

    uid: str
    tags: tuple[Tag, ...]


@dataclass(frozen=True)
class ReplaceDeck(EquipmentCommand):
    """All at once, so that a pulled plug leaves the old tags or the new."""

    deck: Deck
    tags: tuple[Tag, ...]


@dataclass(frozen=True)
class Meet(EquipmentCommand):
    """Give each of these players a badge for good, unless they have one."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class SaveProfile(EquipmentCommand):
    profile: Profile


@dataclass(frozen=True)
class ForgetProfile(EquipmentCommand):
    name: str


@dataclass(frozen=True)
class UseReaders(EquipmentCommand):
    """These readers in the middle, and these pads, with "" for a seat that has none."""

    specs: tuple[str, ...]
    pads: tuple[str, ...] = ()


@dataclass(frozen=True)
class ChangeSetting(EquipmentCommand):
    """A plain key of `settings.toml`, from now on and at the next start."""

    name: str
    value: bool | str | tuple[str, ...]


@dataclass(frozen=True)
class UseLanguage(EquipmentCommand):
    code: str


@dataclass(frozen=True)
class SaveFile(EquipmentCommand):
    """Into the data directory."""

    name: str
    text: str


@dataclass(frozen=True)
class BackUp(EquipmentCommand):
    stick: Path


@dataclass(frozen=True)
class ForgetPhones(EquipmentCommand): ...


@dataclass(frozen=True)
class ShutDown(EquipmentCommand): ...
