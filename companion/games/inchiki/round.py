"""One round of Inchiki ha Nashi. No refusal here quotes its input: that could be a secret card."""

from dataclasses import dataclass, field, replace
from typing import Self

from companion.engine.contract import Move, Refused
from companion.engine.phrases import count, listed
from companion.engine.view import Choice, Happening, Prompt
from companion.engine.words import counts_in
from companion.games.inchiki.board import ANT, InchikiBoard, Reveal
from companion.games.inchiki.verdicts import WIN, judge

NUMBER_CARDS = (*map(str, range(1, 10)), ANT)
INSTRUCTIONS = {f"i{number}": number for number in range(1, 10)}
CALLS = (Choice("cheat", "Cheating"), Choice("honest", "No cheating"))
News = tuple[Happening, ...]


@dataclass(frozen=True, slots=True)
class InchikiRound:
    players: tuple[str, ...]
    cards_in_box: int
    hands: tuple[int, ...]
    seat: int
    earlier_verdicts: tuple[str, ...]
    instruction: int | None = None
    laid: tuple[Move, ...] = field(default=(), repr=False)
    reveals: tuple[Reveal, ...] = ()
    showing: Reveal | None = None
    turns_done: int = 0
    entered: bool = False

    @property
    def begun(self) -> bool:
        return bool(self.turns_done or self.instruction or self.entered)

    @property
    def over(self) -> bool:
        return 0 in self.hands

    @property
    def face_down(self) -> int:
        return len(self.laid)

    @property
    def verdicts(self) -> tuple[str, ...]:
        return (*self.earlier_verdicts, *(reveal.verdict for reveal in self.reveals))

    def play(self, move: Move) -> tuple[Self, News]:
        word = move.word
        if word in NUMBER_CARDS:
            return self._lay(move)
        if word in INSTRUCTIONS:
            return self._instruct(INSTRUCTIONS[word])
        if word == "pass":
            return self._pass()
        if word in ("cheat", "honest"):
            if not self.laid:
                raise self._refusal("There is nothing to judge yet.")
            return self._reveal(word)
        if word.startswith("@"):
            return self._name(word[1:])
        if word.startswith("hands="):
            return self._correct_hands(word)
        raise self._refusal("That is not a card of Inchiki ha Nashi.")

    def scores(self) -> dict[str, int]:
        if not self.over:
            return dict.fromkeys(self.players, 0)
        return {
            player: -held or sum(self.hands)
            for player, held in zip(self.players, self.hands, strict=True)
        }

    def prompt(self) -> Prompt:
        player, judging = self._player, self._judge
        if self.instruction is None:
            return Prompt(
                f"{player}, turn over an instruction card and tap it.",
                f"{player}: instruction",
                player,
            )
        if not self.laid:
            text = f"{player}, tap your {self.instruction}s and lay them face down, or pass."
            return Prompt(
                text,
                f"{player}: play {self.instruction}s",
                player,
                (Choice("pass", "Pass"),),
            )
        text = f"{judging}, is {player} cheating? Call when all cards are down."
        return Prompt(text, f"{judging}: cheating?", judging, CALLS)

    def board(self) -> InchikiBoard:
        return InchikiBoard(
            hands=dict(zip(self.players, self.hands, strict=True)),
            player=self._player,
            judge=self._judge,
            instruction=self.instruction,
            face_down=len(self.laid),
            reveal=self.showing,
            verdicts=self.verdicts,
        )

    @property
    def _next_seat(self) -> int:
        return (self.seat + 1) % len(self.players)

    @property
    def _player(self) -> str:
        return self.players[self.seat]

    @property
    def _judge(self) -> str:
        return self.players[self._next_seat]

    def _instruct(self, number: int) -> tuple[Self, News]:
        if self.instruction is not None:
            raise self._refusal("This turn already has its instruction card.")
        news = Happening("card", f"The instruction is {number}.", "", self._player)
        return replace(self, instruction=number, showing=None), (news,)

    def _lay(self, move: Move) -> tuple[Self, News]:
        if self.instruction is None:
            raise self._refusal("The instruction card comes first.")
        if move.uid and any(move.uid == laid.uid for laid in self.laid):
            raise self._refusal("That card is already down, and counts once.")
        state = replace(self, laid=(*self.laid, move))
        if len(state.laid) == self.hands[self.seat]:
            return state._reveal(None)
        down = count(len(state.laid), "card")
        news = Happening(
            "card",
            f"{self._player} has {down} face down.",
            f"{down} down",
            self._player,
        )
        return state, (news,)

    def _pass(self) -> tuple[Self, News]:
        if self.instruction is None:
            raise self._refusal("The instruction card comes first.")
        if self.laid:
            raise self._refusal("Cards are already down, so it is too late to pass.")
        state, drawn = self._draw(self.seat, 1)
        text = f"{self._player} passes. {drawn}"
        return state._end_turn(), (Happening("card", text, text, self._player),)

    def _reveal(self, call: str | None) -> tuple[Self, News]:
        assert self.instruction is not None
        cards = tuple(move.word for move in self.laid)
        verdict = judge(cards, self.instruction, call)
        state = self._add(self.seat, -len(cards)) if verdict.cards_leave else self
        outcome = (
            f"{self._player} wins the round." if verdict is WIN else "Nobody draws."
        )
        if verdict.draws:
            drawer = self.seat if verdict.who_draws == "player" else self._next_seat
            state, outcome = state._draw(drawer, verdict.draws)
        if not verdict.cards_leave:
            outcome = f"The cards go back. {outcome}"
        reveal = Reveal(
            self._player,
            self._judge,
            self.instruction,
            cards,
            call,
            verdict.name,
            verdict.headline,
            outcome,
        )
        news = Happening(
            "verdict",
            f"{verdict.headline} {self._player} played {listed(cards)}. {outcome}",
            f"{verdict.headline} {outcome}",
            self._judge if call else self._player,
            verdict=verdict.name,
        )
        return replace(
            state._end_turn(), reveals=(*self.reveals, reveal), showing=reveal
        ), (news,)

    def _draw(self, seat: int, wanted: int) -> tuple[Self, str]:
        drawn = min(wanted, self.cards_in_box - sum(self.hands))
        short = "" if drawn == wanted else ": no more are left"
        return self._add(seat, drawn), f"{self.players[seat]} draws {drawn}{short}."

    def _add(self, seat: int, cards: int) -> Self:
        return replace(
            self,
            hands=tuple(
                held + cards * (at == seat) for at, held in enumerate(self.hands)
            ),
        )

    def _end_turn(self) -> Self:
        return replace(
            self,
            seat=self._next_seat,
            instruction=None,
            laid=(),
            turns_done=self.turns_done + 1,
        )

    def _name(self, player: str) -> tuple[Self, News]:
        if player != self._player and not (self.laid and player == self._judge):
            raise self._refusal(f"It is not {player}'s turn.")
        return self, (Happening("card", f"{player} is next.", "", player),)

    def _correct_hands(self, word: str) -> tuple[Self, News]:
        if self.laid:
            raise Refused(
                "Cards are face down. Make the call or undo them, then correct the hands."
            )
        hands = tuple(counts_in(word, self.players))
        if min(hands) < 1 or sum(hands) > self.cards_in_box:
            raise Refused(
                f"Everyone holds a card, and there are only {self.cards_in_box}. Count them again."
            )
        text = (
            "The hands were entered: "
            + listed(map("{} {}".format, self.players, hands))
            + "."
        )
        return replace(self, hands=hands, entered=True), (
            Happening("note", text, text),
        )

    def _refusal(self, reason: str) -> Refused:
        return Refused(f"{reason} {self.prompt().text}")
