"""Opens each reader, and listens for input that cannot be read. No UID is shown."""

import queue
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.cli.finding import Finding
from companion.language.language import ENGLISH
from companion.table.troubles import complaint_about
from hardware.faults import DeviceFault
from hardware.readers.reader import Reader, ReaderEvent, ReaderEventKind
from hardware.readers.specs import ReaderOptions, impersonal_name, make_reader
from hardware.readers.watch import Watch

#: A sketch that repeats a resting card does so about once a second.
LISTEN_FOR = 2.0
OPENS_WITHIN = 15.0


def try_readers(
    specs: Sequence[str],
    options: ReaderOptions,
    is_known: Callable[[str], bool],
    seconds: float,
) -> dict[str, Finding]:
    findings, readers = {}, []
    for spec in specs:
        try:
            readers.append(make_reader(spec, options))
        except DeviceFault as fault:
            findings[spec] = Finding.of(f"Reader {spec}", fault)
    findings |= _listen(readers, is_known, seconds)
    return {spec: _under_its_kind(spec, findings[spec]) for spec in specs}


def untried(spec: str) -> Finding:
    finding = Finding("note", f"Reader {spec}", "Not tried.", shareable="not tried")
    return _under_its_kind(spec, finding)


def _under_its_kind(spec: str, finding: Finding) -> Finding:
    """The rest of a reader's name may hold a person's, or a host's."""
    outcome = finding.shareable.removeprefix("Reader: ") or finding.text
    return replace(finding, shareable=f"Reader {impersonal_name(spec)}: {outcome}")


def _listen(
    readers: Sequence[Reader], is_known: Callable[[str], bool], seconds: float
) -> Mapping[str, Finding]:
    events = queue.SimpleQueue[ReaderEvent]()
    findings = {reader.name: _silent(reader.name) for reader in readers}
    # Until each has said something that decides, or has had its time.
    deadlines = dict.fromkeys(findings, time.monotonic() + OPENS_WITHIN)
    watch = Watch(readers, events.put, is_known=is_known)
    watch.start(must_open=False)
    with suppress(queue.Empty):
        while (left := max(deadlines.values(), default=0) - time.monotonic()) > 0:
            event = events.get(timeout=left)
            if event.event is ReaderEventKind.LEFT or not deadlines[event.reader]:
                continue
            findings[event.reader] = finding = _finding_for(event)
            is_open_to_doubt = event.event is not ReaderEventKind.ARRIVED
            if finding.is_fault or not is_open_to_doubt:
                deadlines[event.reader] = 0
            elif event.event is ReaderEventKind.READY:
                deadlines[event.reader] = time.monotonic() + _patience(event, seconds)
    watch.stop()
    return findings


def _patience(ready: ReaderEvent, seconds: float) -> float:
    """A reader that senses its tags has already said which lie on it."""
    return seconds if ready.present is None else min(seconds, 0.1)


def _silent(name: str) -> Finding:
    return Finding("FAULT", f"Reader {name}", "It does not answer.", "Plug it in anew.")


def _finding_for(event: ReaderEvent) -> Finding:
    subject = f"Reader {event.reader}"
    if event.fault:
        return Finding.of(subject, event.fault)
    if complaint := complaint_about(event):
        cause, remedy = ENGLISH.say(complaint.cause), ENGLISH.say(complaint.remedy)
        return Finding("FAULT" if event.trouble else "note", subject, cause, remedy)
    if event.event is ReaderEventKind.ARRIVED:
        return Finding("ok", subject, "It opens, and a tag was read.")
    return Finding(
        "ok",
        subject,
        "It opens. No tag was tapped, so what it sends is untried.",
        "To try that, tap one during: companion doctor --seconds 10",
    )
