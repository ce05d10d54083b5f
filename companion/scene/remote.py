"""What a paired phone may ask of the table, and what it hears back."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Protocol

from companion.engine.inputs import Action
from companion.scene.scene import Scene


@dataclass(frozen=True)
class Typed:
    """As on a keyboard: words, or the text that a menu asks for."""

    line: str


@dataclass(frozen=True)
class Pressed:
    """As a card on the reader."""

    action: Action


@dataclass(frozen=True)
class Picked:
    """An item or a key of the open menu."""

    item: int


Wish = Typed | Pressed | Picked


@dataclass(frozen=True)
class Download:
    """A file that a phone has asked the table to save."""

    name: str
    text: str


@dataclass(frozen=True)
class PhoneReply:
    """To the phone that sent the input, and to no other."""

    scene: Scene
    #: The phone was showing an older scene, so nothing was done.
    is_stale: bool = False
    download: Download | None = None
    #: If the input unpaired all phones: the new secret, so that this one stays.
    secret: str | None = None


class RemoteTable(Protocol):
    """The table, as the web site sees it. From any thread."""

    def admits(self, secret: str) -> bool: ...

    def submit(self, wish: Wish, after: str) -> Future[PhoneReply]:
        """Carry it out, if `after` is still the id of the latest scene."""
