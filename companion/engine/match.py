"""A whole game: its rounds, totals, seats and winners."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from companion.engine import events, refusals
from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.engine.events import Event, Events
from companion.engine.game import Round, one_number_each
from companion.engine.inputs import (
    CALLS,
    TOTALS,
    Control,
    Counts,
    Input,
    Join,
    Leave,
    Player,
)
from companion.engine.names import clean_name, find_name, find_seat
from companion.engine.prompts import CONFIRM, ConfirmRedeal, DealFirst, Prompt, Winners
from companion.engine.recap import make_recap
from companion.engine.setup import Setup
from companion.engine.view import Recap, RoundScore, View


@dataclass(frozen=True, slots=True)
class Match:
    """The state of a game. `play` gives the next one, and never changes this."""

    setup: Setup
    seated: tuple[str, ...]
    #: The round in play, or the next one; once the game is over, the last.
    round: Round
    #: The scores of the rounds that are over, and those rounds themselves.
    closed: Chain[RoundScore]
    played: Chain[Round]
    #: The sum of `closed`, kept so that no tap has to add it up.
    banked: Mapping[str, int]
    finished: bool = False
    #: The closed round stays on show until the next one's first input.
    showing_finished_round: bool = False
    #: After `redeal`, until the next input. `Timeline` acts on the answer.
    redealing: bool = False
    happened: Events = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        first = setup.game.deal(setup.players, setup.options, 1, None)
        return cls(setup, setup.players, first, Chain(), Chain(), banked={})

    @property
    def round_number(self) -> int:
        return len(self.closed) if self.finished else len(self.closed) + 1

    @property
    def sheets(self) -> Chain[RoundScore]:
        """The scores of every round on show, the one in play too."""
        if self.showing_finished_round:
            return self.closed
        return self.closed.plus(RoundScore(self.round.scores(), self.round.entered))

    @property
    def totals(self) -> dict[str, int]:
        """In seat order, and then those who have left."""
        totals = dict.fromkeys(self.seated, 0) | dict(self.banked)
        return (
            totals
            if self.showing_finished_round
            else _added(totals, self.round.scores())
        )

    @property
    def winners(self) -> tuple[str, ...]:
        if not self.finished:
            return ()
        best_of = max if self.setup.game.highest_wins else min
        best = best_of(self.banked[name] for name in self.seated)
        return tuple(name for name in self.seated if self.banked[name] == best)

    def round_at(self, number: int) -> Round:
        """As it ended, or as it stands."""
        return self.played[number - 1] if number <= len(self.played) else self.round

    def play(self, move: Input) -> Self:
        """The game after that input, or raise `Refused`."""
        if move.action is CALLS["piles"]:
            return self._count_piles()
        if self.finished:
            raise Refused(refusals.GameIsOver())
        match move.action:
            case Control.REDEAL:
                return self._ask_to_redeal()
            case Counts(of) as totals if of == TOTALS:
                return self._enter_totals(totals)
            case Join(name, seat):
                return self._join(clean_name(name), seat)
            case Leave(name):
                return self._leave(_known_name(name, self.seated))
            case Player(name):
                named = Player(_known_name(name, self._in_round))
                return self._play_in_round(Input(named, move.origin))
            case _:
                return self._play_in_round(move)

    def prompt(self) -> Prompt:
        if self.finished:
            return Prompt(Winners(self.winners))
        if self.redealing:
            return Prompt(ConfirmRedeal(self.round_number), choices=(CONFIRM,))
        prompt = self.round.prompt()
        if self.showing_finished_round:
            return replace(prompt, ask=DealFirst(self.round_number, prompt.ask))
        return prompt

    def view(self) -> View:
        game, sheets = self.setup.game, self.sheets
        shown = self.played.last if self.showing_finished_round else self.round
        return View(
            game=game.name,
            package=game.package,
            title=game.title,
            options=self.setup.options,
            highest_wins=game.highest_wins,
            bgg_id=game.bgg_id,
            limit=self._limit(),
            round=len(sheets),
            round_over=self.showing_finished_round,
            finished=self.finished,
            seated=self.seated,
            rounds=sheets,
            scores=self.totals,
            winners=self.winners,
            prompt=self.prompt(),
            happened=self.happened,
            board=shown.board(),
            has_secrets=game.has_secrets,
            recap=self.recap() if self.finished else None,
            laid=() if game.pads.lays_together else None,
        )

    def recap(self) -> Recap:
        rounds = (
            self.played if self.showing_finished_round else self.played.plus(self.round)
        )
        return make_recap(
            self.setup.game,
            players=tuple(self.totals),
            sheets=tuple(self.sheets),
            rounds=tuple(rounds),
            closed=len(self.closed),
        )

    def _play_in_round(self, move: Input) -> Self:
        played, happened = self.round.play(move)
        match = replace(
            self, round=played, happened=happened, showing_finished_round=False
        )
        if played.over:
            return match._close(RoundScore(played.scores(), played.entered))
        return match

    @property
    def _in_round(self) -> tuple[str, ...]:
        """The seats may have changed since a round that is counted again."""
        return tuple(self.round.scores())

    def _ask_to_redeal(self) -> Self:
        if not self.round.begun:
            raise Refused(refusals.NoRoundUnderWay())
        asked = events.RedealAsked(self.round_number)
        return replace(self, redealing=True, happened=(asked,))

    def _count_piles(self) -> Self:
        """Of the round under way or, between rounds, of the one just ended."""
        game = self.setup.game
        if game.piles is None:
            raise Refused(refusals.NotInThisGame(game.title))
        is_between_rounds = self.finished or bool(self.closed and not self.round.begun)
        match = self._reopened() if is_between_rounds else self
        started = events.CountStarted(match.round_number)
        count = game.piles.count(match.round, is_between_rounds)
        return replace(match, round=count, happened=(started,))

    def _reopened(self) -> Self:
        taken_off = {name: -score for name, score in self.closed.last.scores.items()}
        return replace(
            self,
            round=self.played.last,
            closed=self.closed.earlier,
            played=self.played.earlier,
            banked=_added(self.banked, taken_off),
            finished=False,
            showing_finished_round=False,
        )

    def _limit(self) -> int | None:
        if "rounds" in self.setup.options:
            return None
        return int(self.setup.options["limit"])

    def _close(self, sheet: RoundScore) -> Self:
        scores = dict.fromkeys(self.seated, 0) | dict(sheet.scores)
        match = replace(
            self,
            closed=self.closed.plus(sheet),
            played=self.played.plus(self.round),
            banked=_added(self.banked, scores),
            showing_finished_round=True,
        )
        standings = {name: match.banked[name] for name in self.seated}
        if match._has_ended():
            return replace(match, finished=True)._telling(events.GameOver(standings))
        round_over = events.RoundOver(self.round_number, standings)
        return match._deal(self.seated)._telling(round_over)

    def _has_ended(self) -> bool:
        limit = self._limit()
        if limit is None:
            return len(self.closed) >= int(self.setup.options["rounds"])
        return any(self.banked[name] > limit for name in self.seated)

    def _telling(self, event: Event) -> Self:
        return replace(self, happened=(*self.happened, event))

    def _deal(self, seated: tuple[str, ...]) -> Self:
        game, options = self.setup.game, self.setup.options
        before = self.played.last if self.played else None
        dealt = game.deal(seated, options, self.round_number, before)
        return replace(self, seated=seated, round=dealt)

    def _enter_totals(self, totals: Counts) -> Self:
        if self.round.face_down:
            raise Refused(refusals.TotalsOverSecrets())
        scores = one_number_each(totals, self._in_round)
        self.setup.game.check_totals(totals.numbers)
        noted = replace(self, happened=(events.TotalsEntered(self.round_number),))
        return noted._close(RoundScore(scores, entered=True))

    def _join(self, name: str, seat: int | None) -> Self:
        last_seat = len(self.seated) + 1
        seat = last_seat if seat is None else seat
        if find_seat(name, self.seated):
            raise Refused(refusals.AlreadyPlaying(name))
        if not 1 <= seat <= last_seat:
            raise Refused(refusals.NoSuchSeat(last_seat))
        # Someone who comes back gets their old spelling, and with it their scores.
        name = find_seat(name, list(self.banked)) or name
        seated = (*self.seated[: seat - 1], name, *self.seated[seat - 1 :])
        return self._reseat(seated, events.Joined(name, seat))

    def _leave(self, name: str) -> Self:
        staying = tuple(other for other in self.seated if other != name)
        return self._reseat(staying, events.Left(name))

    def _reseat(self, seated: tuple[str, ...], event: Event) -> Self:
        game = self.setup.game
        if self.round.begun:
            raise Refused(refusals.ReseatInMidRound())
        if len(seated) not in game.seats:
            raise Refused(refusals.SeatsOutOfRange(game.title, game.seats))
        return replace(
            self._deal(seated), showing_finished_round=False, happened=(event,)
        )


def _known_name(text: str, players: tuple[str, ...]) -> str:
    if name := find_name(text, players):
        return name
    raise Refused(refusals.NobodyOfThatName(players))


def _added(totals: Mapping[str, int], scores: Mapping[str, int]) -> dict[str, int]:
    raised = {name: totals.get(name, 0) + score for name, score in scores.items()}
    return dict(totals) | raised
