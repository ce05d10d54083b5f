"""What to tell people when a reader hears something that is no sticker's UID.

No sentence here holds the input, which could be a face-down card.
"""

from dataclasses import dataclass

from companion.language.text import Name, Text, Words, sentences
from companion.scene.scene import ReaderState
from companion.state.table_state import TableState
from hardware.readers.reader import ReaderEvent, ReaderEventKind
from hardware.readers.trouble import Trouble


@dataclass(frozen=True)
class Complaint:
    cause: Words
    remedy: Words

    @property
    def words(self) -> Words:
        return sentences(self.cause, self.remedy)

    def naming(self, table: TableState, reader: ReaderState) -> Words:
        """Among several readers, people must be told which it is."""
        if player := table.player_at(reader):
            return Text(
                "The pad of {player}: {fault}", player=Name(player), fault=self.words
            )
        if len(table.readers) > 1:
            return Text("{reader}: {fault}", reader=reader.name, fault=self.words)
        return self.words


NO_STICKER = Complaint(
    Text("That is a phone or a bank card, not a sticker."),
    Text("Take it off the reader."),
)
_UNREADABLE = {
    Trouble.GARBLED: Complaint(
        Text("The reader sends no text, so its speed is probably another."),
        Text("Give the speed in the sketch's Serial.begin, as in lines:PORT@115200."),
    ),
    Trouble.DECIMAL: Complaint(
        Text("The reader sends decimal numbers, and its name must say of which kind."),
        Text(
            "End its name in #decimal, in #espuino for an ESPuino, "
            "or in #mfrc522 for SimpleMFRC522."
        ),
    ),
    Trouble.WRONG_LENGTH: Complaint(
        Text("The reader sends a UID with digits missing."),
        Text("Make it print two hex digits for every byte, with leading zeros."),
    ),
    Trouble.NO_LINE_END: Complaint(
        Text("The reader sends a UID and does not end the line."),
        Text("Make it print with Serial.println."),
    ),
    Trouble.WRONG_KEYS: Complaint(
        Text("The USB reader types something that is not clearly a UID."),
        Text("Set it to type ten decimal digits, then Enter."),
    ),
    Trouble.NO_UID: Complaint(
        Text("The PC/SC reader sees a card, and gets no UID of a sticker from it."),
        Text("Take it off. If the reader has several slots, name one as pcsc:NAME."),
    ),
    Trouble.NO_FRAME: Complaint(
        Text("The reader sends something other than an RDM6300's frames."),
        Text("Check its TX wire and ground. If it prints text, name it as lines:PORT."),
    ),
}


def complaint_about(event: ReaderEvent) -> Complaint | None:
    if event.trouble:
        return _UNREADABLE[event.trouble]
    return NO_STICKER if event.event is ReaderEventKind.NO_STICKER else None
