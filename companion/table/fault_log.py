"""Keeps faults in a file, for a report. The table is told of an output's fault."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.language.text import Words
from companion.outputs.plain_on_fault import FAULTS
from hardware.faults import FaultKind

LOG_NAME = "faults.log"
LARGEST_LOG = 200_000
_LOSSES = logging.getLogger("companion.losses")
_LOSSES.setLevel(logging.INFO)


def log_lost_reader(kind: FaultKind, seat: int | None) -> None:
    """Not by its name, which may hold a person's or a host's."""
    reader = f"The pad of seat {seat}" if seat else "A reader"
    _LOSSES.info("%s was lost: %s", reader, kind.name)


class FaultLog(RotatingFileHandler):
    """Tells each fault once, since telling of it makes a scene that may raise again."""

    def __init__(self, home: Path, tell: Callable[[Words], None]) -> None:
        super().__init__(
            home / LOG_NAME,
            maxBytes=LARGEST_LOG,
            backupCount=1,
            encoding="utf-8",
            errors="backslashreplace",
            delay=True,
        )
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._tell = tell
        self._told: list[Words] = []

    def emit(self, record: logging.LogRecord) -> None:
        words: Words | None = vars(record).get("words")
        if words is None:
            super().emit(record)
        elif words not in self._told:
            self._told.append(words)
            super().emit(record)
            self._tell(words)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk must not put a traceback over the dashboard."""


@contextmanager
def faults_logged(home: Path, tell: Callable[[Words], None]) -> Iterator[None]:
    log = FaultLog(home, tell)
    FAULTS.addHandler(log)
    _LOSSES.addHandler(log)
    try:
        yield
    finally:
        FAULTS.removeHandler(log)
        _LOSSES.removeHandler(log)
        with suppress(OSError):
            log.close()
