"""Tells the table of an output's fault, and keeps the traceback in a file."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.language.text import Words
from companion.outputs.plain_on_fault import FAULTS

LOG_NAME = "faults.log"
LARGEST_LOG = 200_000


class FaultLog(RotatingFileHandler):
    """Takes each fault once, since telling of it makes a scene that may raise again."""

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
        words: Words = vars(record)["words"]
        if words not in self._told:
            self._told.append(words)
            super().emit(record)
            self._tell(words)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk must not put a traceback over the dashboard."""


@contextmanager
def faults_logged(home: Path, tell: Callable[[Words], None]) -> Iterator[None]:
    log = FaultLog(home, tell)
    FAULTS.addHandler(log)
    try:
        yield
    finally:
        FAULTS.removeHandler(log)
        with suppress(OSError):
            log.close()
