"""The files of the club's own Mosquitto: its settings, logins and access list."""

import getpass
import os
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from companion.club.protocol.reports import LARGEST_VIEW
from companion.club.protocol.topics import (
    ROLL_CALL,
    ROOT,
    Subject,
    broker_address,
    topics_of,
)
from companion.engine.errors import BadInput
from companion.language.text import Text, excerpt
from companion.outputs.web.address import page_url
from companion.storage.data_directory import BROKER, CLUB, make_data_directory, unusable
from companion.storage.whole_files import drafting
from hardware.broker.address import BrokerAccess, BrokerAddress

#: Debian's package starts a broker of its own on 1883.
DEFAULT_ADDRESS = BrokerAddress("127.0.0.1", 1884)
CLUB_USER = "$club"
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
        self.folder = home / BROKER
        self.passwords = self.folder / "passwords"
        for folder in (home, home / CLUB, self.folder):
            make_data_directory(folder)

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

    def add_login(self, user: str, password: str | None = None) -> str:
        """Gives its password, which is a new one unless it was given."""
        password = password or "".join(secrets.choice(_LETTERS) for _ in range(20))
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
        file = self.folder / "club-password"
        password = file.read_text(errors="replace") if file.exists() else ""
        return BrokerAccess(CLUB_USER, password if password.isalnum() else None)

    def configure(self, address: BrokerAddress) -> None:
        # The same as before, since another board may still be running with it.
        password = self.add_login(CLUB_USER, self.club_access().password)
        self._write("club-password", password)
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
        with self._explained(), lock:
            hashes = self._hashes()
            yield hashes
            lines = (f"{user}:{hashed}\n" for user, hashed in hashes.items())
            self._write(self.passwords.name, "".join(lines))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise unusable(self.folder, error.strerror) from None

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
            command = [find_program("mosquitto_passwd"), "-U", str(file)]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                raise BadInput(f"mosquitto_passwd failed: {done.stderr.strip()}")
            return file.read_text().strip().removeprefix("user:")
        finally:
            file.unlink()

    def _write(self, name: str, text: str) -> None:
        with self._explained(), drafting(self.folder / name) as draft:
            draft.write_text(text, encoding="utf-8")


def find_program(name: str) -> str:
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
