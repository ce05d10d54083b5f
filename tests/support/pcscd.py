"""A real pcscd on a private socket, with vsmartcard's virtual reader."""

import os
import socket
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests.support.mosquitto import program

DRIVER = Path("/usr/lib/pcsc/drivers/serial/libifdvpcd.so")
#: pcscd's own socket has a fixed path, but it takes another as systemd hands it over.
ACTIVATED = 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$0" --foreground -c "$1" 3<&0 </dev/null'


@cache
def private_folder():
    """One for the process, since libpcsclite looks up its socket's name only once."""
    folder = tempfile.TemporaryDirectory(prefix="pcscd")
    os.environ["PCSCLITE_CSOCK_NAME"] = f"{folder.name}/socket"
    return folder


class Pcscd:
    """Runs inside `with`. `readers` gives the `VirtualCards` behind each name."""

    def __init__(self, readers):
        pytest.importorskip("smartcard.scard")
        if not DRIVER.exists():
            pytest.skip("vsmartcard-vpcd is not installed")
        if os.geteuid() and not Path("/run/pcscd").is_dir():
            pytest.skip("pcscd needs the folder /run/pcscd")
        self.readers = readers
        self._program = program("pcscd")
        self._folder = Path(private_folder().name)
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()

    def start(self):
        config = self._folder / "readers"
        config.mkdir(exist_ok=True)
        (config / "virtual").write_text(
            "".join(
                f'FRIENDLYNAME "{name}"\nDEVICENAME /dev/null:{cards.port}\n'
                f"LIBPATH {DRIVER}\nCHANNELID {cards.port}\n\n"
                for name, cards in self.readers.items()
            )
        )
        with (
            socket.socket(socket.AF_UNIX) as server,
            (self._folder / "log").open("w") as log,
        ):
            server.bind(str(self._folder / "socket"))
            server.listen()
            command = ["sh", "-c", ACTIVATED, self._program, config]
            self._process = subprocess.Popen(
                command, stdin=server, stdout=log, stderr=log
            )

    def stop(self):
        process, self._process = self._process, None
        if process:
            (self._folder / "socket").unlink()
            process.kill()
            process.wait(15)
