"""The club's own Mosquitto: its files, its logins, and its process."""

import getpass
import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from companion.club.ledger_file import club_folder, explained
from companion.engine.errors import BadInput
from companion.language.text import Text, excerpt
from companion.outputs.club.reports import LARGEST_VIEW
from companion.outputs.club.topics import (
    ROLL_CALL,
    ROOT,
    Subject,
    broker_address,
    topics_of,
)
from companion.outputs.web.address import page_url
from companion.storage.data_directory import drafting, make_data_directory
from hardware.broker.address import BrokerAccess, BrokerAddress

#: Debian's package starts a broker of its own on 1883.
DEFAULT_ADDRESS = BrokerAddress("127.0.0.1", 1884)
CLUB_USER = "$club"
STARTS_WITHIN = 10.0
RESTARTS_AFTER = 1.0
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
#: No letters that look alike: a password may be typed over from a screen.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def access_list() -> str:
    """A login is a table's name. It writes its own topics, and reads what is public."""
    told = (Subject.VIEW, Subject.STATUS, Subject.GAMES, Subject.OFFER)
    read = [*topics_of("+", Subject.VIEW, Subject.STATUS), ROLL_CALL]
    lines = [
        *(f"pattern write {topic}" for topic in topics_of("%u", *told)),
        *(f"pattern read {topic}" for topic in topics_of("%u", Subject.RECEIPT)),
        *(f"pattern read {topic}" for topic in read),
        f"pattern readwrite {ROOT}/%u/pads/#",
        f"user {CLUB_USER}",
        *(f"topic read {topic}" for topic in topics_of("+", *told)),
        *(f"topic write {topic}" for topic in topics_of("+", Subject.RECEIPT)),
        f"topic write {ROLL_CALL}",
    ]
    return "\n".join(lines) + "\n"


class BrokerFiles:
    """The folder of the broker. Of the tables' passwords, it holds only hashes."""

    def __init__(self, home: Path) -> None:
        self.folder = club_folder(home) / "broker"
        self.passwords = self.folder / "passwords"
        make_data_directory(self.folder)

    def address(self) -> BrokerAddress:
        """Where it was last told to listen."""
        file = self.folder / "address"
        return broker_address(file.read_text()) if file.exists() else DEFAULT_ADDRESS

    def address_for_tables(self) -> BrokerAddress:
        address = self.address()
        host = urlsplit(page_url(address.host, address.port)).hostname
        return BrokerAddress(host or address.host, address.port)

    def tables(self) -> list[str]:
        return [user for user in self._hashes() if user != CLUB_USER]

    def add_login(self, user: str) -> str:
        """Gives its new password."""
        password = "".join(secrets.choice(_LETTERS) for _ in range(20))
        with self._changing() as hashes:
            hashes[user] = self._hash(password)
        return password

    def remove_login(self, user: str) -> None:
        with self._changing() as hashes:
            if hashes.pop(user, None) is None:
                raise BadInput(
                    Text("The club has no table called {name}.", name=excerpt(user))
                )

    def club_access(self) -> BrokerAccess:
        return BrokerAccess(CLUB_USER, (self.folder / "club-password").read_text())

    def configure(self, address: BrokerAddress) -> None:
        self._write("club-password", self.add_login(CLUB_USER))
        self._write("address", str(address))
        self._write("access", access_list())
        lines = [
            f"listener {address.port} {address.host}",
            "allow_anonymous false",
            "password_file passwords",
            "acl_file access",
            f"max_packet_size {2 * LARGEST_VIEW}",
            "max_queued_messages 20000",
            "set_tcp_nodelay true",
            "connection_messages false",
            # Started by root, it would become a user who cannot read these files.
            f"user {getpass.getuser()}",
        ]
        self._write("mosquitto.conf", "\n".join(lines) + "\n")

    @contextmanager
    def _changing(self) -> Iterator[dict[str, str]]:
        lock = FileLock(self.folder / "passwords.lock", mode=0o600)
        with explained(self.folder), lock:
            hashes = self._hashes()
            yield hashes
            lines = (f"{user}:{hashed}\n" for user, hashed in hashes.items())
            self._write(self.passwords.name, "".join(lines))

    def _hashes(self) -> dict[str, str]:
        if not self.passwords.exists():
            return {}
        lines = self.passwords.read_text("utf-8", errors="replace").split("\n")
        return dict(line.split(":", 1) for line in lines if ":" in line)

    def _hash(self, password: str) -> str:
        """By way of a file, since anybody may read a command line."""
        file = self.folder / "new-password"
        self._write(file.name, f"user:{password}\n")
        try:
            command = [_program("mosquitto_passwd"), "-U", str(file)]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                raise BadInput(f"mosquitto_passwd failed: {done.stderr.strip()}")
            return file.read_text().strip().removeprefix("user:")
        finally:
            file.unlink()

    def _write(self, name: str, text: str) -> None:
        with explained(self.folder), drafting(self.folder / name) as draft:
            draft.write_text(text, encoding="utf-8")


class OwnBroker:
    """Mosquitto as a child of the club. If another club here runs it, it is shared."""

    def __init__(self, files: BrokerFiles, listen: BrokerAddress | None) -> None:
        self._files = files
        self._listen = listen or DEFAULT_ADDRESS
        self._lock = FileLock(files.folder / "running.lock", timeout=0, mode=0o600)
        self._process: subprocess.Popen[bytes] | None = None
        self._started_at = 0.0
        self._passwords_seen = 0

    def open(self) -> tuple[BrokerAddress, BrokerAccess]:
        """Gives the way in for the club. From a thread that lasts as long as it."""
        try:
            self._lock.acquire()
        except Timeout:
            self._listen = self._files.address()
        else:
            _check_free(self._listen)
            self._files.configure(self._listen)
            self._start()
            self._wait_until_running()
        host = _LOOPBACK_OF.get(self._listen.host, self._listen.host)
        return BrokerAddress(host, self._listen.port), self._files.club_access()

    def tend(self) -> None:
        """Start it again if it has died, and have it read a changed list of logins."""
        if (
            self._process is None
            or time.monotonic() < self._started_at + RESTARTS_AFTER
        ):
            return
        with suppress(OSError):
            if self._process.poll() is not None:
                self._start()
            elif self._passwords_seen != (seen := self._passwords_changed()):
                self._passwords_seen = seen
                self._process.send_signal(signal.SIGHUP)

    def close(self) -> None:
        if self._process:
            self._process.kill()  # it has nothing to save
            self._process.wait()
        self._lock.release()

    def _passwords_changed(self) -> int:
        status = self._files.passwords.stat()
        return hash((status.st_ino, status.st_mtime_ns, status.st_size))

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self._passwords_seen = self._passwords_changed()
        # It must not outlive a club that is killed, or it would hold the port.
        tied = [_program("setpriv"), "--pdeathsig", "KILL"]
        with (self._files.folder / "log").open("wb") as log:
            self._process = subprocess.Popen(
                [*tied, _program("mosquitto"), "-c", "mosquitto.conf"],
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


def _program(name: str) -> str:
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin"])
    if found := shutil.which(name, path=path):
        return found
    raise BadInput(
        Text(
            "The club's own broker needs {program}. "
            "Run: sudo apt install mosquitto util-linux",
            program=name,
        )
    )
