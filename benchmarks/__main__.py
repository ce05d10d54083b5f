"""Runs the benchmarks, and prints a table. Status 1 if a target is missed."""

import sys

import click

from benchmarks import (
    club_kills,
    club_size,
    club_stall,
    damage,
    growth,
    history,
    idle,
    kills,
    pad_kinds,
    pads,
    reader,
    review,
    screen,
    soak,
    start_up,
    storing,
    voice,
    watchers,
)
from benchmarks.computer import speed, strength
from benchmarks.people import release, report

PARTS = {
    "start-up": start_up,
    "reader": reader,
    "idle": idle,
    "pads": pads,
    "pad-kinds": pad_kinds,
    "screen": screen,
    "people": report,
    "people-release": release,
    "review": review,
    "computer": strength,
    "computer-speed": speed,
    "voice": voice,
    "watchers": watchers,
    "history": history,
    "growth": growth,
    "soak": soak,
    "kills": kills,
    "damage": damage,
    "storing": storing,
    "club-kills": club_kills,
    "club-stall": club_stall,
    "club-size": club_size,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--share",
    type=click.FloatRange(0.001, 1),
    default=1.0,
    help="Do this share of the repeats.",
)
def main(parts: tuple[str, ...], share: float) -> None:
    """Measure PARTS, or everything."""
    missed = False
    print("| Measure | Result | Target | |\n|---|---|---|---|")
    for name in parts or PARTS:
        for figure in PARTS[name].measure(share):
            verdict = "met" if figure.met else "**missed**"
            print(
                f"| {figure.measure} | {figure.value} | {figure.target} | {verdict} |",
                flush=True,
            )
            missed = missed or not figure.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
