"""A headless `companion` in a process of its own."""

import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

DEADLINE = 30


def environment(home: Path) -> dict[str, str]:
    return {**os.environ, "COMPANION_HOME": str(home)}


class Running:
    def __init__(
        self, home: Path, *arguments: str, env: Mapping[str, str] | None = None
    ) -> None:
        pipe = subprocess.PIPE
        command = [sys.executable, "-m", "companion", *arguments]
        env = environment(home) | dict(env or {})
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=env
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
