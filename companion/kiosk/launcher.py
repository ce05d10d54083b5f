"""The kiosk unit's main process: shows the table under cage, or else as plain text.

It runs the table once. To change screens it simply ends, since systemd starts it again
and the game resumes. Standard output is the console, and standard error the journal.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.kiosk.faults import (
    GIVEN_UP,
    TRYING_AGAIN,
    Attempt,
    fault_notice,
    leave_above_the_login,
    log,
)
from companion.kiosk.session import Report
from companion.kiosk.terminal import CannotShow, cage_command, cage_environment
from hardware.console import Console, find_console
from hardware.display import Display, find_display

SESSION = (sys.executable, "-m", "companion.kiosk.session")
CLEAR_SCREEN = "\x1b[0m\x1b[H\x1b[2J"
# All in seconds.
LOOK_EVERY = 1.0
#: At boot, a display's driver may load after us.
DISPLAY_APPEARS_WITHIN = 3.0
#: A cage that has shown nothing by then, or that dies sooner, counts as broken.
CAGE_ON_TRIAL = 60.0
ENDS_WITHIN = 4.0
STACKS_WRITTEN_WITHIN = 1.0
FAULT_SHOWN_FOR = 5.0


class Launcher:
    """Chooses the screen, runs a session on it, and passes on why that ended."""

    def __init__(self, console: Console, runtime: Path) -> None:
        self._console, self._runtime = console, runtime
        self._report = Report(runtime)
        self._cage_crashed = runtime / "cage-crashed"
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()

    def abort(self) -> None:
        """systemd found a hang. The table must first be made to say where it is."""
        if table := self._report.process_id:
            with suppress(ProcessLookupError):
                os.kill(table, signal.SIGABRT)
                time.sleep(STACKS_WRITTEN_WITHIN)
        os._exit(TRYING_AGAIN)

    def run(self) -> int:
        """Returns the status to exit with."""
        attempt = Attempt(self._runtime)
        self._report.clear()
        if fault := attempt.begin():
            leave_above_the_login(fault)
            return GIVEN_UP
        self._show_table()
        fault = self._report.fault
        status = attempt.conclude(fault)
        if status == GIVEN_UP:
            leave_above_the_login(fault)
        elif fault:
            print(f"{CLEAR_SCREEN}{fault_notice(fault)}Trying again.", flush=True)
            self._stopping.wait(FAULT_SHOWN_FOR)
        return status

    def _show_table(self) -> None:
        display = self._wait_for_display()
        if display is None or not self._console.is_showing():
            # cage would take whichever console is showing, even from someone's login.
            self._run_as_text("the screen is not showing", until=self._can_be_seen)
            return
        try:
            self._run_under_cage(display)
        except CannotShow as why:
            self._run_as_text(str(why), until=lambda: _is_replaced(display))

    def _wait_for_display(self) -> Display | None:
        deadline = time.monotonic() + DISPLAY_APPEARS_WITHIN
        while not (display := find_display()) and time.monotonic() < deadline:
            time.sleep(0.2)
        return display

    def _can_be_seen(self) -> bool:
        return self._console.is_showing() and find_display() is not None

    def _run_under_cage(self, display: Display) -> None:
        if self._cage_crashed.exists():
            self._cage_crashed.unlink()
            raise CannotShow("cage or foot crashed")
        trial_ends = time.monotonic() + CAGE_ON_TRIAL

        def is_no_use() -> bool:
            if self._report.process_id is None:
                return time.monotonic() > trial_ends
            return _is_replaced(display)

        ended_by_itself = self._attend(self._start_cage(display), until=is_no_use)
        if self._report.process_id is None:
            raise CannotShow("cage or foot cannot start")
        crashed = ended_by_itself and not self._report.has_ended
        if crashed and time.monotonic() < trial_ends:
            self._cage_crashed.touch()
            self._report.end("cage, foot or the companion crashed.")

    def _start_cage(self, display: Display) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                cage_command(display, SESSION),
                env=cage_environment(self._console.name, display, self._runtime),
                stdin=subprocess.DEVNULL,
                stdout=sys.stderr,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise CannotShow(f"cage cannot start ({error})") from None

    def _run_as_text(self, why: str, until: Callable[[], bool]) -> None:
        if self._stopping.is_set():
            return
        log(f"Using the text console, because {why}.")
        session = subprocess.Popen(SESSION, stderr=sys.stdout)
        if self._attend(session, until) and not self._report.has_ended:
            self._report.end(f"The companion died, with status {session.returncode}.")

    def _attend(
        self, child: subprocess.Popen[bytes], until: Callable[[], bool]
    ) -> bool:
        """Waits for the child, or ends it. Returns whether it ended by itself."""
        while not self._stopping.wait(LOOK_EVERY):
            if child.poll() is not None:
                return True
            if self._report.has_ended or until():
                break
        # The table goes first, while it still has a terminal to tidy up.
        if not self._report.has_ended:
            with suppress(ProcessLookupError):
                os.kill(self._report.process_id or child.pid, signal.SIGTERM)
        try:
            child.wait(ENDS_WITHIN)
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
        return False


def _is_replaced(display: Display) -> bool:
    """Another display needs another font. One that is only switched off does not."""
    return find_display() not in (None, display)


def main() -> None:
    console, runtime = find_console(), os.environ.get("RUNTIME_DIRECTORY")
    if console is None or runtime is None:
        sys.exit("This is for companion-kiosk.service. By hand, run: companion kiosk")
    launcher = Launcher(console, Path(runtime))
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: launcher.stop())
    signal.signal(signal.SIGABRT, lambda *_: launcher.abort())
    sys.exit(launcher.run())


if __name__ == "__main__":
    main()
