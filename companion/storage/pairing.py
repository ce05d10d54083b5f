"""The secrets that phones are given, in a file that only its owner can read."""

import base64
import hmac
import json
import os
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from companion.storage.data_directory import PAIRING, make_data_directory, unusable
from companion.storage.whole_files import drafting

#: Each letter is 5 bits.
SECRET_LETTERS, PASSWORD_LETTERS = 26, 16


def _random_letters(count: int) -> str:
    """Capitals and digits, so that they survive a QR code that is packed tight."""
    return base64.b32encode(secrets.token_bytes(count)).decode()[:count]


@dataclass(frozen=True)
class Keys:
    """What the file holds."""

    secret: str = field(default_factory=lambda: _random_letters(SECRET_LETTERS))
    #: Of the Pi's own Wi-Fi, should it be asked for.
    wifi_name: str = field(default_factory=lambda: f"CARDS-{_random_letters(4)}")
    wifi_password: str = field(
        default_factory=lambda: _random_letters(PASSWORD_LETTERS)
    )
    #: Where the latest table with a remote listened, as HOST:PORT.
    address: str = ""

    def link(self, page_url: str) -> str:
        """A browser keeps what follows the # to itself."""
        return f"{page_url}#{self.secret}"


class Pairing:
    """Read afresh each time, so that a command beside the table acts at once."""

    def __init__(self, home: Path) -> None:
        self._path = home / PAIRING

    def keys(self) -> Keys:
        """New ones, if the file is missing or damaged."""
        return self._read() or self._write(Keys())

    def admits(self, secret: str) -> bool:
        keys = self._read()
        offered = secret.encode(errors="replace")
        return keys is not None and hmac.compare_digest(offered, keys.secret.encode())

    def forget_phones(self) -> None:
        self._write(replace(self.keys(), secret=Keys().secret))

    def note_address(self, address: str) -> None:
        keys = self.keys()
        if keys.address != address or self._path.stat().st_mode & 0o077:
            self._write(replace(keys, address=address))

    def _read(self) -> Keys | None:
        with suppress(OSError, ValueError, TypeError):
            stored = json.loads(self._path.read_bytes())
            keys = Keys(**stored)
            is_whole = stored == {key: str(each) for key, each in asdict(keys).items()}
            if is_whole and len(keys.secret) >= SECRET_LETTERS:
                return keys
        return None

    def _write(self, keys: Keys) -> Keys:
        home = self._path.parent
        make_data_directory(home)
        try:
            with drafting(self._path) as draft:
                if os.geteuid() == 0:  # or the service could not read what sudo wrote
                    os.chown(draft, home.stat().st_uid, -1, follow_symlinks=False)
                draft.write_text(json.dumps(asdict(keys)))
        except OSError as error:
            raise unusable(home, error.strerror) from None
        return keys
