"""Holds back what is no sticker's UID, and decides when to say so. No I/O."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from math import inf

from hardware.readers.numbering import uid_from_number
from hardware.readers.reader import Heard, Holding, OneOf, Removed, Sighting
from hardware.readers.trouble import Trouble

#: A complaint is made again only after its cause has been away for this long.
FORGOTTEN_AFTER = 3.0
#: Sketches print a card in several forms. One form that can be read is enough.
SAME_CARD_WITHIN = 0.5


def is_random(uid: str) -> bool:
    """ISO 14443-3 keeps four-byte UIDs that begin with 08 for made-up ones."""
    return len(uid) == 8 and uid.startswith("08")


@dataclass
class Sifted:
    """What came of one moment's listening."""

    sightings: list[Sighting] = field(default_factory=list)
    #: Whether a phone or a bank card has just come.
    no_sticker: bool = False
    troubles: list[Trouble] = field(default_factory=list)


class Sieve:
    """Sorts what one reader hears into UIDs and complaints, each made once.

    Some cheap stickers begin with 08 too, so a UID that `is_known` always passes.
    """

    def __init__(self, is_known: Callable[[str], bool]) -> None:
        self._is_known = is_known
        self._sticker_at = self._random_at = -inf
        self._trouble_at: dict[Trouble, float] = {}
        self._untold_since: dict[Trouble, float] = {}

    def sift(self, heard: Collection[Heard], now: float) -> Sifted:
        sifted = Sifted()
        for each in map(self._settle, heard):
            match each:
                case Trouble():
                    self._note(each, now)
                case Removed():
                    sifted.sightings.append(each)
                case Holding(uids):
                    stickers = (uid for uid in uids if self._passes(uid, sifted, now))
                    sifted.sightings.append(Holding(tuple(stickers)))
                case str(uid) if self._passes(uid, sifted, now):
                    sifted.sightings.append(uid)
        if self._untold_since:
            sifted.troubles = self._due(now)
        return sifted

    def _passes(self, uid: str, sifted: Sifted, now: float) -> bool:
        if is_random(uid) and not self._is_known(uid):
            sifted.no_sticker |= now - self._random_at > FORGOTTEN_AFTER
            self._random_at = now
            return False
        self._sticker_at = now
        return True

    def _settle(self, heard: Heard) -> Sighting | Trouble:
        if isinstance(heard, str) and self._is_known_only_as_a_number(heard):
            return Trouble.DECIMAL
        if not isinstance(heard, OneOf):
            return heard
        known = [uid for uid in heard.uids if self._is_known(uid)]
        return known[0] if len(known) == 1 else heard.otherwise

    def _is_known_only_as_a_number(self, digits: str) -> bool:
        """Eight or ten decimal digits pass for hex."""
        meant = uid_from_number(int(digits)) if digits.isdecimal() else None
        return bool(meant and self._is_known(meant) and not self._is_known(digits))

    def _note(self, trouble: Trouble, now: float) -> None:
        if now - self._trouble_at.get(trouble, -inf) > FORGOTTEN_AFTER:
            self._untold_since[trouble] = now
        self._trouble_at[trouble] = now

    def _due(self, now: float) -> list[Trouble]:
        due = []
        read_at = max(self._sticker_at, self._random_at)
        for trouble, since in list(self._untold_since.items()):
            if read_at >= since - SAME_CARD_WITHIN:
                del self._untold_since[trouble], self._trouble_at[trouble]
            elif now - since >= SAME_CARD_WITHIN:
                del self._untold_since[trouble]
                due.append(trouble)
        return due
