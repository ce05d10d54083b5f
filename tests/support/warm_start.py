"""Starts `companion` in a process of its own, without importing everything anew.

Imports are most of a short command's time. So a server imports the commands once, and
forks for each start. The fork takes the caller's arguments, environment, directory and
pipes, and then runs and ends as any process does.
"""

import atexit
import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

#: Python reads these as it starts, so a fork cannot follow a change in them.
_READ_AT_THE_START = ("PYTHON", "LC_", "LANG=")


class WarmProcess:
    """As much of `subprocess.Popen` as the tests use, with all three pipes."""

    def __init__(self, arguments, env):
        self.args, self.returncode = arguments, None
        stdin, stdout, stderr, news = (os.pipe() for _ in range(4))
        theirs = [stdin[0], stdout[1], stderr[1], news[1]]
        request = json.dumps([arguments, env, str(Path.cwd())]).encode()
        socket.send_fds(_server(), [request], theirs)
        for descriptor in theirs:
            os.close(descriptor)
        self.stdin = os.fdopen(stdin[1], "wb")
        self.stdout, self.stderr = (
            os.fdopen(stdout[0], "rb"),
            os.fdopen(stderr[0], "rb"),
        )
        self._news = os.fdopen(news[0], "rb", buffering=0)
        self.pid = self._hear(timeout=100)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for pipe in (self.stdout, self.stderr, self.stdin):
            with suppress(BrokenPipeError):
                pipe.close()
        self.wait(100)
        self._news.close()

    def wait(self, timeout):
        if self.returncode is None:
            self.returncode = self._hear(timeout)
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _hear(self, timeout):
        if not select.select([self._news], [], [], timeout)[0]:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return int(self._news.readline())


def can_start_warm(env):
    """Only in a test: a benchmark measures the real start."""
    return "PYTEST_CURRENT_TEST" in os.environ and _fixed(env) == _fixed(_FIRST_ENV)


def _fixed(env):
    pairs = (f"{name}={value}" for name, value in env.items())
    return {pair for pair in pairs if pair.startswith(_READ_AT_THE_START)}


_FIRST_ENV = dict(os.environ)


@cache
def _server():
    """It ends when this socket is closed."""
    ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    with theirs:
        server = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            cwd=Path(__file__).parents[2],
            env=_FIRST_ENV,
        )
    atexit.register(server.wait, 20)
    atexit.register(ours.close)
    return ours


def _import_the_commands():
    from companion.cli import COMMANDS
    from companion.language.catalogues import available_languages, load_language

    for place in COMMANDS.values():
        __import__(f"companion.cli.{place.partition(':')[0]}")
    for code in available_languages():
        load_language(code)
    gc.freeze()


def _become_a_command(requests):
    """Returns only in a fork, which is then ready to run its command."""
    while True:
        request, descriptors, _, _ = socket.recv_fds(requests, 2**20, 4)
        _collect_ended_forks()
        if not request:
            os._exit(0)
        if os.fork() == 0:
            break
        for descriptor in descriptors:
            os.close(descriptor)
    requests.close()
    *pipes, news = descriptors
    if command := os.fork():
        _report_on(command, pipes, news)
    os.close(news)
    for standard, pipe in enumerate(pipes):
        os.dup2(pipe, standard)
        os.close(pipe)
    sys.argv[1:], env, directory = json.loads(request)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(directory)


def _collect_ended_forks():
    """So that `time` counts their work as the suite's."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _report_on(command, pipes, news):
    """Only a parent learns an exit status, so this one stays to pass it on."""
    try:
        for pipe in pipes:
            os.close(pipe)
        os.write(news, b"%d\n" % command)
        os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _import_the_commands()
    _become_a_command(socket.socket(fileno=int(sys.argv[1])))
    from companion.cli import main

    main()
