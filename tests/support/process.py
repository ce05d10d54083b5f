"""A headless `companion` in a process of its own."""

import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from tests.support.warm_start import WarmProcess, can_start_warm

DEADLINE = 30


def environment(home: Path) -> dict[str, str]:
    return {**os.environ, "COMPANION_HOME": str(home)}


def start(arguments: list[str], env: dict[str, str], cold: bool = False) -> Any:
    """With three pipes. `cold` makes it import for itself, as a user's command does."""
    if can_start_warm(env) and not cold:
        return WarmProcess(arguments, env)
    pipe = subprocess.PIPE
    command = [sys.executable, "-m", "companion", *arguments]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=env)


def run_to_the_end(
    arguments: list[str], typed: str = "", cold: bool = False
) -> subprocess.CompletedProcess[str]:
    def type_in() -> None:
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(typed.encode())

    with (
        start(arguments, dict(os.environ), cold) as process,
        ThreadPoolExecutor(3) as threads,
    ):
        threads.submit(type_in)
        reads = [threads.submit(pipe.read) for pipe in (process.stdout, process.stderr)]
        try:
            status = process.wait(2 * DEADLINE)
        finally:
            process.kill()
        out, err = (read.result().decode().replace("\r\n", "\n") for read in reads)
    return subprocess.CompletedProcess(arguments, status, out, err)


class Running:
    def __init__(
        self, home: Path, *arguments: str, env: Mapping[str, str] | None = None
    ) -> None:
        self.process = start(
            list(map(str, arguments)), environment(home) | dict(env or {})
        )
        #: Its standard error so far. `capfd` loses what is written as it is read.
        self.told = ""
        self._lines = queue.SimpleQueue[bytes]()
        self._readers = [
            threading.Thread(target=read, daemon=True)
            for read in (self._read_views, self._read_errors)
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()

    def send(self, *words: str) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(word + "\n" for word in words).encode())
        self.process.stdin.flush()

    def next(self) -> Any:
        line = self._lines.get(timeout=DEADLINE)
        if not line:
            raise EOFError(
                f"the companion ended with status {self.process.wait(DEADLINE)}"
            )
        return json.loads(line)

    def ask(self, word: str) -> Any:
        self.send(word)
        return self.next()

    def kill(self) -> list[Any]:
        """Gives what it had printed and nobody had read."""
        self.process.kill()
        for reader in self._readers:
            reader.join(DEADLINE)
        self.process.__exit__(None, None, None)
        lines = [self._lines.get() for _ in range(self._lines.qsize())]
        return [json.loads(line) for line in lines if line.endswith(b"\n")]

    def _read_views(self) -> None:
        for line in self.process.stdout or ():
            self._lines.put(line)
        self._lines.put(b"")

    def _read_errors(self) -> None:
        for line in self.process.stderr or ():
            text = line.decode(errors="replace")
            self.told += text
            sys.stderr.write(text)  # for the report of a failure
