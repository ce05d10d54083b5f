"""From a `--reader` value to a reader.

A new kind is a module, a function here that reads its address, and a line in `_KINDS`.
"""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from hardware.broker.address import ANONYMOUS, BrokerAccess, BrokerAddress, is_one_topic
from hardware.faults import DeviceFault, FaultKind
from hardware.readers.lines import USUAL_BAUD, Lines
from hardware.readers.mqtt import Mqtt
from hardware.readers.numbering import Numbering
from hardware.readers.pcsc import Pcsc
from hardware.readers.pn532 import Pn532
from hardware.readers.rc522 import Rc522
from hardware.readers.rdm6300 import Rdm6300
from hardware.readers.reader import Reader
from hardware.readers.usb import Usb

BAUDS = range(300, 4_000_001)


@dataclass(frozen=True)
class ReaderOptions:
    """What the settings say about readers, beyond their names."""

    #: In decibels; None for the chip's own.
    rc522_gain: int | None = None
    mqtt: BrokerAccess = ANONYMOUS


DEFAULTS = ReaderOptions()


@dataclass(frozen=True)
class ReaderPlan:
    """A `--reader` value that has been understood."""

    #: What two names for one device share, such as a `by-id` link and its target.
    device: str
    make: Callable[[ReaderOptions], Reader]
    #: The Linux group whose members may open the device.
    group: str | None = None


def _rc522(name: str, address: str | None) -> ReaderPlan | None:
    if address is None:
        address = "0.0"
    match = re.fullmatch(r"(?P<bus>[0-9]{1,2})\.(?P<device>[0-9]{1,2})", address)
    if not match:
        return None
    bus, device = int(match["bus"]), int(match["device"])
    return ReaderPlan(
        f"/dev/spidev{bus}.{device}",
        lambda options: Rc522(name, bus, device, gain=options.rc522_gain),
        group="spi",
    )


def _pn532(name: str, address: str | None) -> ReaderPlan | None:
    return _on_path(address, lambda path: Pn532(name, path), group="dialout")


def _rdm6300(name: str, address: str | None) -> ReaderPlan | None:
    return _on_path(address, lambda path: Rdm6300(name, path), group="dialout")


def _lines(name: str, address: str | None) -> ReaderPlan | None:
    address, numbering = _split_off_numbering(address)
    baud = USUAL_BAUD
    if match := re.fullmatch(r"(?P<port>.*)@(?P<baud>[^/]*)", address):
        if re.fullmatch("[0-9]{1,7}", match["baud"]) and int(match["baud"]) in BAUDS:
            address, baud = match["port"], int(match["baud"])
        elif not os.path.lexists(match.string):  # a port's own name may hold an @
            return None
    return _on_path(
        address, lambda path: Lines(name, path, baud, numbering), group="dialout"
    )


def _usb(name: str, address: str | None) -> ReaderPlan | None:
    return _on_path(address, lambda path: Usb(name, path), group="input")


def _pcsc(name: str, address: str | None) -> ReaderPlan | None:
    wanted = (address or "").strip()
    if address is not None and not wanted:
        return None
    return ReaderPlan(f"pcsc:{wanted.casefold()}", lambda _options: Pcsc(name, wanted))


def _mqtt(name: str, address: str | None) -> ReaderPlan | None:
    address, numbering = _split_off_numbering(address)
    place, _, topic = address.partition("/")
    broker = BrokerAddress.parse(place)
    if broker is None and "@" in name:  # the usual refusal would show the password
        raise DeviceFault(
            "A reader's name cannot hold a login.",
            "Write mqtt:HOST:PORT/TOPIC, and the login under [mqtt] in settings.toml.",
            FaultKind.NO_SUCH_READER,
            FORMS,
        )
    if broker is None or not is_one_topic(topic):
        return None
    return ReaderPlan(
        f"mqtt:{broker}/{topic}",
        lambda options: Mqtt(name, broker, topic, options.mqtt, numbering),
    )


def _split_off_numbering(address: str | None) -> tuple[str, Numbering]:
    """An address may end in a word such as `#decimal`."""
    address = address or ""
    for numbering in Numbering:
        if address.lower().endswith(f"#{numbering}"):
            return address.rpartition("#")[0], numbering
    return address, Numbering.HEX


def _on_path(
    path: str | None, make: Callable[[str], Reader], group: str
) -> ReaderPlan | None:
    if path is None or not path.strip() or "\0" in path:
        return None
    return ReaderPlan(os.path.realpath(path), lambda _options: make(path), group)


@dataclass(frozen=True)
class _Kind:
    """One kind of reader, and how its name is written."""

    forms: str
    #: Takes the whole value, and what follows its first colon if it has one.
    plan: Callable[[str, str | None], ReaderPlan | None]


_KINDS = {
    "rc522": _Kind("rc522, rc522:BUS.DEVICE", _rc522),
    "pn532": _Kind("pn532:PORT", _pn532),
    "rdm6300": _Kind("rdm6300:PORT", _rdm6300),
    "lines": _Kind("lines:PORT, lines:PORT@BAUD", _lines),
    "usb": _Kind("usb:PATH", _usb),
    "pcsc": _Kind("pcsc, pcsc:NAME", _pcsc),
    "mqtt": _Kind("mqtt:HOST:PORT/TOPIC", _mqtt),
}
FORMS = ", ".join(kind.forms for kind in _KINDS.values())


def plan_for(spec: str) -> ReaderPlan:
    word, colon, address = spec.partition(":")
    kind = _KINDS.get(word.lower())
    if kind and (plan := kind.plan(spec, address if colon else None)):
        return plan
    raise DeviceFault(
        f"{spec!r} does not name a reader.",
        f"Write one of: {FORMS}.",
        FaultKind.NO_SUCH_READER,
        FORMS,
    )


def impersonal_name(spec: str) -> str:
    """Its kind and its settings, without its path, host or topic."""
    kind, _, address = spec.lower().partition(":")
    if kind not in _KINDS:
        return "of no known kind"
    address, numbering = _split_off_numbering(address)
    bus_or_speed = re.search(r"^[0-9]{1,2}\.[0-9]{1,2}$|@[0-9]{3,7}$", address)
    details = [bus_or_speed[0]] if bus_or_speed else []
    if numbering is not Numbering.HEX:
        details.append(f"#{numbering}")
    return " ".join([kind, *details])


def make_reader(spec: str, options: ReaderOptions = DEFAULTS) -> Reader:
    """The reader that `spec` names, not yet opened."""
    return plan_for(spec).make(options)


def make_readers(
    specs: Iterable[str], options: ReaderOptions = DEFAULTS
) -> list[Reader]:
    """One for each spec. Two on one device would steal each other's bytes."""
    by_device: dict[str, str] = {}
    for spec in specs:
        device = plan_for(spec).device
        if device in by_device:
            raise DeviceFault(
                f"The readers {by_device[device]!r} and {spec!r} are the same device.",
                "Name each device once.",
                FaultKind.NAMED_TWICE,
            )
        by_device[device] = spec
    return [make_reader(spec, options) for spec in by_device.values()]
