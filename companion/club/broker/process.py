"""The process of the club's own Mosquitto."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

from filelock import FileLock, Timeout

from companion.club.broker.files import DEFAULT_ADDRESS, BrokerFiles, find_program
from companion.engine.errors import BadInput
from companion.language.text import Text
from hardware.broker.address import BrokerAccess, BrokerAddress

STARTS_WITHIN = 10.0
RESTARTS_AFTER = 1.0
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class OwnBroker:
    """Mosquitto as a child of the club.

    Clubs in one data directory share it, and whichever is left keeps it running.
    Call it only from threads that last as long as the club: the child ends with them.
    """

    def __init__(self, files: BrokerFiles, listen: BrokerAddress | None) -> None:
        self._files = files
        self._listen = listen
        self._lock = FileLock(
            files.folder / "running.lock", timeout=0, mode=0o600, thread_local=False
        )
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = 0.0
        self._passwords_seen = 0

    def open(self) -> tuple[BrokerAddress, BrokerAccess]:
        """Gives the way in for the club."""
        with FileLock(self._files.folder / "opening.lock", mode=0o600):
            if self._take_charge():
                address = self._listen or DEFAULT_ADDRESS
                _check_free(address)
                self._files.configure(address)
                self._start()
                self._wait_until_running()
            address = self._files.address()
        if self._listen not in (None, address):
            raise BadInput(
                Text(
                    "A club is running here already, on {address}. "
                    "Stop it, or leave out --listen.",
                    address=str(address),
                )
            )
        host = _LOOPBACK_OF.get(address.host, address.host)
        return BrokerAddress(host, address.port), self._files.club_access()

    def tend(self) -> bool:
        """Start it again if it has died. True if the logins have changed."""
        if time.monotonic() < self._started_at + RESTARTS_AFTER:
            return False
        with suppress(OSError):
            is_running = self._process and self._process.poll() is None
            if self._take_charge() and not is_running:
                self._start()
            elif self._passwords_seen != (seen := self._passwords_changed()):
                self._passwords_seen = seen
                if self._process:
                    self._process.send_signal(signal.SIGHUP)
                return True
        return False

    def close(self) -> None:
        if self._process:
            self._process.kill()  # it has nothing to save
            self._process.wait()
        self._lock.release()

    def _take_charge(self) -> bool:
        with suppress(Timeout):
            if not self._lock.is_locked:
                self._lock.acquire()
        return self._lock.is_locked

    def _passwords_changed(self) -> int:
        status = self._files.passwords.stat()
        return hash((status.st_ino, status.st_mtime_ns, status.st_size))

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self._passwords_seen = self._passwords_changed()
        # It must not outlive a club that is killed, or it would hold the port.
        tied = [find_program("setpriv"), "--pdeathsig", "KILL"]
        with (self._files.folder / "log").open("wb") as log:
            self._process = subprocess.Popen(
                [*tied, find_program("mosquitto"), "-c", "mosquitto.conf"],
                cwd=self._files.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )

    def _wait_until_running(self) -> None:
        log = self._files.folder / "log"
        while " running" not in (said := log.read_text(errors="replace")):
            is_late = time.monotonic() > self._started_at + STARTS_WITHIN
            if is_late or (self._process and self._process.poll() is not None):
                last_line = said.strip().rpartition("\n")[2]
                raise BadInput(f"Mosquitto did not start: {last_line} See {log}.")
            time.sleep(0.01)


def _check_free(address: BrokerAddress) -> None:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        socket.create_server((address.host, address.port), family=family).close()
    except OSError as error:
        raise BadInput(
            Text(
                "The club's broker cannot listen on {address}: {cause}. Choose another "
                "address with --listen, or use a running broker with --broker.",
                address=str(address),
                cause=os.strerror(error.errno or 0),
            )
        ) from None
