"""The speech programs, and the best one that is installed for a language.

Each gets its text on standard input, where a name cannot be taken for an option.
"""

import shutil
import subprocess
import tempfile
import wave
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from companion.language.language import ENGLISH, Language
from companion.outputs.voice import troubles
from companion.outputs.voice.sound import Sound
from companion.outputs.voice.troubles import Unspeakable, VoiceTrouble

ESPEAK = "espeak-ng"
#: In seconds, for one sentence.
PATIENCE = 20
_PICO_VOICES = {
    "en": "en-GB",
    "de": "de-DE",
    "es": "es-ES",
    "fr": "fr-FR",
    "it": "it-IT",
}
_DICTIONARY = "/var/lib/mecab/dic/open-jtalk/naist-jdic"
_JAPANESE_VOICE = (
    "/usr/share/hts-voice/nitech-jp-atr503-m001/nitech_jp_atr503_m001.htsvoice"
)
#: What Open JTalk answers to a text with no sound in it, such as a lone ー.
_NOTHING_TO_SAY = b"No phoneme"


@dataclass(frozen=True)
class Engine:
    """A program that turns a sentence into a WAV file."""

    program: str
    options: tuple[str, ...]
    #: The option that names the file.
    writes: str
    #: Debian's.
    packages: tuple[str, ...]
    needs: tuple[str, ...] = ()

    @property
    def is_installed(self) -> bool:
        has_data = all(Path(path).exists() for path in self.needs)
        return has_data and shutil.which(self.program) is not None

    def render(self, text: str) -> Sound:
        try:
            with tempfile.TemporaryDirectory(prefix="companion-voice-") as folder:
                return self._render_to(Path(folder) / "speech.wav", text)
        except (OSError, EOFError, wave.Error, subprocess.TimeoutExpired) as error:
            raise self._failure(str(error) or "no sound") from None

    def _render_to(self, path: Path, text: str) -> Sound:
        done = subprocess.run(
            [self.program, *self.options, self.writes, path],
            input=f"{text}\n".encode(),
            capture_output=True,
            timeout=PATIENCE,
        )
        if _NOTHING_TO_SAY in done.stderr:
            return Sound(b"", rate=16_000)
        if done.returncode:
            raise self._failure(last_line(done.stderr) or f"status {done.returncode}")
        return Sound.from_file(path)

    def _failure(self, error: str) -> Unspeakable:
        return Unspeakable(troubles.engine_failed(self.program, error, self.packages))


OPEN_JTALK = Engine(
    "open_jtalk",
    ("-x", _DICTIONARY, "-m", _JAPANESE_VOICE, "-r", "1.1"),
    writes="-ow",
    packages=(
        "open-jtalk",
        "open-jtalk-mecab-naist-jdic",
        "hts-voice-nitech-jp-atr503-m001",
    ),
    needs=(_DICTIONARY, _JAPANESE_VOICE),
)


def pico(code: str) -> Engine:
    return Engine("pico2wave", ("-l", _PICO_VOICES[code]), "-w", ("libttspico-utils",))


def espeak(code: str) -> Engine:
    return Engine(ESPEAK, ("-v", code, "-s", "165", "--stdin"), "-w", (ESPEAK,))


def engines_for(code: str) -> list[Engine]:
    """The clearest first. For each kanji, espeak-ng would say "Chinese letter"."""
    if code == "ja":
        return [OPEN_JTALK]
    if code in _PICO_VOICES:
        return [pico(code), espeak(code)]
    is_unknown = shutil.which(ESPEAK) and not _espeak_knows(code)
    return [] if is_unknown else [espeak(code)]


@dataclass(frozen=True)
class Casting:
    """Who speaks, and in which language."""

    engine: Engine
    language: Language
    #: Why that is not the table's language, if it is not.
    trouble: VoiceTrouble | None = None


def cast(language: Language) -> Casting:
    """Raises `Unspeakable` if not even English can be spoken."""
    wanted = engines_for(language.code)
    if engine := _first_installed(wanted):
        return Casting(engine, language)
    packages = wanted[-1].packages if wanted else ()
    if engine := _first_installed(engines_for(ENGLISH.code)):
        return Casting(engine, ENGLISH, troubles.speaks_english(packages))
    raise Unspeakable(troubles.no_engine(packages))


def last_line(output: bytes) -> str:
    lines = output.decode(errors="replace").strip().splitlines()
    return lines[-1].strip()[:200] if lines else ""


def _first_installed(engines: list[Engine]) -> Engine | None:
    return next((engine for engine in engines if engine.is_installed), None)


@cache
def _espeak_knows(code: str) -> bool:
    asked = [ESPEAK, "-q", "-v", code, "."]
    return not subprocess.run(asked, capture_output=True, timeout=PATIENCE).returncode
