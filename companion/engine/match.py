"""A whole game: its rounds, totals, seats and winners."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from companion.engine.contract import Move, Refused, Round
from companion.engine.names import clean_name, find_name
from companion.engine.phrases import listed
from companion.engine.recap import make_recap
from companion.engine.setup import Setup
from companion.engine.view import Happening, Prompt, Recap, RoundScore, View
from companion.engine.words import counts_in

_JOIN = re.compile(r"join([0-9]*)=(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    seated: tuple[str, ...]
    #: The round in play, or the next one; once the game is over, the last.
    round: Round
    closed: tuple[tuple[Round, RoundScore], ...] = ()
    finished: bool = False
    #: The closed round stays on show until the next one's first input.
    lingering: bool = False
    happened: tuple[Happening, ...] = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(
            setup, setup.players, setup.game.deal(setup.players, setup.options, 1, None)
        )

    @property
    def round_number(self) -> int:
        return len(self.closed) + (not self.finished)

    def play(self, move: Move) -> Self:
        if self.finished:
            raise Refused("The game is over. Start a new one, or undo to go back.")
        word = move.word
        if word.startswith("totals="):
            return self._enter_totals(word)
        if join := _JOIN.fullmatch(word):
            return self._join(clean_name(join[2]), int(join[1] or len(self.seated) + 1))
        if word.startswith("leave="):
            return self._leave(self._seated_name(word.removeprefix("leave=")))
        if word.startswith("@"):
            move = Move("@" + self._seated_name(word[1:]))
        played, happened = self.round.play(move)
        match = replace(self, round=played, happened=happened, lingering=False)
        return match._close(played.scores(), played.entered) if played.over else match

    def prompt(self) -> Prompt:
        if self.finished:
            winners = self._winners()
            text = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}!"
            return Prompt(text, text)
        prompt = self.round.prompt()
        if self.lingering:
            return replace(
                prompt, text=f"Deal round {self.round_number}. {prompt.text}"
            )
        return prompt

    def view(self) -> View:
        game = self.setup.game
        shown = self.closed[-1][0] if self.lingering else self.round
        return View(
            game=game.name,
            title=game.title,
            options=self.setup.options,
            highest_wins=game.highest_wins,
            bgg_id=game.bgg_id,
            limit=self._limit(),
            round=len(self._sheets()),
            round_over=self.lingering,
            finished=self.finished,
            seated=self.seated,
            rounds=self._sheets(),
            scores=self._totals(),
            winners=self._winners(),
            prompt=self.prompt(),
            happened=self.happened,
            board=shown.board(),
            has_secrets=game.has_secrets,
            recap=self.recap() if self.finished else None,
        )

    def recap(self) -> Recap:
        rounds = [played for played, _ in self.closed] + (
            [] if self.lingering else [self.round]
        )
        return make_recap(
            self.setup.game,
            tuple(self._totals()),
            self._sheets(),
            rounds,
            len(self.closed),
        )

    def _sheets(self) -> tuple[RoundScore, ...]:
        sheets = tuple(sheet for _, sheet in self.closed)
        return (
            sheets
            if self.lingering
            else (*sheets, RoundScore(self.round.scores(), self.round.entered))
        )

    def _totals(self) -> dict[str, int]:
        totals = dict.fromkeys(self.seated, 0)
        for sheet in self._sheets():
            for name, score in sheet.scores.items():
                totals[name] = totals.get(name, 0) + score
        return totals

    def _winners(self) -> tuple[str, ...]:
        if not self.finished:
            return ()
        totals = self._totals()
        best = (max if self.setup.game.highest_wins else min)(
            totals[name] for name in self.seated
        )
        return tuple(name for name in self.seated if totals[name] == best)

    def _limit(self) -> int | None:
        return (
            None if "rounds" in self.setup.options else int(self.setup.options["limit"])
        )

    def _close(self, scores: Mapping[str, int], entered: bool) -> Self:
        number = self.round_number
        match = replace(
            self,
            closed=(*self.closed, (self.round, RoundScore(scores, entered))),
            lingering=True,
        )
        totals, limit = match._totals(), self._limit()
        standings = ", ".join(f"{name} {totals[name]}" for name in self.seated)
        if limit is None:
            ends = number >= int(self.setup.options["rounds"])
        else:
            ends = any(totals[name] > limit for name in self.seated)
        if ends:
            news = Happening(
                "game_over", "The game is over.", f"Game over. {standings}"
            )
            return replace(match, finished=True, happened=(*self.happened, news))
        news = Happening(
            "round_over",
            f"Round {number} is over.",
            f"Round {number} is over. {standings}",
        )
        return replace(match._deal(self.seated), happened=(*self.happened, news))

    def _deal(self, seated: tuple[str, ...]) -> Self:
        before = self.closed[-1][0] if self.closed else None
        dealt = self.setup.game.deal(
            seated, self.setup.options, self.round_number, before
        )
        return replace(self, seated=seated, round=dealt)

    def _enter_totals(self, word: str) -> Self:
        if self.round.face_down:
            raise Refused(
                "Cards are face down. Make the call or undo them, then enter the totals."
            )
        totals = counts_in(word, self.seated)
        self.setup.game.check_totals(totals)
        text = f"The totals of round {self.round_number} were entered."
        noted = replace(self, happened=(Happening("note", text, text),))
        return noted._close(dict(zip(self.seated, totals, strict=True)), entered=True)

    def _join(self, name: str, seat: int) -> Self:
        if find_name(name, self.seated):
            raise Refused(f"{name} is already playing. Choose another name.")
        if not 1 <= seat <= len(self.seated) + 1:
            raise Refused(
                f"There is no such seat. Choose one from 1 to {len(self.seated) + 1}."
            )
        name = find_name(name, list(self._totals())) or name
        seated = (*self.seated[: seat - 1], name, *self.seated[seat - 1 :])
        return self._reseat(seated, f"{name} joins in seat {seat}.")

    def _leave(self, name: str) -> Self:
        return self._reseat(
            tuple(other for other in self.seated if other != name), f"{name} leaves."
        )

    def _reseat(self, seated: tuple[str, ...], text: str) -> Self:
        game = self.setup.game
        if self.round.begun:
            raise Refused(
                "Players can join or leave only between rounds. Finish this round first."
            )
        if len(seated) not in game.seats:
            raise Refused(
                f"{game.title} is for {game.seats[0]} to {game.seats[-1]} players. Play on as you are."
            )
        return replace(
            self._deal(seated),
            lingering=False,
            happened=(Happening("note", text, text),),
        )

    def _seated_name(self, text: str) -> str:
        if name := find_name(text, self.seated):
            return name
        raise Refused(
            f"Nobody of that name is playing. Choose {listed(self.seated, 'or')}."
        )
