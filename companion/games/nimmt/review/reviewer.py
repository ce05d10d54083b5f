"""Puts the review of 6 nimmt! together from its rounds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from typing_extensions import override

from companion.engine.review import Account, Review
from companion.games.nimmt.dealing import AnyRound
from companion.games.nimmt.review.accounts import account_of
from companion.games.nimmt.review.findings import RoundFindings, study
from companion.games.nimmt.review.judging import JudgedPlay
from companion.games.nimmt.review.sketching import shown
from companion.games.nimmt.review.trend import trends
from companion.games.nimmt.review.turning_points import turning_points
from companion.games.reviews import ClosedRound, Reviewer
from companion.language.text import Name, Plural, Text, Words, all_of

#: More rounds that are left out for one reason are counted, not listed.
MOST_LISTED = 5


class NimmtReviewer(Reviewer[AnyRound, RoundFindings]):
    """Splits each player's bull heads into the deal, their choices and luck."""

    games_remembered = 20

    @override
    def study(self, closed: ClosedRound[AnyRound]) -> RoundFindings:
        return study(closed)

    @override
    def review(
        self,
        rounds: Sequence[RoundFindings],
        other_games: Iterable[Sequence[RoundFindings]],
    ) -> Review:
        numbered = [(each.number, play) for each in rounds for play in each.plays]
        plays = [play for _, play in numbered]
        players = dict.fromkeys(
            p for each in rounds if each.plays for p in each.players
        )
        judged = [each.plays for each in rounds]
        accounts = {player: account_of(judged, player) for player in players}
        skipped = {e.number: e.left_out_because for e in rounds if e.left_out_because}
        return Review(
            accounts=accounts,
            gist=_gist(accounts, plays),
            notes=_left_out(skipped),
            turning_points=turning_points(rounds),
            plays=tuple(shown(*each) for each in numbered),
            figures={
                "plays": [_play_figures(*each) for each in numbered],
                "players": {name: _figures(each) for name, each in accounts.items()},
                "skipped": [
                    {"round": number, "reason": why} for number, why in skipped.items()
                ],
            },
        )

    @override
    def players(self, games: Sequence[Sequence[RoundFindings]]) -> list[Words]:
        return trends(games)


def _gist(
    accounts: Mapping[str, Account], plays: list[JudgedPlay]
) -> tuple[Words, ...]:
    """It names who chose best, and never who chose worst."""
    if not accounts:
        return ()
    cards = Counter(play.player for play in plays)
    best = min(accounts, key=lambda name: accounts[name].choices / cards[name])
    luck = {name: account.in_whole_points()[-1] for name, account in accounts.items()}
    lucky, unlucky = min(luck, key=luck.__getitem__), max(luck, key=luck.__getitem__)
    gist = [Text("{player} chose best.", player=Name(best))]
    if luck[lucky] < 0:
        gist.append(Text("{player} had the most luck.", player=Name(lucky)))
    if luck[unlucky] > 0:
        gist.append(Text("{player} had the worst luck.", player=Name(unlucky)))
    return tuple(gist)


def _left_out(skipped: Mapping[int, Words]) -> tuple[Words, ...]:
    by_reason: dict[Words, list[int]] = {}
    for number, reason in skipped.items():
        by_reason.setdefault(reason, []).append(number)
    return tuple(
        Text("Left out: {rounds}. {reason}", rounds=_rounds(numbers), reason=reason)
        for reason, numbers in by_reason.items()
    )


def _rounds(numbers: list[int]) -> Words:
    if len(numbers) > MOST_LISTED:
        return Plural("{count} round", "{count} rounds", len(numbers))
    return all_of(Text("round {round}", round=number) for number in numbers)


def _figures(account: Account) -> dict[str, float]:
    return {
        "taken": account.taken,
        "deal": _tidy(account.deal),
        "choices": _tidy(account.choices),
        "luck": _tidy(account.luck),
    }


def _play_figures(round_number: int, play: JudgedPlay) -> dict[str, Any]:
    figures = {
        "round": round_number,
        "trick": play.occasion.trick,
        "player": play.player,
        "card": play.card.chosen,
        "best": play.card.best,
        "loss": _tidy(play.loss),
        "mistake": play.is_mistake,
        "forced": play.occasion.is_forced,
    }
    if row := play.row:
        loss = _tidy(play.row_loss)
        figures |= {"row": row.chosen, "best_row": row.best, "row_loss": loss}
    return figures


def _tidy(heads: float) -> float:
    """Without the dust of adding floats, and exact enough to add up."""
    return round(heads, 6)
