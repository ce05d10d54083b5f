"""Speaks sentences in order, on a thread of its own, and never falls far behind."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from companion.outputs.voice.engines import Engine
from companion.outputs.voice.playing import Loudspeaker, Playback, Recording
from companion.outputs.voice.troubles import Unspeakable, VoiceTrouble

#: In seconds. A take that could not be begun by then gives way to newer play.
STALE_AFTER = 5.0
MOST_WAITING = 200


@dataclass(frozen=True, eq=False)
class Sentence:
    """A piece of text that waits to be spoken."""

    text: str
    engine: Engine
    device: str
    outlasts_play: bool = False
    made: float = field(default_factory=time.monotonic)


class Speaker:
    """`tell` hears of each trouble, and None when a sentence was played whole."""

    def __init__(self, tell: Callable[[VoiceTrouble | None], None]) -> None:
        self._tell = tell
        #: The first is being rendered or played.
        self._waiting: deque[Sentence] = deque()
        self._loudspeaker = Loudspeaker()
        self._playback: Playback | None = None
        self._silent_until = 0.0
        self._is_closed = False
        self._changed = threading.Condition()
        self._record = lru_cache(maxsize=2)(Recording.of)
        self._thread = threading.Thread(target=self._work, name="voice", daemon=True)
        self._thread.start()

    def add(self, sentences: Iterable[Sentence], after: float = 0) -> None:
        with self._changed:
            self._waiting.extend(sentences)
            while len(self._waiting) > MOST_WAITING:
                self._waiting.pop()
            if after:
                self._silent_until = time.monotonic() + after
            self._changed.notify()

    def hush(self, but_for_takes: bool = False) -> None:
        with self._changed:
            current, self._silent_until = self._current(), 0
            kept = filter(self._outlasts_play, self._waiting) if but_for_takes else ()
            self._waiting = deque(kept)
            if self._playback and self._current() is not current:
                self._playback.stop()
            self._changed.notify()

    def fall_silent(self) -> None:
        """Also frees the sound device for other programs."""
        with self._changed:
            self.hush()
            self._loudspeaker.let_go()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self.fall_silent()
        self._thread.join(2)

    def _current(self) -> Sentence | None:
        return self._waiting[0] if self._waiting else None

    def _outlasts_play(self, sentence: Sentence) -> bool:
        is_begun = self._playback is not None and sentence is self._current()
        is_recent = time.monotonic() - sentence.made < STALE_AFTER
        return sentence.outlasts_play and (is_begun or is_recent)

    def _work(self) -> None:
        while sentence := self._next():
            try:
                self._speak(sentence)
            except Unspeakable as failure:
                self._give_up(sentence)
                self._tell(failure.trouble)

    def _next(self) -> Sentence | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            return None if self._is_closed else self._current()

    def _speak(self, sentence: Sentence) -> None:
        recording = self._recording(sentence)
        with self._changed:
            while (left := self._silent_until - time.monotonic()) > 0:
                self._changed.wait(left)
            if self._current() is not sentence:
                return
            self._playback = playback = self._loudspeaker.play(recording)
            following = self._waiting[1] if len(self._waiting) > 1 else None
        if following:
            with suppress(Unspeakable):  # it is told when its turn comes
                self._recording(following)
        was_heard = playback.finish()
        with self._changed:
            self._playback = None
            if self._current() is sentence:
                self._waiting.popleft()
        if was_heard:
            self._tell(None)

    def _recording(self, sentence: Sentence) -> Recording:
        return self._record(sentence.text, sentence.engine, sentence.device)

    def _give_up(self, failed: Sentence) -> None:
        with self._changed:
            self._playback = None
            if self._current() is failed:
                self._waiting.clear()
