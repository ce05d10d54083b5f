"""`scan`: tags as they come and go."""

import math
import signal
import threading
import time
from dataclasses import asdict

import click

from companion.cli.options import json_option, reader_option
from companion.cli.printing import print_json
from companion.formats.settings import read_settings
from companion.storage.data_directory import find_data_directory
from hardware.readers.reader import ReaderEvent
from hardware.readers.specs import make_readers
from hardware.readers.watch import Watch


@click.command()
@reader_option
@json_option
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    default=math.inf,
    metavar="N",
    help="Stop after this long.",
)
def scan(readers: tuple[str, ...], as_json: bool, seconds: float) -> None:
    """Show tags as they come and go, until Ctrl+C."""
    over = threading.Event()

    def report(event: ReaderEvent) -> None:
        try:
            if as_json:
                print_json(
                    {
                        key: value
                        for key, value in asdict(event).items()
                        if isinstance(value, str | float)
                    }
                )
            else:
                print(
                    f"{event.reader}: {event.event} {event.uid or event.fault or ''}".rstrip(),
                    flush=True,
                )
        except BrokenPipeError:
            over.set()

    specs = readers or read_settings(find_data_directory()).readers
    if not specs:
        raise click.UsageError("Name a reader, such as --reader rc522.")
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: over.set())
    watch = Watch(make_readers(specs), report)
    watch.start()
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0 and not over.wait(min(left, 0.5)):
        pass
    watch.stop()
