"""The panel: presses come in, and cues go out as light and sound."""

import logging
import threading
import time
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hardware.faults import DeviceFault, FaultKind
from hardware.header import header_pins
from hardware.latest import Latest
from hardware.pace import PollingPace
from hardware.panel.button import Button
from hardware.panel.wiring import Wiring

#: Seconds between looks at the buttons.
LOOK_IN_PLAY, LOOK_WHEN_IDLE, LOOK_WHILE_CHANGING = 0.01, 0.04, 0.003
NO_BACK_END = DeviceFault(
    "gpiozero has no back end for the pins.",
    "On a Pi run: sudo apt install python3-lgpio, "
    "and make the venv with --system-site-packages.",
    FaultKind.NOT_SET_UP,
    "sudo apt install python3-lgpio",
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Beat:
    """A moment of one note, or of silence, with these lights on."""

    seconds: float
    hertz: float | None = None
    lights: Collection[str] = ()


@dataclass(frozen=True)
class Cue:
    """What the panel plays in answer to one input."""

    beats: Sequence[Beat] = ()
    #: The lights that stay on afterwards.
    resting: Collection[str] = ()


class Panel:
    """Buttons, lights and a buzzer. `on_press` is called on a thread of its own.

    It gets the button's name, or its word in `held` if the button was held down.

    Buttons are polled. To report edges instead, lgpio wakes the process every half
    a millisecond, all day long.
    """

    def __init__(
        self,
        wiring: Wiring,
        on_press: Callable[[str], None],
        pin_factory: Any = None,
        held: Mapping[str, str] | None = None,
    ) -> None:
        from gpiozero import LED, InputDevice, TonalBuzzer

        self._on_press = on_press
        self._pin_factory = pin_factory
        self._devices: list[Any] = []
        self._wires = {
            Button(name, (held or {}).get(name)): self._claim(
                f"the {name} button", InputDevice, pin, pull_up=True
            )
            for name, pin in wiring.buttons.items()
        }
        self._lights = {
            name: self._claim(f"the {name} light", LED, pin)
            for name, pin in wiring.lights.items()
        }
        self._buzzer = None
        if (pin := wiring.buzzer) is not None:
            self._buzzer = self._claim("the buzzer", TonalBuzzer, pin, octaves=2)
        self._pace = PollingPace(LOOK_IN_PLAY, LOOK_WHEN_IDLE, time)
        self._cues = Latest(self._perform, "panel")
        self._closing = False
        self._poller = threading.Thread(target=self._poll, name="buttons", daemon=True)
        self._poller.start()

    def show(self, cue: Cue) -> None:
        """Returns at once. Whatever is still playing is cut short."""
        self._pace.stir()
        self._cues.put(cue)

    def close(self) -> None:
        self._closing = True
        self._poller.join(2)
        self._cues.close()
        self._release()

    def _claim(self, part: str, kind: Any, pin: int, **settings: float) -> Any:
        from gpiozero import BadPinFactory

        try:
            with warnings.catch_warnings(action="ignore"):
                pins = self._pin_factory or header_pins()
                device = kind(pin, pin_factory=pins, **settings)
        except BadPinFactory:
            raise NO_BACK_END from None
        except Exception as error:  # lgpio raises a plain one for a busy pin
            self._release()
            reason = str(error) or type(error).__name__
            raise DeviceFault(
                f"Cannot use GPIO{pin} for {part} ({reason}).",
                "Stop the program that holds it (gpioinfo names it), "
                "or choose another pin in settings.toml.",
                FaultKind.PIN_NOT_FREE,
                f"GPIO{pin}",
            ) from None
        self._devices.append(device)
        return device

    def _release(self) -> None:
        while self._devices:
            self._devices.pop().close()

    def _poll(self) -> None:
        # Asking a pin costs a fraction of asking its device.
        pins = {button: wire.pin for button, wire in self._wires.items()}
        while pins and not self._closing:
            now = time.monotonic()
            for button, pin in pins.items():
                if word := button.look(is_down=not pin.state, now=now):
                    self._report(word)
            is_changing = any(button.is_changing for button in pins)
            time.sleep(LOOK_WHILE_CHANGING if is_changing else self._pace.pause)

    def _report(self, word: str) -> None:
        self._pace.stir()
        try:
            self._on_press(word)
        except Exception:  # one mishandled press must not end the polling
            log.exception("Could not handle the %s button", word)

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

            # Named as a frequency, or gpiozero takes one below 128 for a MIDI note.
            self._buzzer.play(hertz and Tone(frequency=hertz))
