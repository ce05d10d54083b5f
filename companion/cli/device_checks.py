"""Checks of the readers and the panel, and of what the system must offer them."""

import grp
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from companion.cli.finding import Finding
from companion.cli.reader_checks import try_readers, untried
from companion.engine.errors import BadInput
from companion.formats.settings import FILE_NAME, Settings
from companion.storage.data_directory import table_lock
from companion.storage.errors import Damaged, InUse
from companion.storage.opening import open_for_reading
from companion.storage.tags import Tags
from companion.table.config import reader_options
from hardware import board
from hardware.faults import DeviceFault
from hardware.panel.panel import Panel
from hardware.readers.specs import ReaderPlan, plan_for

_IN_USE = Finding(
    "note",
    "Readers",
    "A running companion holds the readers and the panel.",
    "To test them, stop it first: sudo systemctl stop 'companion-*'",
).impersonal()


def examine_devices(
    home: Path, settings: Settings, specs: Sequence[str], root: Path, seconds: float
) -> Iterator[Finding]:
    """Causes come before what they break, so that the list is mended from the top."""
    readers: dict[str, Finding] = {}
    with ExitStack() as stack:
        if _take_the_table(stack, home):
            is_known = enrolled_uids(home).__contains__
            readers = try_readers(specs, reader_options(settings), is_known, seconds)
            last = _panel(settings, specs)
        else:
            last = _IN_USE
    broken = _plans([spec for spec, finding in readers.items() if finding.is_fault])
    groups = {plan.group for plan in broken} | {"gpio" if last.is_fault else None}
    causes = [
        _spi(root, broken),
        *_shared_spi(_plans(specs), broken),
        *_kernels_nfc_driver(root, broken),
        _groups(groups),
        _serial_console(root, _plans(specs)),
    ]
    yield from map(Finding.impersonal, causes)
    yield from readers.values()
    if last is _IN_USE:
        yield from map(untried, specs)
    yield last


def enrolled_uids(home: Path) -> set[str]:
    """None, if the database cannot be read: that has a check of its own."""
    with suppress(BadInput, Damaged), closing(open_for_reading(home)) as database:
        return {tag.uid for tag in Tags(database).everything()}
    return set()


def is_table_running(home: Path) -> bool:
    with ExitStack() as stack:
        return not _take_the_table(stack, home)


def _take_the_table(stack: ExitStack, home: Path) -> bool:
    try:
        stack.enter_context(table_lock(home))
    except InUse:
        return False
    except BadInput:
        pass  # the data directory has a check of its own
    return True


def _plans(specs: Sequence[str]) -> list[ReaderPlan]:
    plans = []
    for spec in specs:
        with suppress(DeviceFault):  # it is reported as that reader's fault
            plans.append(plan_for(spec))
    return plans


def _spi(root: Path, broken: Sequence[ReaderPlan]) -> Finding:
    """A bus other than 0 is told of by its reader, with the overlay that it needs."""
    if devices := sorted(path.name for path in root.glob("dev/spidev*")):
        return Finding("ok", "SPI", f"On: {', '.join(devices)}.")
    if any(map(_is_on_bus_0, broken)):
        remedy = "Run: sudo raspi-config nonint do_spi 0, then reboot."
        return Finding("FAULT", "SPI", "It is off.", remedy)
    return Finding("note", "SPI", "No device file. Only the RC522 needs one.")


def _is_on_bus_0(plan: ReaderPlan) -> bool:
    return plan.device.startswith("/dev/spidev0.")


def _shared_spi(
    plans: Sequence[ReaderPlan], broken: Sequence[ReaderPlan]
) -> Iterator[Finding]:
    if sum(map(_is_on_bus_0, plans)) > 1 and any(map(_is_on_bus_0, broken)):
        text = "Two RC522 share MISO, and one may silence the other."
        remedy = "If each works alone, add the diodes of firmware_notes/wiring.md."
        yield Finding("note", "SPI", text, remedy)


def _kernels_nfc_driver(root: Path, broken: Sequence[ReaderPlan]) -> Iterator[Finding]:
    is_pcsc_broken = any(plan.device.startswith("pcsc:") for plan in broken)
    if is_pcsc_broken and board.has_loaded("pn533_usb", root):
        text = "Linux's own NFC driver may have claimed the reader."
        remedy = "Run: sudo modprobe -r pn533_usb; sudo systemctl restart pcscd"
        yield Finding("FAULT", "PC/SC", text, remedy)


def _groups(wanted: Collection[str | None]) -> Finding:
    """A group matters only where something could not be opened."""
    own = {*os.getgroups(), os.getegid()}
    lacking = sorted(
        group.gr_name
        for group in grp.getgrall()
        if group.gr_name in wanted and group.gr_gid not in own
    )
    if not lacking or os.geteuid() == 0:
        return Finding("ok", "Groups", "None that is needed is missing.")
    remedy = f"Run: sudo usermod -aG {','.join(lacking)} $USER, then log in again."
    return Finding(
        "FAULT", "Groups", f"This user is not in {', '.join(lacking)}.", remedy
    )


def _serial_console(root: Path, plans: Sequence[ReaderPlan]) -> Finding:
    shared = _consoles(root) & {Path(plan.device).name for plan in plans}
    if not shared:
        return Finding("ok", "Serial console", "It is on no reader's port.")
    return Finding(
        "FAULT",
        "Serial console",
        f"It shares {min(shared)} with a reader.",
        "Run: sudo raspi-config nonint do_serial_cons 1, then reboot.",
    )


def _consoles(root: Path) -> set[str]:
    try:
        arguments = (root / "proc/cmdline").read_text().split()
    except OSError:
        return set()
    return {
        argument.removeprefix("console=").partition(",")[0]
        for argument in arguments
        if argument.startswith("console=")
    }


def _panel(settings: Settings, specs: Sequence[str]) -> Finding:
    if not settings.wiring.parts():
        text = f"No panel is set in {FILE_NAME}, so no back end is needed."
        return Finding("note", "GPIO", text).impersonal()
    try:
        settings.wiring.check(specs)
        Panel(settings.wiring, lambda _word: None).close()
    except DeviceFault as fault:
        return Finding.of("GPIO", fault)
    works = "The back end works and the pins are free."
    return Finding("ok", "GPIO", f"{works} To try them: companion doctor --panel")
