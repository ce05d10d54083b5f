"""`doctor`'s check of the voice. It says a sentence, as the table would."""

from collections.abc import Iterator

from companion.cli.finding import Finding
from companion.formats.settings import Settings
from companion.formats.sound_devices import sound_devices
from companion.language.language import ENGLISH, Language
from companion.language.text import Text
from companion.outputs.voice.engines import Casting, cast, engines_for
from companion.outputs.voice.playing import Loudspeaker, Recording
from companion.outputs.voice.troubles import Unspeakable, VoiceTrouble

SAMPLE = Text("This is the voice of the table.")
_HELD = Finding(
    "note",
    "Sound",
    "A running companion holds the sound device.",
    "To test it, stop that first: sudo systemctl stop 'companion-*'",
).impersonal()


def examine_voice(
    settings: Settings, language: Language, is_table_running: bool = False
) -> Iterator[Finding]:
    try:
        casting = cast(language)
        yield _engine(casting).impersonal()
        yield _HELD if is_table_running else _play(casting, settings.voice_device)
    except Unspeakable as failure:
        yield _fault(failure.trouble)
    devices = [f"{each.name} ({ENGLISH.say(each.label)})" for each in sound_devices()]
    remedy = (
        "If you heard nothing, choose another in the Voice menu, or set voice_device."
    )
    yield Finding("note", "Sound devices", f"{', '.join(devices)}.", remedy)


def _play(casting: Casting, device: str) -> Finding:
    recording = Recording.of(casting.language.say(SAMPLE), casting.engine, device)
    loudspeaker = Loudspeaker()
    try:
        loudspeaker.play(recording).finish()
    finally:
        loudspeaker.let_go()
    return Finding("ok", "Sound", f"A sentence was played on {device}.")


def _engine(casting: Casting) -> Finding:
    if casting.trouble:
        return _fault(casting.trouble)
    code, program = casting.language.code, casting.engine.program
    text = f"{program} speaks the language {code}."
    best = engines_for(code)[0]
    if best == casting.engine:
        return Finding("ok", "Voice", text)
    remedy = f"For a clearer voice, run: sudo apt install {' '.join(best.packages)}"
    remedy += " (32-bit Raspberry Pi OS may not have it)"
    return Finding("note", "Voice", text, remedy)


def _fault(trouble: VoiceTrouble) -> Finding:
    cause, remedy = ENGLISH.say(trouble.cause), ENGLISH.say(trouble.remedy)
    # The cause may quote a program, or the name of a device.
    return Finding("FAULT", "Voice", cause, remedy, shareable=f"Voice: {remedy}")
