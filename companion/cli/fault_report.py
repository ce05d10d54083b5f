"""`doctor --report`: what someone far away needs, to find a fault.

It holds no name, UID, password or card. So nothing is copied into it whole: a check
gives only its gist, and a log only what fits one of a few known patterns.
"""

import platform
import re
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from companion.cli.finding import Finding
from companion.storage.data_directory import DAMAGED
from companion.table.fault_log import LOG_NAME
from hardware import board

PACKAGES = (
    *("card-table-companion", "aiohttp", "evdev", "gpiozero", "lgpio", "mfrc522"),
    *("numpy", "paho-mqtt", "pyscard", "pyserial", "spidev", "textual"),
)
MOST_FAULT_LINES = 150
JOURNAL = ("journalctl", "--no-pager", "--output=short-iso", "--lines=2000")
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d")
_PLACE_IN_THE_CODE = re.compile(
    r'File ".*/((?:companion|hardware)/[\w/]+\.py)", line (\d+),? in ([\w<>]+)$'
)
_KNOWN_FAULT = re.compile(
    r"""(?:^|\]:[ ]|,\d{3}[ ]) (
        (?:[a-z_]\w*\.)*[A-Z]\w*(?:Error|Exception|Fault)(?=:|$)
      | (?:A[ ]reader|The[ ]pad[ ]of[ ]seat[ ]\d+)[ ]was[ ]lost:[ ][A-Z_]+$
      | Using[ ]the[ ]text[ ]console,[ ]because[ ][a-z ]+
      | The[ ]companion[ ](?:hung|(?:died,|ended)[ ]with[ ]status[ ]-?\d+)
      | cage,[ ]foot[ ]or[ ]the[ ]companion[ ]crashed
      | Giving[ ]up[ ]after[ ]\d+[ ]tries
      | companion-\w+\.service:[ ]Watchdog[ ]timeout
      | companion-\w+\.service:[ ]Failed[ ]with[ ]result[ ]'[a-z-]+'
    )""",
    re.VERBOSE,
)


def fault_report(
    home: Path,
    findings: Iterable[Finding],
    root: Path = board.THIS_SYSTEM,
) -> str:
    sections = {
        "System": _system(root),
        "Versions": _versions(),
        "Readers and checks": [
            f"{finding.state:<6}{finding.gist}" for finding in findings
        ],
        "Recent faults": _recent_faults(home),
    }
    return "\n".join(
        f"{title}\n" + "".join(f"  {line}\n" for line in lines or ["none"])
        for title, lines in sections.items()
    )


def _system(root: Path) -> list[str]:
    release = board.read_system_file(root / "etc/os-release")
    named = re.search(r'^PRETTY_NAME="?([^"\n]*)', release, re.MULTILINE)
    return [
        f"Board: {board.model(root) or 'not a Pi'}",
        f"System: {named[1] if named else platform.system()}",
        f"Kernel: {platform.release()} on {platform.machine()}",
        f"Python: {platform.python_version()}, {platform.architecture()[0]}",
    ]


def _versions() -> list[str]:
    lines = []
    for package in PACKAGES:
        with suppress(PackageNotFoundError):
            lines.append(f"{package} {version(package)}")
    return lines


def _recent_faults(home: Path) -> list[str]:
    lines = [
        *_known_faults(board.read_system_file(home / LOG_NAME)),
        *_known_faults(_journal("--unit=companion-*")),
    ]
    if rescues := list(home.glob(DAMAGED.format("[0-9]*"))):
        lines.append(f"Damaged data was rescued {len(rescues)} times.")
    if sags := _journal("--dmesg", "--grep=under-?voltage").lower().count("voltage"):
        lines.append(f"The supply has sagged {sags} times since the Pi started.")
    return lines


def _known_faults(log: str) -> list[str]:
    lines, time = [], ""
    for line in log.splitlines():
        if stamp := _TIME.match(line):
            time = stamp[0]
        if place := _PLACE_IN_THE_CODE.search(line):
            lines.append(f"{time} {place[1]}:{place[2]} in {place[3]}")
        elif fault := _KNOWN_FAULT.search(line):
            lines.append(f"{time} {fault[1]}")
    return lines[-MOST_FAULT_LINES:]


def _journal(*choice: str) -> str:
    try:
        done = subprocess.run([*JOURNAL, *choice], capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace")
