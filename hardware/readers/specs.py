"""From a `--reader` value to a reader. A new kind is one module and one line in `_KINDS`."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module

from hardware.faults import DeviceFault
from hardware.readers.reader import Reader

#: A driver's keyword arguments, or None if the text after the kind is not an address.
_Address = dict[str, int] | dict[str, str] | None


def _spi_address(text: str) -> _Address:
    match = re.fullmatch(r":([0-9]{1,2})\.([0-9]{1,2})", text or ":0.0")
    return {"bus": int(match[1]), "device": int(match[2])} if match else None


def _path_address(text: str) -> _Address:
    path = text.removeprefix(":")
    return {"path": path} if path.strip() and "\0" not in path else None


@dataclass(frozen=True)
class _Kind:
    form: str
    #: A class in `hardware.readers.<kind>`, which is imported only when that kind is asked for.
    driver: str
    address: Callable[[str], _Address]


_KINDS = {
    "rc522": _Kind("rc522, rc522:BUS.DEVICE", "Rc522", _spi_address),
    "pn532": _Kind("pn532:PORT", "Pn532", _path_address),
    "rdm6300": _Kind("rdm6300:PORT", "Rdm6300", _path_address),
    "lines": _Kind("lines:PORT", "Lines", _path_address),
    "usb": _Kind("usb:PATH", "Usb", _path_address),
}


def make_reader(spec: str) -> Reader:
    """The reader that `spec` names, not yet opened."""
    kind, address = _parse(spec)
    driver = getattr(import_module(f"hardware.readers.{kind}"), _KINDS[kind].driver)
    reader: Reader = driver(name=spec, **address)
    return reader


def make_readers(specs: Iterable[str]) -> list[Reader]:
    """One reader for each spec. Two on one device would steal each other's bytes, so that is refused."""
    by_device: dict[object, str] = {}
    for spec in specs:
        device = _device(spec)
        if device in by_device:
            raise DeviceFault(
                f"The readers {by_device[device]!r} and {spec!r} are the same device.",
                "Name each device once.",
            )
        by_device[device] = spec
    return [make_reader(spec) for spec in by_device.values()]


def _parse(spec: str) -> tuple[str, dict[str, int] | dict[str, str]]:
    kind, colon, rest = spec.partition(":")
    kind = kind.lower()
    address = _KINDS[kind].address(colon + rest) if kind in _KINDS else None
    if address is None:
        forms = ", ".join(known.form for known in _KINDS.values())
        raise DeviceFault(
            f"{spec!r} does not name a reader.", f"Write one of: {forms}."
        )
    return kind, address


def _device(spec: str) -> object:
    """What two names for one device have in common, such as a `by-id` link and its target."""
    _, address = _parse(spec)
    return tuple(
        os.path.realpath(part) if isinstance(part, str) else part
        for part in address.values()
    )
