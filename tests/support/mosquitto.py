"""A real Mosquitto on a loopback port."""

import getpass
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest
from paho.mqtt import publish

from hardware.broker.address import BrokerAccess, BrokerAddress
from tests.support.waiting import wait_for

HOST = "127.0.0.1"


def program(name):
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


class Mosquitto:
    """Runs inside `with`. Without `passwords`, anybody may connect.

    `acl` is the text of an access list, and `config` more lines for mosquitto.conf.
    With `tls`, it has a certificate of its own making, which is `ca_file`.
    """

    def __init__(self, folder, passwords=None, acl=None, tls=False, config=""):
        self._program = program("mosquitto")
        self._folder = folder
        self._passwords = passwords or {}
        self._process = None
        folder.mkdir(parents=True, exist_ok=True)
        # Bound but not listening: while the broker is down, connections are refused
        # and no other test is given the port.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind((HOST, 0))
        self.port = self._reservation.getsockname()[1]
        self.address = BrokerAddress(HOST, self.port)
        self.ca_file = folder / "certificate.pem" if tls else None
        lines = [
            f"user {getpass.getuser()}",
            "set_tcp_nodelay true",
            f"listener {self.port} {HOST}",
            *self._login_lines(),
            *self._acl_lines(acl),
            *self._tls_lines(),
            config,
        ]
        (folder / "mosquitto.conf").write_text("\n".join(lines) + "\n")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.kill()
        self._reservation.close()

    @property
    def log(self):
        """What it has logged since it last started."""
        return (self._folder / "log").read_text(errors="replace")

    def start(self):
        command = [self._program, "-c", self._folder / "mosquitto.conf"]
        with (self._folder / "log").open("w") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_for(lambda: " running" in self.log or self._process.poll() is not None)
        assert self._process.poll() is None, self.log

    def stop(self):
        """As systemd would, so that it saves what it was told to persist."""
        self._end(signal.SIGTERM)

    def kill(self):
        self._end(signal.SIGKILL)

    def restart(self):
        self.stop()
        self.start()

    @contextmanager
    def stalled(self):
        """Connections stay open, and nothing is answered."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def access(self, username=None):
        password = self._passwords.get(username)
        return BrokerAccess(username, password, bool(self.ca_file), self.ca_file)

    def publish(self, topic, payload, retain=False, username=None):
        """Returns once the broker has the message."""
        login = username and {
            "username": username,
            "password": self._passwords[username],
        }
        tls = self.ca_file and {"ca_certs": str(self.ca_file)}
        publish.single(topic, payload, 1, retain, HOST, self.port, auth=login, tls=tls)

    def _end(self, how):
        process, self._process = self._process, None

        def has_ended():
            # Again and again: just after it has logged "running", it misses a SIGTERM.
            process.send_signal(how)
            return process.poll() is not None

        if process:
            wait_for(has_ended)

    def _login_lines(self):
        if not self._passwords:
            return ["allow_anonymous true"]
        file = self._folder / "passwords"
        file.touch(0o600)
        for username, password in self._passwords.items():
            _run(program("mosquitto_passwd"), "-b", file, username, password)
        return ["allow_anonymous false", f"password_file {file}"]

    def _acl_lines(self, acl):
        if acl is None:
            return []
        file = self._folder / "acl"
        file.touch(0o600)
        file.write_text(acl)
        return [f"acl_file {file}"]

    def _tls_lines(self):
        if not self.ca_file:
            return []
        key = self._folder / "key.pem"
        _run(
            program("openssl"),
            *("req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=test broker"),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
            *("-addext", f"subjectAltName=IP:{HOST}"),
            *("-keyout", key, "-out", self.ca_file),
        )
        return [f"certfile {self.ca_file}", f"keyfile {key}"]


def _run(*command):
    subprocess.run(command, check=True, capture_output=True, timeout=30)
