"""`doctor`: what is wrong with the set-up, and how to mend it."""

import queue
import sys
import time
from contextlib import closing, suppress

import click

from companion.cli.checks import examine
from companion.cli.options import reader_option
from companion.engine.errors import BadInput
from companion.formats.settings import read_settings
from companion.outputs.panel.cues import SEAT_PITCHES
from companion.storage.data_directory import find_data_directory
from hardware.panel.panel import Beat, Cue, Panel


@click.command()
@reader_option
@click.option(
    "--panel",
    is_flag=True,
    help="Then light each light, sound the buzzer and ask for each button.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0.1, 600),
    default=8.0,
    help="How long to wait for each button.",
)
def doctor(readers: tuple[str, ...], panel: bool, seconds: float) -> None:
    """Check the set-up, and print the command or the wire that mends each fault."""
    faults = 0
    for finding in examine(find_data_directory(), readers):
        print(f"{finding.state:<6}{finding.subject}: {finding.text}")
        if finding.remedy:
            print(f"      -> {finding.remedy}")
        faults += finding.state == "FAULT"
    if panel:
        faults += _exercise_panel(seconds)
    if faults:
        sys.exit(
            f"Faults found: {faults}. Mend them from the top, then run this again."
        )


def _exercise_panel(seconds: float) -> int:
    """Gives the number of buttons that did not answer."""
    settings = read_settings(find_data_directory())
    wiring, presses, silent = settings.wiring, queue.SimpleQueue[str](), 0
    if not wiring.parts():
        raise BadInput(
            "No panel is set up. Run `companion settings`, and give each part its pin in that file."
        )
    wiring.check(settings.readers)
    with closing(Panel(wiring, presses.put)) as panel:
        for name, pin in wiring.lights.items():
            print(
                f"The {name} light (GPIO{pin}) is on. If it is dark, turn the LED round.",
                flush=True,
            )
            panel.show(Cue(resting={name}))
            time.sleep(seconds / 8)
        if wiring.buzzer is not None:
            print(
                f"The buzzer (GPIO{wiring.buzzer}) plays a scale. If it is one note, use a passive one.",
                flush=True,
            )
            panel.show(Cue([Beat(seconds / 64, pitch) for pitch in SEAT_PITCHES]))
            time.sleep(seconds / 6)
        for name, pin in wiring.buttons.items():
            print(f"Press the {name} button.", flush=True)
            pressed = "nothing"
            with suppress(queue.Empty):
                pressed = presses.get(timeout=seconds)
            remedy = f"Wire it between GPIO{pin} and ground."
            print(
                f"ok    {name}"
                if pressed == name
                else f"FAULT {name}: got {pressed}.\n      -> {remedy}"
            )
            silent += pressed != name
    return silent
