"""Why nothing is heard, and what to do about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.language.text import Text, Words, sentences


@dataclass(frozen=True)
class VoiceTrouble:
    """Why the voice is silent or speaks English, and what mends that."""

    cause: Words
    remedy: Words

    @property
    def words(self) -> Words:
        return sentences(self.cause, self.remedy)


class Unspeakable(Exception):
    """Nothing can be heard."""

    def __init__(self, trouble: VoiceTrouble) -> None:
        self.trouble = trouble


def no_engine(packages: Sequence[str]) -> VoiceTrouble:
    cause = Text("The voice is silent, because no speech program is installed.")
    return VoiceTrouble(cause, _install(packages))


def speaks_english(packages: Sequence[str]) -> VoiceTrouble:
    cause = Text("No voice for this language is installed, so it speaks English.")
    return VoiceTrouble(cause, _install(packages) if packages else "")


def engine_failed(program: str, error: str, packages: Sequence[str]) -> VoiceTrouble:
    cause = Text(
        "The voice is silent, because {program} failed ({error}).",
        program=program,
        error=error,
    )
    return VoiceTrouble(cause, _install(["--reinstall", *packages]))


def no_player() -> VoiceTrouble:
    cause = Text("The voice is silent, because nothing here can play sound.")
    return VoiceTrouble(cause, _install(["alsa-utils"]))


def cannot_play(device: str, error: str) -> VoiceTrouble:
    cause = Text(
        "The voice cannot be played on the sound device {device} ({error}).",
        device=device,
        error=error,
    )
    return VoiceTrouble(cause, Text("Plug it in, or choose another in the Voice menu."))


def _install(packages: Sequence[str]) -> Words:
    command = " ".join(["sudo apt install", *packages])
    return Text("To get it, run: {command}", command=command)
