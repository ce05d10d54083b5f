"""What the players are told of a device's fault."""

from companion.language.text import Text, Words, sentences
from hardware.faults import DeviceFault, FaultKind

ASK_THE_DOCTOR = Text("For more, run: {command}", command="companion doctor")


def fault_words(fault: DeviceFault) -> Words:
    clue = fault.clue
    match fault.kind:
        case FaultKind.UNPLUGGED:
            return Text("The reader is not plugged in. Plug it in.")
        case FaultKind.BUSY:
            return Text("Another program is using the reader. Stop that program.")
        case FaultKind.FORBIDDEN:
            cause = Text("This user may not use the reader.")
        case FaultKind.MISWIRED:
            return Text(
                "The reader does not answer. Check its wires: {pins}.", pins=clue
            )
        case FaultKind.NOT_SET_UP:
            return Text("Part of the set-up is missing. Run: {command}", command=clue)
        case FaultKind.NO_SUCH_READER:
            return Text("A reader's name is wrong. Write one of: {forms}.", forms=clue)
        case FaultKind.NAMED_TWICE:
            return Text("Two readers are the same device. Name each device once.")
        case FaultKind.PIN_NOT_FREE:
            return Text("{pin} is not free. Choose another in settings.toml.", pin=clue)
        case FaultKind.PAD_OFFLINE:
            return Text("The pad is offline. Check its power and its Wi-Fi.")
        case FaultKind.NO_BROKER:
            return Text(
                "No MQTT broker answers at {address}. Check the network.", address=clue
            )
        case FaultKind.BROKER_REFUSES:
            cause = Text("The MQTT broker does not accept [mqtt] in settings.toml.")
        case FaultKind.OTHER:
            cause = Text("A device cannot be used. Check its cable and its settings.")
    return sentences(cause, ASK_THE_DOCTOR)
