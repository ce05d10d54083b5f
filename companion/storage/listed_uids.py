"""How other tools write a tag's UID, and how a deck that they listed is put right."""

from enum import Enum, auto

from hardware.readers.numbering import uid_from_number, without_check_byte

#: In hex digits. A sticker's long UID is sent in two parts, the first after this byte.
SHORT, LONG, CASCADE_TAG = 8, 14, "88"
#: The first byte of every NTAG.
NXP = "04"


class Listing(Enum):
    """A way to write UIDs that is not ours."""

    REVERSED = auto()
    WITH_CHECK_BYTE = auto()
    FIRST_PART = auto()
    #: Eight or ten digits, which were taken for hex.
    DECIMAL = auto()

    def put_right(self, listed: str) -> str | None:
        """None if this UID cannot have been listed so."""
        match self:
            case Listing.REVERSED:
                return _reversed(listed)
            case Listing.WITH_CHECK_BYTE:
                return without_check_byte(listed)
            case Listing.FIRST_PART:
                return _from_first_part(without_check_byte(listed) or listed)
            case Listing.DECIMAL:
                return uid_from_number(int(listed)) if listed.isdecimal() else None


def with_unknown_end(uid: str) -> list[str]:
    """How a deck holds this tag if only three or four bytes of it were listed."""
    if len(uid) <= SHORT:
        return []
    return [uid[:digits].ljust(LONG, "0") for digits in (SHORT - 2, SHORT)]


def _reversed(listed: str) -> str | None:
    uid = bytes.fromhex(listed)[::-1].hex().upper()
    is_right_already = listed.startswith(NXP) and not uid.startswith(NXP)
    return None if len(uid) == LONG and is_right_already else uid


def _from_first_part(listed: str) -> str | None:
    if len(listed) == SHORT and listed.startswith((CASCADE_TAG, NXP)):
        return listed.removeprefix(CASCADE_TAG).ljust(LONG, "0")
    return None
