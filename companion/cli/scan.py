"""`scan`: tags as they come and go."""

import math
import signal
import threading
import time

import click

from companion.cli.common_options import json_option
from companion.cli.device_checks import enrolled_uids
from companion.cli.language import language_with
from companion.cli.options import choose_readers, reader_option
from companion.cli.printing import print_json
from companion.formats.settings import read_settings
from companion.language.language import Language
from companion.storage.data_directory import find_data_directory
from companion.table.config import reader_options
from companion.table.troubles import complaint_about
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
def scan(
    readers: tuple[str, ...], pads: tuple[str, ...], as_json: bool, seconds: float
) -> None:
    """Show tags as they come and go, until Ctrl+C."""
    home, over = find_data_directory(), threading.Event()
    settings = read_settings(home)
    language = language_with(settings)
    specs = [spec for spec in (*readers, *pads) if spec]
    specs = specs or choose_readers(settings).specs
    if not specs:
        raise click.UsageError("Name a reader, such as --reader rc522.")

    def report(event: ReaderEvent) -> None:
        try:
            _print(_facts_of(event, language), as_json)
        except BrokenPipeError:
            over.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: over.set())
    opened = make_readers(specs, reader_options(settings))
    watch = Watch(opened, report, is_known=enrolled_uids(home).__contains__)
    watch.start()
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0 and not over.wait(min(left, 0.5)):
        pass
    watch.stop()


def _facts_of(event: ReaderEvent, language: Language) -> dict[str, object]:
    facts: dict[str, object] = {
        "event": event.event.value,
        "reader": event.reader,
        "time": event.time,
    }
    if complaint := complaint_about(event):
        return facts | {"fault": language.say(complaint.words)}
    if event.fault:
        return facts | {"fault": str(event.fault)}
    if event.uid:
        return facts | {"uid": event.uid}
    return facts


def _print(facts: dict[str, object], as_json: bool) -> None:
    if as_json:
        print_json(facts)
        return
    detail = facts.get("uid") or facts.get("fault") or ""
    print(f"{facts['reader']}: {facts['event']} {detail}".rstrip(), flush=True)
