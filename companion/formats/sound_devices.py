"""The sound devices, from the list that `aplay -L` prints."""

import re
import subprocess
from dataclasses import dataclass

from companion.language.text import Text, Words
from companion.scene.voice import DEFAULT_DEVICE

PLAYER = "aplay"
#: One entry for each card, which converts any format, and the sound servers.
_WORTH_OFFERING = re.compile(r"sysdefault:CARD=.+|pulse|pipewire|bluealsa")
_ENTRY = re.compile(r"^(\S+)\n(?:[ \t]+(.*))?", re.MULTILINE)
_PI_HDMI = re.compile(r"CARD=vc4hdmi(\d?)$")


@dataclass(frozen=True)
class SoundDevice:
    #: As `voice_device` takes it.
    name: str
    label: Words


SYSTEMS_CHOICE = SoundDevice(DEFAULT_DEVICE, Text("The system's choice"))


def sound_devices() -> list[SoundDevice]:
    try:
        listing = subprocess.run([PLAYER, "-L"], capture_output=True, timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        listing = b""
    return devices_in(listing.decode(errors="replace"))


def devices_in(listing: str) -> list[SoundDevice]:
    found = [
        SoundDevice(name, _label(name, description))
        for name, description in _ENTRY.findall(listing)
        if _WORTH_OFFERING.fullmatch(name)
    ]
    return [SYSTEMS_CHOICE, *found]


def _label(name: str, description: str) -> Words:
    if hdmi := _PI_HDMI.search(name):
        return f"HDMI {hdmi[1]}".strip()
    if name.endswith("CARD=Headphones"):
        return Text("The headphone jack")
    return description.partition(",")[0].strip() or name
