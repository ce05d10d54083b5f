"""What the club's benchmarks share: a real club, and what it says against the truth."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Self
from urllib.request import urlopen

from hardware.broker.address import BrokerAddress
from tests.support.process import environment

#: From a game and a player to games, wins and mean place.
Records = dict[tuple[str, str], tuple[int, int, float]]
SETTLES_WITHIN = 180.0


class ClubProcess:
    """`companion club` with its page, in a process of its own."""

    def __init__(self, home: Path, broker: BrokerAddress) -> None:
        options = ["--broker", str(broker), "--web", "127.0.0.1:0", "--language", "en"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "companion", "club", "--headless", *options],
            stderr=subprocess.PIPE,
            text=True,
            env=environment(home),
        )
        self._url = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self.process.kill()
        self.process.__exit__(*error)

    @property
    def url(self) -> str:
        assert self.process.stderr
        self._url = self._url or self.process.stderr.readline().split()[-1]
        return self._url

    def board(self) -> Any:
        with urlopen(self.url + "api/club", timeout=60) as answer:
            return json.load(answer)

    def wrong_records(self, truth: Records, online: int, every: float = 1.0) -> int:
        """How many differ, once all tables are online and the club has had its time."""
        deadline = time.monotonic() + SETTLES_WITHIN
        while True:
            board = self.board()
            shown = {
                (row["game"], row["name"]): (
                    row["games"],
                    row["wins"],
                    row["mean_place"],
                )
                for row in board["standings"]
            }
            wrong = sum(shown.get(key) != truth.get(key) for key in {*shown, *truth})
            all_there = sum(table["online"] for table in board["tables"]) == online
            if all_there and not wrong:
                return 0
            if time.monotonic() > deadline:
                return wrong or len(truth)
            time.sleep(every)
