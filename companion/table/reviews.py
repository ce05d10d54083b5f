"""Works reviews out beside the game, so that nobody waits for one."""

import threading
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from companion.engine.review import Review
from companion.language.text import Text
from companion.outputs.plain_on_fault import log_fault
from companion.scene.menu import Progress
from companion.state.table_state import StoredGames
from companion.storage.journal import StoredGame, Summary
from companion.table.studies import Studies, Study, to_the_end

#: Seconds in which the screen and the voice have the last trick to themselves.
AFTER_THE_LAST_TRICK = 4.0
PROGRESS_EVERY = 0.5
MOST_KEPT = 6
FAILED = Text("The review could not be worked out. The game goes on.")


@dataclass
class _Job:
    #: Kept, since its key is the identity of parts of it.
    subject: object
    study: Study
    state: Progress | Review
    #: Until then it waits, by `time.monotonic`.
    due: float


class Reviews:
    """Each method answers at once. Until `start`, it works on the caller's thread."""

    def __init__(self, games: StoredGames) -> None:
        self._studies = Studies(games)
        #: The one that was wanted last comes last, and is worked on first.
        self._jobs: dict[Hashable, _Job] = {}
        self._changed = threading.Condition()
        self._on_news: Callable[[], object] | None = None

    def start(self, on_news: Callable[[], object]) -> None:
        self._on_news = on_news
        threading.Thread(target=self._work, name="reviews", daemon=True).start()

    def stop(self) -> None:
        with self._changed:
            self._on_news = None
            self._changed.notify()

    def so_far(self, game: StoredGame | None) -> Review | Progress | None:
        """Of the game on the table. It is begun unasked, soon after a round ends."""
        if not game or not game.timeline.match.closed:
            return None
        if game.timeline.match.setup.is_score_pad:
            return None
        if self._on_news:
            return self._of_game(game, None, AFTER_THE_LAST_TRICK)
        job = self._jobs.get(_key(game, None))
        return job.state if job else None

    def begin(self, game: StoredGame) -> None:
        """It may be wanted soon."""
        if self._on_news:
            self.of_game(game)

    def of_game(
        self, game: StoredGame, only_round: int | None = None
    ) -> Review | Progress:
        return self._of_game(game, only_round, delay=0)

    def of_players(self, summaries: Sequence[Summary]) -> Review | Progress:
        key = tuple((summary.id, summary.revision) for summary in summaries)
        study = self._studies.of_players(summaries)
        start = Progress(0, len(summaries))
        return self._want(key, _Job(None, study, start, time.monotonic()))

    def _of_game(
        self, game: StoredGame, only_round: int | None, delay: float
    ) -> Review | Progress:
        study = self._studies.of_game(game, only_round)
        start = Progress(0, 1 if only_round else len(game.timeline.match.closed))
        job = _Job(game, study, start, time.monotonic() + delay)
        return self._want(_key(game, only_round), job)

    def _want(self, key: Hashable, new: _Job) -> Review | Progress:
        with self._changed:
            job = self._jobs[key] = self._jobs.pop(key, new)
            job.due = min(job.due, new.due)
            if len(self._jobs) > MOST_KEPT:
                del self._jobs[next(iter(self._jobs))]
            if isinstance(job.state, Progress):
                self._changed.notify()
        if not self._on_news and isinstance(job.state, Progress):
            job.state = to_the_end(job.study)
        return job.state

    def _work(self) -> None:
        told_at = time.monotonic()
        while job := self._next_job():
            try:
                job.state = next(job.study)
            except Exception:
                job.state = Review(notes=(FAILED,))
                if self._on_news:
                    log_fault(FAILED)
            is_time = time.monotonic() - told_at >= PROGRESS_EVERY
            if (tell := self._on_news) and (is_time or isinstance(job.state, Review)):
                told_at = time.monotonic()
                tell()

    def _next_job(self) -> _Job | None:
        with self._changed:
            while self._on_news:
                now = time.monotonic()
                jobs = [j for j in self._jobs.values() if isinstance(j.state, Progress)]
                if due := [job for job in jobs if job.due <= now]:
                    return due[-1]
                self._changed.wait(min((job.due - now for job in jobs), default=None))
        return None


def _key(game: StoredGame, only_round: int | None) -> Hashable:
    """The closed rounds stay the same objects for as long as they stay the same."""
    match = game.timeline.match
    return id(match.played), id(match.closed), only_round
