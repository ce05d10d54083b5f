"""Starting, resuming and a tap, with 10 stored games and with 10,000."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from unittest import mock

from benchmarks.figures import Figure
from companion.games.setup import make_setup
from companion.storage.formats.rows import GameRow, InputRow, RoundRow
from companion.storage.store import open_store
from tests.support.records import move
from tests.support.script import script

FEW, MANY, REPEATS = 10, 10_000, 60
SETUP = make_setup("6nimmt", ["Ana", "Ben", "Cho", "Dev"], {"rounds": "3"})


def _fill(home: Path, games: int, words: list[str]) -> None:
    with open_store(home, "play") as store:
        journal, database = store.journal, store.database
        game = journal.start(SETUP)
        for word in words:
            game = journal.append(game, move(word))
        [row] = database.select(GameRow)
        parts: list[InputRow | RoundRow] = list(database.select(InputRow))
        parts += database.select(RoundRow)
        with database.change() as change:
            for number in range(2, games + 1):
                copied = (part._replace(game=number) for part in parts)
                change.put_game(row._replace(id=number), copied)


def measure(share: float) -> list[Figure]:
    words, _ = script(SETUP, seed=1)
    many = max(100, round(MANY * share))
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)

    @contextmanager
    def timed(what: str, games: int) -> Iterator[None]:
        began = time.perf_counter()
        yield
        seconds[what, games].append(time.perf_counter() - began)

    # The whole-file check that only a small database gets would flatter the ratio.
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("companion.storage.opening.CHECKED_UP_TO", 0),
    ):
        homes = {games: Path(folder, str(games)) for games in (FEW, many)}
        for games, home in homes.items():
            _fill(home, games, words)
        for _ in range(max(5, round(REPEATS * share))):
            for games, home in homes.items():
                with timed("Starting", games), open_store(home, "play") as store:
                    game = store.journal.start(SETUP)
                with open_store(home, "play") as store:
                    for word in words[:40]:
                        with timed("A tap", games):
                            store.tags.with_uid("04A1B2C3D4E580")
                            game = store.journal.append(game, move(word))
                with timed("Resuming", games), open_store(home, "play") as store:
                    store.resting_uids(store.journal.load())
    figures = []
    for what in ("Starting", "Resuming", "A tap"):
        small, large = median(seconds[what, FEW]), median(seconds[what, many])
        result = (
            f"{1000 * large:.2f} ms against {1000 * small:.2f} ms: {large / small:.2f}"
        )
        figures.append(
            Figure(
                f"{what} with {many:,} games, against {FEW}",
                result,
                "at most 1.5",
                large <= 1.5 * small,
            )
        )
    return figures
