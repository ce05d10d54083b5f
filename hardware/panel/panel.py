"""The panel: presses come in, and cues go out as light and sound on a thread of their own."""

import threading
import time
import warnings
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from hardware.faults import DeviceFault
from hardware.latest import Latest
from hardware.panel.wiring import Wiring

#: A press counts once the button has been still this long. gpiozero's own `bounce_time` drops short presses.
BOUNCE = 0.04
HOLD = 2.0
HELD = {"undo": "menu"}
NO_BACK_END = DeviceFault(
    "gpiozero has no back end for the pins.",
    "On a Pi run: sudo apt install python3-lgpio, and make the venv with --system-site-packages.",
)


@dataclass(frozen=True)
class Beat:
    seconds: float
    hertz: float | None = None
    lights: Collection[str] = ()


@dataclass(frozen=True)
class Cue:
    beats: Sequence[Beat] = ()
    #: The lights that stay on afterwards.
    resting: Collection[str] = ()


class _Debounced:
    """A button with a second meaning reports on release, so that holding it is not also a press."""

    def __init__(self, button: Any, word: str, on_press: Callable[[str], None]) -> None:
        self._button, self._word, self._on_press = button, word, on_press
        self._moved_at = -BOUNCE
        self._waiting_for_release = False
        button.when_pressed, button.when_released = self._pressed, self._released
        if word in HELD:
            button.when_held = self._held

    def _pressed(self) -> None:
        was_still, self._moved_at = (
            time.monotonic() - self._moved_at >= BOUNCE,
            time.monotonic(),
        )
        if was_still and self._word in HELD:
            self._waiting_for_release = True
        elif was_still:
            self._on_press(self._word)

    def _released(self) -> None:
        self._moved_at = time.monotonic()
        if self._waiting_for_release:
            threading.Timer(BOUNCE / 2, self._report_if_still_up).start()

    def _report_if_still_up(self) -> None:
        if (
            self._waiting_for_release
            and not self._button.closed
            and not self._button.is_pressed
        ):
            self._waiting_for_release = False
            self._on_press(self._word)

    def _held(self) -> None:
        self._waiting_for_release = False
        self._on_press(HELD[self._word])


class Panel:
    def __init__(
        self, wiring: Wiring, on_press: Callable[[str], None], pin_factory: Any = None
    ) -> None:
        from gpiozero import LED, Button, TonalBuzzer

        self._pin_factory = pin_factory
        self._devices: list[Any] = []
        self._buttons = [
            _Debounced(
                self._claim(f"the {word} button", Button, pin, hold_time=HOLD),
                word,
                on_press,
            )
            for word, pin in wiring.buttons.items()
        ]
        self._lights = {
            name: self._claim(f"the {name} light", LED, pin)
            for name, pin in wiring.lights.items()
        }
        buzzer = wiring.buzzer
        self._buzzer = (
            None
            if buzzer is None
            else self._claim("the buzzer", TonalBuzzer, buzzer, octaves=2)
        )
        self._cues = Latest(self._perform, "panel")

    def show(self, cue: Cue) -> None:
        """Returns at once. Whatever is still playing is cut short."""
        self._cues.put(cue)

    def close(self) -> None:
        self._cues.close()
        self._release()

    def _claim(self, part: str, kind: Any, pin: int, **settings: float) -> Any:
        from gpiozero import BadPinFactory

        try:
            with warnings.catch_warnings(
                action="ignore"
            ):  # one for each back end that it tries
                self._devices.append(
                    kind(pin, pin_factory=self._pin_factory, **settings)
                )
        except Exception as error:  # lgpio raises a plain one for a busy pin
            self._release()
            if isinstance(error, BadPinFactory):
                raise NO_BACK_END from None
            raise DeviceFault(
                f"Cannot use GPIO{pin} for {part} ({str(error) or type(error).__name__}).",
                "Stop the program that holds it (gpioinfo names it), or choose another pin in settings.toml.",
            ) from None
        return self._devices[-1]

    def _release(self) -> None:
        while self._devices:
            self._devices.pop().close()

    def _perform(self, cues: Latest[Cue]) -> None:
        for cue in cues:
            for beat in cue.beats:
                self._set(beat.hertz, beat.lights)
                if cues.outdated(within=beat.seconds):
                    break
            else:
                self._set(None, cue.resting)
        self._set(None, ())

    def _set(self, hertz: float | None, lights: Collection[str]) -> None:
        for name, light in self._lights.items():
            light.value = name in lights
        if self._buzzer:
            from gpiozero.tones import Tone

            # Said to be a frequency, or gpiozero takes a number below 128 for a MIDI note.
            self._buzzer.play(hertz and Tone(frequency=hertz))
