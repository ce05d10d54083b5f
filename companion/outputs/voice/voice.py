"""The voice as an output. Each scene says whether it is on, and in which language."""

import re
import textwrap
from collections.abc import Callable, Iterator

from companion.engine.inputs import Control
from companion.language.text import Text, Words
from companion.outputs.plain_on_fault import plain_on_fault
from companion.outputs.suspense import seconds_of_suspense
from companion.outputs.voice.engines import Casting, cast
from companion.outputs.voice.pronunciation import Pronunciation
from companion.outputs.voice.script import Narrator, ScriptLine
from companion.outputs.voice.speaker import Sentence, Speaker
from companion.outputs.voice.troubles import Unspeakable, VoiceTrouble
from companion.scene.scene import Scene

#: In characters. Open JTalk reads at most 1,023 bytes, and a short text starts soon.
LONGEST = 200
_AFTER_A_SENTENCE = re.compile(r"(?<=[^\d][.!?]) |(?<=[。！？])")


class Voice:
    """`report` is told each trouble once, until it has passed or a setting changes."""

    def __init__(self, report: Callable[[Words], None], has_screen: bool) -> None:
        self._report = report
        self._has_screen = has_screen
        self._narrator = Narrator()
        self._speaker = Speaker(self._note_playing)
        self._set_up: object = None
        self._casting_trouble: VoiceTrouble | None = None
        self._playing_trouble: VoiceTrouble | None = None

    def show(self, scene: Scene) -> None:
        if self._set_up != (set_up := (scene.voice, scene.language)):
            self._set_up, self._casting_trouble = set_up, None
            self._playing_trouble = None
        if scene.fresh:
            self._speaker.hush(but_for_takes=scene.was_played)
        if not scene.voice.is_on:
            self._speaker.fall_silent()
            return
        if scene.fresh and scene.answer and scene.answer.request is Control.REPEAT:
            # Whoever asks in vain is told why again.
            self._casting_trouble = self._playing_trouble = None
        lines = self._narrator.lines_for(scene)
        if lines and (casting := self._cast(scene)):
            wait = 0.0
            if self._has_screen:
                wait = plain_on_fault(Text("The voice"), seconds_of_suspense, scene)
            self._speaker.add(sentences_of(lines, scene, casting), wait)

    def close(self) -> None:
        self._speaker.close()

    def _cast(self, scene: Scene) -> Casting | None:
        """Afresh each time, so that an engine is used as soon as it is installed."""
        casting = None
        try:
            casting = cast(scene.language)
            trouble = casting.trouble
        except Unspeakable as failure:
            trouble = failure.trouble
        if trouble and trouble != self._casting_trouble:
            self._report(trouble.words)
        self._casting_trouble = trouble
        return casting

    def _note_playing(self, trouble: VoiceTrouble | None) -> None:
        if trouble and not self._playing_trouble:
            self._report(trouble.words)
        self._playing_trouble = trouble


def sentences_of(
    lines: list[ScriptLine], scene: Scene, casting: Casting
) -> list[Sentence]:
    aloud = Pronunciation(casting.language, scene.roster)
    return [
        Sentence(text, casting.engine, scene.voice.device, line.outlasts_play)
        for line in lines
        for text in _in_pieces(aloud.sentence(line.words))
    ]


def _in_pieces(text: str) -> Iterator[str]:
    for sentence in _AFTER_A_SENTENCE.split(text) if len(text) > LONGEST else [text]:
        yield from textwrap.wrap(sentence, LONGEST)
