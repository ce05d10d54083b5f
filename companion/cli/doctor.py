"""`doctor`: what is wrong with the set-up, and how to mend it."""

import queue
import sys
import time
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from pathlib import Path

import click

from companion.cli.checks import examine
from companion.cli.fault_report import fault_report
from companion.cli.finding import Finding
from companion.cli.options import choose_readers, reader_option
from companion.cli.reader_checks import LISTEN_FOR
from companion.engine.errors import BadInput
from companion.formats.saving import save_file
from companion.formats.settings import read_settings
from companion.language.language import ENGLISH
from companion.outputs.panel.cues import SEAT_PITCHES
from companion.storage.data_directory import find_data_directory
from hardware.panel.panel import Beat, Cue, Panel
from hardware.panel.wiring import Wiring

PRESS_WITHIN = 8.0
PRINTED = Path("-")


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
    help=f"How long to wait for a tag ({LISTEN_FOR:g}), "
    f"and for each button ({PRESS_WITHIN:g}).",
)
@click.option(
    "--report",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Also save what a fault report needs. It holds no name, UID or password.",
)
def doctor(
    readers: tuple[str, ...],
    pads: tuple[str, ...],
    panel: bool,
    seconds: float | None,
    report: Path | None,
) -> None:
    """Check the set-up, and print the command or the wire that mends each fault."""
    named = [spec for spec in (*readers, *pads) if spec]
    home = find_data_directory()
    # What is printed for the owner may hold names, so it stays out of the report.
    with redirect_stdout(sys.stderr if report == PRINTED else sys.stdout):
        findings = _print(examine(home, named, seconds=seconds or LISTEN_FOR))
        if panel:
            pressed = _exercise_panel(seconds or PRESS_WITHIN)
            findings += _print(map(Finding.impersonal, pressed))
    if report:
        _save(report, fault_report(home, findings))
    if faults := sum(finding.is_fault for finding in findings):
        sys.exit(
            f"Faults found: {faults}. Mend them from the top, then run this again."
        )


def _print(findings: Iterator[Finding]) -> list[Finding]:
    """Each as soon as it is found. Gives them all."""
    printed = []
    for finding in findings:
        print(f"{finding.state:<6}{finding.subject}: {finding.text}", flush=True)
        if finding.remedy:
            print(f"      -> {finding.remedy}", flush=True)
        printed.append(finding)
    return printed


def _save(path: Path, report: str) -> None:
    if path == PRINTED:
        print(report, end="")
        return
    print(ENGLISH.say(save_file(path, report.encode())))
    print("You can read the report before you send it.")


def _exercise_panel(seconds: float) -> Iterator[Finding]:
    settings = read_settings(find_data_directory())
    wiring, presses = settings.wiring, queue.SimpleQueue[str]()
    if not wiring.parts():
        raise BadInput(
            "No panel is set up. "
            "Run `companion settings`, and give each part its pin in that file."
        )
    wiring.check(choose_readers(settings).specs)
    with closing(Panel(wiring, presses.put)) as panel:
        _show_lights_and_buzzer(panel, wiring, seconds)
        for name, pin in wiring.buttons.items():
            print(f"Press the {name} button.", flush=True)
            try:
                pressed = presses.get(timeout=seconds)
            except queue.Empty:
                pressed = "nothing"
            if pressed == name:
                yield Finding("ok", name, "It answers.")
            else:
                remedy = f"Wire it between GPIO{pin} and ground."
                yield Finding("FAULT", name, f"got {pressed}.", remedy)


def _show_lights_and_buzzer(panel: Panel, wiring: Wiring, seconds: float) -> None:
    for name, pin in wiring.lights.items():
        advice = "If it is dark, turn the LED round."
        print(f"The {name} light (GPIO{pin}) is on. {advice}", flush=True)
        panel.show(Cue(resting={name}))
        time.sleep(seconds / 8)
    if wiring.buzzer is not None:
        advice = "If it is one note, use a passive one."
        print(f"The buzzer (GPIO{wiring.buzzer}) plays a scale. {advice}", flush=True)
        panel.show(Cue([Beat(seconds / 64, pitch) for pitch in SEAT_PITCHES]))
        time.sleep(seconds / 6)
