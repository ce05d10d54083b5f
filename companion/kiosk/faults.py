"""What a service does about a fault: it says why, and tries again a few times."""

import faulthandler
import os
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from companion.storage.whole_files import ORDINARY, drafting

TRIES = 5
#: A table that ran for this many seconds was in order, and earns all its tries back.
IN_ORDER_AFTER = 300
#: Exit statuses. The units name the second in RestartPreventExitStatus.
TRYING_AGAIN, GIVEN_UP = 1, 78
#: companion-login.service makes this file, and the login prints it.
ABOVE_THE_LOGIN = Path("/run/companion.issue")
#: Of a traceback, the screen shows only the end.
LINES_SHOWN = 8
#: In the runtime folder: where each thread was, when the table was aborted.
STACKS = "stacks"
HUNG = (
    "The companion hung, or was killed, less than {seconds:.0f} seconds after it "
    "started.\nSee: journalctl -b -u 'companion-*'"
)


def run_command(arguments: Sequence[str], runtime: Path) -> str:
    """Runs `companion` with these, and returns the fault that ended it, if any."""
    faulthandler.enable(os.open(runtime / STACKS, os.O_WRONLY | os.O_CREAT, 0o600))
    sys.argv[1:] = arguments
    try:
        from companion.cli import main  # a broken install is a fault too

        main()
    except SystemExit as ending:
        return _reason_for(ending)
    except Exception:
        return traceback.format_exc()
    return ""


def _reason_for(ending: SystemExit) -> str:
    """In English, since a text console cannot draw every script."""
    from companion.engine.errors import Explained

    if isinstance(ending.__context__, Explained):
        return str(ending.__context__)
    if ending.__cause__:  # the dashboard crashed, and told only its own screen
        return "".join(traceback.format_exception(ending.__cause__))
    if isinstance(ending.code, str):
        return ending.code
    return f"The companion ended with status {ending.code}." if ending.code else ""


class Attempt:
    """One start of the service. Faults in a row are counted in its runtime folder.

    systemd aborts a start that hangs, which therefore never concludes. The next start
    finds that out, and counts it.
    """

    def __init__(
        self, runtime: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._tally, self._began = runtime / "faults", runtime / "began"
        self._stacks, self._clock = runtime / STACKS, clock

    def begin(self) -> str:
        """Returns the fault to give up with, if the last start hung once too often."""
        if self._began.exists():
            fault = HUNG.format(seconds=self._age())
            if self.conclude(fault) == GIVEN_UP:
                return fault
        leave_word(self._began, str(self._clock()))
        return ""

    def conclude(self, fault: str) -> int:
        """Tells the journal, and returns the status to exit with."""
        if not fault or self._age() > IN_ORDER_AFTER:
            self._tally.unlink(missing_ok=True)
        self._began.unlink()
        self._log_stacks()
        if not fault:
            return 0
        log(fault)
        with self._tally.open("a") as tally:
            tally.write("x")
        if self._tally.stat().st_size < TRIES:
            return TRYING_AGAIN
        log(f"Giving up after {TRIES} tries. Mend that, then restart the service.")
        return GIVEN_UP

    def _age(self) -> float:
        return self._clock() - float(self._began.read_text())

    def _log_stacks(self) -> None:
        with suppress(FileNotFoundError):
            if stacks := self._stacks.read_text("utf-8", "replace"):
                log(stacks.strip())
            self._stacks.unlink()


def leave_word(path: Path, text: str) -> None:
    """For another process of the service, which may look at any moment."""
    with drafting(path, ORDINARY) as draft:
        draft.write_text(text, "utf-8", "replace")


def fault_notice(fault: str) -> str:
    cause = "\n".join(fault.splitlines()[-LINES_SHOWN:])
    return f"The Card Table Companion has stopped.\n\n{cause}\n\n"


def leave_above_the_login(fault: str) -> None:
    remedy = "Log in and mend that. Then run: sudo systemctl restart companion-kiosk"
    notice = fault_notice(fault).replace("\\", "\\\\")  # agetty expands backslashes
    with suppress(OSError):
        ABOVE_THE_LOGIN.write_text(f"{notice}{remedy}\n\n", "utf-8")


def log(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
