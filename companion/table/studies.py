"""Works reviews out from the stored games, a round at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from companion.engine.review import Review
from companion.games.registry import GAMES
from companion.games.reviews import closed_rounds, reviewer_of
from companion.language.text import Text, Words
from companion.scene.menu import Progress
from companion.state.table_state import StoredGames
from companion.storage.errors import Unplayable
from companion.storage.journal import StoredGame, Summary

#: How far it has come after each step, and last of all the review.
Study = Iterator[Progress | Review]
NO_ROUND_IS_OVER = Review(
    notes=(Text("No round is over yet, so there is nothing to review."),),
    figures={"plays": [], "players": {}, "skipped": []},
)


class Studies:
    """Remembers what it found in stored games. Not for two threads at once."""

    def __init__(self, games: StoredGames) -> None:
        self._games = games
        #: By a game's name, and then by each stored game's id and revision.
        self._found: dict[str, dict[tuple[int, int], list[object]]] = {}

    def of_game(self, game: StoredGame, only_round: int | None = None) -> Study:
        match = game.timeline.match
        rounds = [
            closed
            for closed in closed_rounds(match)
            if only_round in (None, closed.number)
        ]
        if not rounds:
            yield NO_ROUND_IS_OVER
            return
        reviewer, found = reviewer_of(match.setup.game.name), []
        for done, closed in enumerate(rounds):
            yield Progress(done, len(rounds))
            found.append(reviewer.study(closed))
        yield reviewer.review(found, self._other_games(game))

    def of_players(self, summaries: Sequence[Summary]) -> Study:
        wanted = {
            name: _with_play(summaries, name)[: reviewer_of(name).games_remembered]
            for name in GAMES
            if _with_play(summaries, name)
        }
        total, done = sum(map(len, wanted.values())), 0
        notes: list[Words] = []
        for name, games in wanted.items():
            found = []
            for findings in self._studied(name, games):
                found.append(findings)
                done += 1
                yield Progress(done, total)
            if lines := reviewer_of(name).players(found):
                notes.append(Text("{title}: {text}", title=GAMES[name].title, text=""))
                notes += lines
        nothing = Text("No stored game has a round that can be reviewed.")
        yield Review(notes=tuple(notes) or (nothing,))

    def _other_games(self, game: StoredGame) -> Iterator[list[object]]:
        name = game.timeline.match.setup.game.name
        stored = _with_play(self._games.summaries(), name)
        yield from self._studied(name, [each for each in stored if each.id != game.id])

    def _studied(self, name: str, games: Sequence[Summary]) -> Iterator[list[object]]:
        keys = [(summary.id, summary.revision) for summary in games]
        before = self._found.get(name, {})
        found = self._found[name] = {key: before[key] for key in keys if key in before}
        for key in keys:
            if key not in found:
                found[key] = self._study(name, key[0])
            yield found[key]

    def _study(self, name: str, game_id: int) -> list[object]:
        with suppress(Unplayable):
            match = self._games.load(game_id).timeline.match
            return [reviewer_of(name).study(each) for each in closed_rounds(match)]
        return []


def to_the_end(study: Study) -> Review:
    *_, review = study
    assert isinstance(review, Review)
    return review


def _with_play(summaries: Sequence[Summary], game: str) -> list[Summary]:
    return [each for each in summaries if each.game == game and not each.only_scores]
