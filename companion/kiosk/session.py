"""Runs `companion kiosk` on the screen, and leaves word of how that went.

Its standard error is the screen, which is gone with it, and cage may not pass on its
exit status. So the launcher learns both from files.
"""

import os
from pathlib import Path

from companion.kiosk.faults import leave_word, run_command


class Report:
    """What a session tells its launcher, through the service's runtime directory."""

    def __init__(self, folder: Path) -> None:
        self._started, self._ended = folder / "session.pid", folder / "session.end"

    def clear(self) -> None:
        self._started.unlink(missing_ok=True)
        self._ended.unlink(missing_ok=True)

    def start(self) -> None:
        leave_word(self._started, str(os.getpid()))

    def end(self, fault: str) -> None:
        leave_word(self._ended, fault)

    @property
    def process_id(self) -> int | None:
        return int(self._started.read_text()) if self._started.exists() else None

    @property
    def has_ended(self) -> bool:
        return self._ended.exists()

    @property
    def fault(self) -> str:
        return self._ended.read_text("utf-8") if self.has_ended else ""


if __name__ == "__main__":
    runtime = Path(os.environ["RUNTIME_DIRECTORY"])
    report = Report(runtime)
    report.start()
    fault = run_command(["kiosk"], runtime)
    if os.isatty(0):  # otherwise the fault is only that the terminal went away
        report.end(fault)
