"""Games, wins, mean place and rating, for each player of each game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import NamedTuple, Self

from companion.club.protocol.reports import Result
from companion.club.results.games import Counted
from companion.engine.names import name_key

#: A rating is shown as openskill's cautious estimate, on a scale that starts here.
FIRST_RATING, RATING_STEP = 1000, 20


@dataclass(frozen=True)
class PlayerStanding:
    game: str
    name: str
    games: int
    wins: int
    mean_place: float
    #: Of all time, or of a season. None without openskill.
    rating: int | None


@dataclass(frozen=True)
class Standings:
    """Both best first: by wins, then by mean place, then by rating."""

    tonight: tuple[PlayerStanding, ...] = ()
    all_time: tuple[PlayerStanding, ...] = ()


class Competitor(NamedTuple):
    """Somebody, as the player of one game."""

    game: str
    key: str


class Record(NamedTuple):
    games: int = 0
    wins: int = 0
    sum_of_places: int = 0


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3


def player_key(name: str, spellings: Mapping[str, str]) -> str:
    """Equal for all names that count as one player."""
    return name_key(spellings.get(name_key(name), name))


def can_rate() -> bool:
    return find_spec("openskill") is not None


class _Tally:
    """What a run of results adds up to."""

    def __init__(self, spellings: Mapping[str, str], rated: bool) -> None:
        self._spellings = spellings
        self._rated = rated
        self.records: dict[Competitor, Record] = {}
        self.skills: dict[Competitor, Skill] = {}
        #: A player is shown as merged, or else as first spelt.
        self.names = {name_key(name): name for name in spellings.values()}

    def copy(self) -> Self:
        twin = type(self)(self._spellings, self._rated)
        twin.records, twin.skills = dict(self.records), dict(self.skills)
        twin.names = dict(self.names)
        return twin

    def add(self, results: Iterable[Result]) -> Self:
        for result in results:
            places = self._places(result)
            for player, place in places.items():
                games, wins, total = self.records.get(player, Record())
                wins += place == 1
                self.records[player] = Record(games + 1, wins, total + place)
            if self._rated and len(places) > 1:
                self._rate(places)
        return self

    def standing(self, player: Competitor, record: Record) -> PlayerStanding:
        mu, sigma = self.skills.get(player, Skill())
        rating = round(FIRST_RATING + RATING_STEP * (mu - 3 * sigma))
        return PlayerStanding(
            game=player.game,
            name=self.names[player.key],
            games=record.games,
            wins=record.wins,
            mean_place=record.sum_of_places / record.games,
            rating=rating if self._rated else None,
        )

    def _places(self, result: Result) -> dict[Competitor, int]:
        """Two spellings at one table that were merged count once, as the better."""
        places: dict[Competitor, int] = {}
        for name, _score, place in result.placings:
            key = player_key(name, self._spellings)
            self.names.setdefault(key, name)
            player = Competitor(result.game, key)
            places[player] = min(place, places.get(player, place))
        return places

    def _rate(self, places: Mapping[Competitor, int]) -> None:
        from openskill.models import BradleyTerryFull

        # Plackett-Luce would rate two tied winners below third place.
        model = BradleyTerryFull()
        teams = [[model.rating(*self.skills.get(each, Skill()))] for each in places]
        rated = model.rate(teams, ranks=list(places.values()))
        for player, (rating,) in zip(places, rated, strict=True):
            self.skills[player] = Skill(rating.mu, rating.sigma)


class Reckoner:
    """Works out standings. Earlier nights are added up again only if they change."""

    def __init__(self) -> None:
        self._rated = can_rate()
        self._earlier: list[Result] = []
        self._spellings: dict[str, str] = {}
        self._before = _Tally({}, self._rated)

    def standings(
        self, games: Sequence[Counted], night: int, spellings: Mapping[str, str]
    ) -> Standings:
        earlier = [game.result for game in games if game.night != night]
        tonight = [game.result for game in games if game.night == night]
        if earlier != self._earlier or spellings != self._spellings:
            self._earlier, self._spellings = earlier, dict(spellings)
            self._before = _Tally(self._spellings, self._rated).add(earlier)
        overall = self._before.copy().add(tonight)
        tonights = _Tally(spellings, rated=False).add(tonight).records
        return Standings(
            _best_first(overall, tonights), _best_first(overall, overall.records)
        )


def standings_of(
    games: Iterable[Counted], spellings: Mapping[str, str]
) -> tuple[PlayerStanding, ...]:
    """Of these games alone: everybody starts a season unrated."""
    tally = _Tally(spellings, can_rate()).add(game.result for game in games)
    return _best_first(tally, tally.records)


def by_game(standings: Iterable[PlayerStanding]) -> dict[str, list[PlayerStanding]]:
    games = defaultdict(list)
    for standing in standings:
        games[standing.game].append(standing)
    return dict(sorted(games.items()))


def _best_first(
    tally: _Tally, records: Mapping[Competitor, Record]
) -> tuple[PlayerStanding, ...]:
    standings = [tally.standing(player, record) for player, record in records.items()]
    standings.sort(
        key=lambda row: (-row.wins, row.mean_place, -(row.rating or 0), row.name)
    )
    return tuple(standings)
