"""How a table is to be run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from companion.formats.settings import Settings
from companion.language.language import ENGLISH, Language
from companion.language.text import Words
from companion.storage.journal import StoredGame
from hardware.readers.reader import Reader
from hardware.readers.specs import ReaderOptions


@dataclass(frozen=True)
class RunConfig:
    """The command line and the settings, put together."""

    readers: Sequence[Reader] = ()
    settings: Settings = field(default_factory=Settings)
    headless: bool = False
    #: Whether a missing part is waited for or done without, as at boot.
    patient: bool = False
    #: The game that lies on the table at the start.
    game: StoredGame | None = None
    #: Tags that were played before a restart, and may still lie on the reader.
    resting: Collection[str] = ()
    #: Shown at the start.
    notices: Sequence[Words] = ()
    language: Language = ENGLISH
    #: For each seat from the first: the name of one of `readers`, or "" for no pad.
    pads: Sequence[str] = ()


def reader_options(settings: Settings) -> ReaderOptions:
    return ReaderOptions(settings.rc522_gain, settings.mqtt)
