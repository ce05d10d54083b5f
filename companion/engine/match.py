"""A whole game: its rounds, totals, seats and winners."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from companion.engine import events, prompts, refusals, seats
from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.engine.events import Event, Events
from companion.engine.game import Round, one_number_each
from companion.engine.inputs import (
    RESCORE,
    TOTALS,
    Call,
    Control,
    Counts,
    Input,
    Join,
    Leave,
    Player,
)
from companion.engine.levels import Level
from companion.engine.prompts import CONFIRM, Prompt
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
    #: Those who have left too.
    computers: Mapping[str, Level]
    finished: bool = False
    #: The closed round stays on show until the next one's first input.
    showing_finished_round: bool = False
    ended_early: bool = False
    #: `redeal` or `finish`, until the next input. `Timeline` acts on the answer.
    to_confirm: Control | None = None
    happened: Events = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        first = setup.deal(setup.players, 1, None, setup.computers)
        return cls(setup, setup.players, first, Chain(), Chain(), {}, setup.computers)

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
        standings = self._standings()
        best = best_of(standings.values())
        return tuple(name for name, total in standings.items() if total == best)

    @property
    def in_round(self) -> tuple[str, ...]:
        """Who scores in this round. The seats may have changed since it was dealt."""
        return tuple(self.round.scores())

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name in self.seated if name not in self.computers)

    @property
    def is_between_rounds(self) -> bool:
        return self.finished or bool(self.closed and not self.round.begun)

    def players_for(self, counts: Counts) -> tuple[str, ...]:
        """Those whose numbers these are, in order."""
        return self._reopened().in_round if counts.of == RESCORE else self.in_round

    def round_at(self, number: int) -> Round:
        """As it ended, or as it stands."""
        return self.played[number - 1] if number <= len(self.played) else self.round

    def play(self, move: Input) -> Self:
        """The game after that input, or raise `Refused`."""
        match move.action:
            case Call() as call if call in self.setup.game.recounts:
                return self._recount(call)
            case Counts(of) as totals if of == RESCORE:
                return self._reopened()._enter_totals(totals)
            case _ if self.finished:
                raise Refused(refusals.GameIsOver())
            case Control.REDEAL:
                return self._ask_to_redeal()
            case Control.FINISH:
                asked = events.FinishAsked()
                return replace(self, to_confirm=Control.FINISH, happened=(asked,))
            case Control.CONFIRM if self.to_confirm is Control.FINISH:
                return self._finish_early()
            case Counts(of) as totals if of == TOTALS:
                return self._enter_totals(totals)
            case Join() as join:
                return self._join(join)
            case Leave(name):
                return self._leave(seats.known_name(name, self.seated))
            case _ if self.setup.is_score_pad:
                raise Refused(refusals.OnlyTotals(), awaited=self.prompt().ask)
            case Player(name):
                named = Player(seats.known_name(name, self.in_round))
                return self._play_in_round(Input(named, move.origin))
            case _:
                return self._play_in_round(move)

    def prompt(self) -> Prompt:
        number = self.round_number
        if self.finished:
            return Prompt(prompts.Winners(self.winners))
        if self.to_confirm is Control.REDEAL:
            return Prompt(prompts.ConfirmRedeal(number), choices=(CONFIRM,))
        if self.to_confirm is Control.FINISH:
            return Prompt(prompts.ConfirmFinish(), choices=(CONFIRM,))
        if self.setup.is_score_pad:
            return Prompt(prompts.EnterTotals(number), choices=(CONFIRM,))
        prompt = self.round.prompt()
        if self.showing_finished_round:
            return replace(prompt, ask=prompts.DealFirst(number, prompt.ask))
        return prompt

    def view(self) -> View:
        game, sheets = self.setup.game, self.sheets
        shown = self.played.last if self.showing_finished_round else self.round
        return View(
            game=game.name,
            title=game.title,
            options=self.setup.options,
            highest_wins=game.highest_wins,
            bgg_id=game.bgg_id,
            limit=self.setup.limit,
            ended_early=self.ended_early,
            round=len(sheets),
            round_over=self.showing_finished_round,
            finished=self.finished,
            seated=self.seated,
            computers=self.computers,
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

    def _ask_to_redeal(self) -> Self:
        # A computer's hand is dealt before the round begins.
        if not self.round.begun and self.people == self.seated:
            raise Refused(refusals.NoRoundUnderWay())
        asked = events.RedealAsked(self.round_number)
        return replace(self, to_confirm=Control.REDEAL, happened=(asked,))

    # Scoring a round

    def _recount(self, call: Call) -> Self:
        match, sheet = self, None
        if self.is_between_rounds:
            match, sheet = self._reopened(), self.closed.last
        count = self.setup.game.recounts[call](match.round, sheet)
        started = events.CountStarted(match.round_number)
        return replace(match, round=count, happened=(started,))

    def _reopened(self) -> Self:
        if not self.is_between_rounds:
            raise Refused(refusals.NoRoundJustEnded())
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

    def _enter_totals(self, totals: Counts) -> Self:
        if self.round.face_down:
            raise Refused(refusals.TotalsOverSecrets())
        scores = one_number_each(totals, self.in_round)
        self.setup.game.check_totals(totals.numbers)
        noted = replace(self, happened=(events.TotalsEntered(self.round_number),))
        return noted._close(RoundScore(scores, entered=True))

    def _close(self, sheet: RoundScore) -> Self:
        scores = dict.fromkeys(self.seated, 0) | dict(sheet.scores)
        match = replace(
            self,
            closed=self.closed.plus(sheet),
            played=self.played.plus(self.round),
            banked=_added(self.banked, scores),
            showing_finished_round=True,
        )
        if match._has_ended():
            return match._end()
        round_over = events.RoundOver(self.round_number, match._standings())
        return match._deal(self.seated)._telling(round_over)

    # The end

    def _has_ended(self) -> bool:
        if self.ended_early or len(self.closed) == self.setup.rounds:
            return True
        limit = self.setup.limit
        return limit is not None and max(self._standings().values()) > limit

    def _finish_early(self) -> Self:
        """The totals stand as they are shown."""
        match = replace(self, ended_early=True, to_confirm=None, happened=())
        if self.is_between_rounds:
            last = self.played.last
            return replace(match, round=last, showing_finished_round=True)._end()
        return match._close(RoundScore(self.round.scores(), self.round.entered))

    def _end(self) -> Self:
        return replace(self, finished=True)._telling(events.GameOver(self._standings()))

    def _standings(self) -> dict[str, int]:
        return {name: self.banked.get(name, 0) for name in self.seated}

    def _telling(self, event: Event) -> Self:
        return replace(self, happened=(*self.happened, event))

    # The seats

    def _join(self, join: Join) -> Self:
        joined = seats.seat_for(join, self.seated, self.banked)
        if self.round.begun:
            raise Refused(refusals.JoinInMidRound())
        newcomer = {joined.player: join.level} if join.level else {}
        match = replace(self, computers={**self.computers, **newcomer})
        match = match._deal(seats.with_newcomer(self.setup.game, self.seated, joined))
        return replace(match, showing_finished_round=False, happened=(joined,))

    def _leave(self, name: str) -> Self:
        staying = seats.without_leaver(self.setup.game, self.seated, name)
        seats.check_has_a_person(staying, self.computers)
        if self.round.begun:
            played, banked = self.round.without(name), _added(self.banked, {name: 0})
            match = replace(self, seated=staying, round=played, banked=banked)
        else:
            match = self._deal(staying)
        left = events.Left(name)
        return replace(match, showing_finished_round=False, happened=(left,))

    def _deal(self, seated: tuple[str, ...]) -> Self:
        before = self.played.last if self.played else None
        dealt = self.setup.deal(seated, self.round_number, before, self.computers)
        return replace(self, seated=seated, round=dealt)


def _added(totals: Mapping[str, int], scores: Mapping[str, int]) -> dict[str, int]:
    raised = {name: totals.get(name, 0) + score for name, score in scores.items()}
    return dict(totals) | raised
