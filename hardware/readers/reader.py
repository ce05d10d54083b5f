"""What every kind of reader offers, and what is reported about it."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from hardware.faults import DeviceFault
from hardware.readers.trouble import Trouble


@dataclass(frozen=True)
class OneOf:
    """Input that can be read in several ways. The one that is in a deck is meant."""

    uids: tuple[str, ...]
    otherwise: Trouble


@dataclass(frozen=True)
class Holding:
    """A device says which tags lie on it now. That holds until it says more."""

    uids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Removed:
    """A device says that this tag was lifted."""

    uid: str


#: What is heard of a tag. A bare UID, in upper-case hex, was there just now.
Sighting = str | Holding | Removed
Heard = Sighting | OneOf | Trouble


class Reader(ABC):
    """A device that hears tags. Whether a tag has come or gone is decided elsewhere."""

    #: The `--reader` value that names it.
    name: str
    #: Seconds of silence after which a tag has left.
    gone_after: float
    #: Seconds after `open` within which a tag that already lies there is heard.
    settles_in: float
    #: Whether a tag is heard for as long as it lies there, so that `left` means that
    #: it was lifted. On other readers `left` only means that it may count again,
    #: until they show that they sense it too, by a `Holding` or a `Removed`.
    senses_lifting = False
    #: For a device that may repeat its latest tag slowly: the longest pause.
    repeats_within = 0.0
    #: Whether it recovers while open, so that it is not closed after a fault.
    mends_itself = False

    @abstractmethod
    def open(self) -> None:
        """Make the device ready, or raise `DeviceFault`. May follow `close`."""

    @abstractmethod
    def listen(self) -> Collection[Heard]:
        """Wait 100 ms at most and give what was heard, or raise `DeviceFault`."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the device. Never raises, and may be called twice."""


class ReaderEventKind(StrEnum):
    """What can happen at a reader, as `scan` prints it."""

    ARRIVED = "arrived"
    LEFT = "left"
    READY = "ready"
    LOST = "lost"
    #: A phone or a bank card, whose UID is made up anew each time.
    NO_STICKER = "no-sticker"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class ReaderEvent:
    """News from one reader. Only the fields that hold UIDs can give a card away."""

    event: ReaderEventKind
    reader: str
    time: float
    #: With `arrived` and `left`.
    uid: str | None = None
    #: With `lost`: the cause and the remedy.
    fault: DeviceFault | None = None
    #: With `unreadable`.
    trouble: Trouble | None = None
    #: With `ready`, from a reader that senses lifting: every tag that lies on it.
    #: A resting tag that is not among them was lifted while nobody listened.
    #: A reader is ready anew when it first shows that it senses lifting.
    present: frozenset[str] | None = None
    #: With `left`: the tag that was heard last, if that one is still there.
    outlasted_by: str | None = None
