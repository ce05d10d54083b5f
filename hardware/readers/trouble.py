"""Why input could not be read. It never holds the input, which may be a secret."""

from enum import Enum

from hardware.faults import DeviceFault


class Trouble(Enum):
    GARBLED = "garbled"
    DECIMAL = "decimal"
    WRONG_LENGTH = "wrong-length"
    NO_LINE_END = "no-line-end"
    WRONG_KEYS = "wrong-keys"
    NO_FRAME = "no-frame"
    NO_UID = "no-uid"

    def as_fault(self) -> DeviceFault:
        return DeviceFault(*_CAUSE_AND_REMEDY[self])


_CAUSE_AND_REMEDY = {
    Trouble.GARBLED: (
        "The reader sends no text, so its speed is probably another.",
        "Give the speed in the sketch's Serial.begin, as in lines:PORT@115200.",
    ),
    Trouble.DECIMAL: (
        "The reader sends decimal numbers, of unknown byte order.",
        "Make it print the UID in hex.",
    ),
    Trouble.WRONG_LENGTH: (
        "The reader sends a UID with digits missing.",
        "Make it print two hex digits for every byte, with leading zeros.",
    ),
    Trouble.NO_LINE_END: (
        "The reader sends a UID and does not end the line.",
        "Make it print with Serial.println.",
    ),
    Trouble.WRONG_KEYS: (
        "The USB reader types something that is not clearly a UID.",
        "Set it to type ten decimal digits, then Enter.",
    ),
    Trouble.NO_UID: (
        "The PC/SC reader sees a card, and gets no UID of a sticker from it.",
        "Take it off. If the reader has several slots, name one as pcsc:NAME.",
    ),
    Trouble.NO_FRAME: (
        "The reader sends something other than an RDM6300's frames.",
        "Check its TX wire and ground. If it prints text, name it as lines:PORT.",
    ),
}
