"""The keys of `settings.toml`, and what they mean."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from companion.engine.errors import BadInput
from companion.formats.settings import values
from companion.language.catalogues import available_languages, first_available
from companion.language.language import ENGLISH
from companion.language.text import excerpt, one_of
from companion.scene.panel import BUTTONS, LIGHTS
from companion.scene.voice import BRIEF, DEFAULT_DEVICE, MODES
from hardware.broker.address import ANONYMOUS, BrokerAccess
from hardware.panel.wiring import Wiring


@dataclass(frozen=True)
class Settings:
    """What the file says. A plain key has a field of the same name."""

    readers: tuple[str, ...] = ()
    #: A reader for each seat from the first, or "" for a seat that has none.
    pads: tuple[str, ...] = ()
    #: In decibels; None for the chip's own.
    rc522_gain: int | None = None

    #: None until somebody has chosen one.
    language: str | None = None

    web: str | None = None
    #: Whether paired phones may work the table.
    remote: bool = False

    voice: bool = False
    voice_mode: str = BRIEF
    voice_device: str = DEFAULT_DEVICE

    animations: bool = True
    points_left: bool = False

    #: The address of a club's broker, and this table's name there.
    club: str | None = None
    table: str | None = None

    wiring: Wiring = field(default_factory=Wiring)
    mqtt: BrokerAccess = ANONYMOUS


def _language(name: str, value: object) -> str:
    code = first_available([str(value)])  # so "de_AT" will do
    return code or values.choice(name, value, available_languages())


def _table_name(name: str, value: object) -> str:
    return str(value) if type(value) is int else values.text(name, value)


def _sound_device(name: str, value: object) -> str:
    device = values.text(name, value).strip()
    if not device.isprintable():
        raise BadInput(f"{name} is no device's name. companion doctor lists them.")
    return device or DEFAULT_DEVICE


def _gain(name: str, value: object) -> int:
    from hardware.readers.rc522.chip import GAINS  # most commands need no driver

    decibels = str(value).lower().removesuffix("db")
    return int(values.choice(name, decibels, [str(gain) for gain in GAINS]))


#: The keys that stand above the first heading, each with the check of its value.
PLAIN_KEYS: Mapping[str, Callable[[str, object], Any]] = {
    "readers": values.reader_list,
    "pads": values.reader_list,
    "rc522_gain": _gain,
    "language": _language,
    "web": values.address,
    "remote": values.flag,
    "voice": values.flag,
    "voice_mode": partial(values.choice, choices=MODES),
    "voice_device": _sound_device,
    "animations": values.flag,
    "points_left": values.flag,
    "club": values.address,
    "table": _table_name,
}
KEYS = (*PLAIN_KEYS, "buzzer", "buttons", "lights", "mqtt")
_MQTT_KEYS = ("username", "password", "tls", "ca_file")


def settings_from(document: Mapping[str, Any], home: Path) -> Settings:
    _check_names(document, KEYS, "setting")
    plain = {
        name: check(name, document[name])
        for name, check in PLAIN_KEYS.items()
        if name in document
    }
    mqtt = _broker_access(_under_heading(document, "mqtt"), home)
    return Settings(**plain, wiring=_wiring(document), mqtt=mqtt)


def _wiring(document: Mapping[str, Any]) -> Wiring:
    buttons = _pins(document, "buttons", BUTTONS)
    lights = _pins(document, "lights", LIGHTS)
    buzzer = values.pin("buzzer", document["buzzer"]) if "buzzer" in document else None
    return Wiring(buttons, lights, buzzer)


def _pins(
    document: Mapping[str, Any], heading: str, parts: Sequence[str]
) -> dict[str, int]:
    pins = _under_heading(document, heading)
    _check_names(pins, parts, f"part under [{heading}]")
    return {name: values.pin(name, pin) for name, pin in pins.items()}


def _broker_access(table: Mapping[str, Any], home: Path) -> BrokerAccess:
    _check_names(table, _MQTT_KEYS, "setting under [mqtt]")
    username, password, ca_file = (
        values.text(name, table.get(name, "")) or None
        for name in ("username", "password", "ca_file")
    )
    tls = values.flag("tls", table.get("tls", ca_file is not None))
    if password and not username:
        raise BadInput("A password needs a username. Add one under [mqtt].")
    authority = home / ca_file if ca_file else None
    return BrokerAccess(username, password, tls, authority)


def _under_heading(document: Mapping[str, Any], heading: str) -> Mapping[str, Any]:
    table = document.get(heading, {})
    if not isinstance(table, dict):
        raise BadInput(
            f"{heading} must be a heading. "
            f"Write [{heading}], then each of its settings on a line."
        )
    return table


def _check_names(table: Mapping[str, Any], known: Sequence[str], noun: str) -> None:
    for name in table:
        if name in known:
            continue
        if name in _MQTT_KEYS:
            raise BadInput(f"{name} is in the wrong place. Move it under [mqtt].")
        if name in KEYS:
            remedy = "Move it above the first [heading]."
        else:
            remedy = f"Use {ENGLISH.say(one_of(known))}."
        raise BadInput(f"There is no {noun} called {excerpt(name)}. {remedy}")
