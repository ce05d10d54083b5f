"""One round of Inchiki ha Nashi.

No refusal here quotes its input, since that could be a secret card.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.engine.events import Events
from companion.engine.game import one_number_each
from companion.engine.inputs import Card, Control, Counts, Input, Player
from companion.engine.prompts import Choice, Prompt
from companion.engine.refusals import NotTheirTurn
from companion.games.inchiki import facts
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.verdicts import ANT, PENALTIES, Verdict, judge
from companion.language.text import Fact

NUMBER_CARDS = (*map(str, range(1, 10)), ANT)
INSTRUCTIONS = {f"i{number}": number for number in range(1, 10)}
HANDS = "hands"
DEALT = 4


@dataclass(frozen=True, slots=True)
class LaidCard:
    face: str
    uid: str | None


@dataclass(frozen=True, slots=True)
class InchikiRound:
    """How many cards each seat holds, and the turn under way."""

    players: tuple[str, ...]
    cards_in_box: int
    hands: tuple[int, ...]
    seat: int
    #: Of the whole game, while `reveals` are this round's.
    verdicts: Chain[Verdict]
    reveals: Chain[facts.Revealed] = field(default_factory=Chain)
    instruction: int | None = None
    laid: tuple[LaidCard, ...] = field(default=(), repr=False)
    showing: facts.Revealed | None = None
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

    def play(self, move: Input) -> tuple[Self, Events]:
        match move.action:
            case Card(face) if face in NUMBER_CARDS:
                return self._lay(LaidCard(face, move.origin.uid))
            case Card(face) if face in INSTRUCTIONS:
                return self._instruct(INSTRUCTIONS[face])
            case Control.PASS:
                return self._pass()
            case Control.CHEAT | Control.HONEST as call:
                return self._call(call)
            case Player(name):
                return self._name(name)
            case Counts(of) as hands if of == HANDS:
                return self._correct_hands(hands)
            case _:
                raise self._refusal(facts.NotACard())

    def scores(self) -> dict[str, int]:
        """The winner scores what the others still hold, and they lose it."""
        if not self.over:
            return dict.fromkeys(self.players, 0)
        return {
            player: -held if held else sum(self.hands)
            for player, held in self._hands_by_name().items()
        }

    def prompt(self) -> Prompt:
        player = self._player
        if self.instruction is None:
            return Prompt(facts.TurnInstruction(player), player)
        if not self.laid:
            ask = facts.PlayOrPass(player, self.instruction)
            return Prompt(ask, player, (Choice(Control.PASS),))
        calls = (Choice(Control.CHEAT), Choice(Control.HONEST))
        return Prompt(facts.MakeTheCall(self._judge, player), self._judge, calls)

    def board(self) -> InchikiBoard:
        return InchikiBoard(
            hands=self._hands_by_name(),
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

    def _hands_by_name(self) -> dict[str, int]:
        return dict(zip(self.players, self.hands, strict=True))

    # A turn

    def _instruct(self, number: int) -> tuple[Self, Events]:
        if self.instruction is not None:
            raise self._refusal(facts.AlreadyInstructed())
        state = replace(self, instruction=number, showing=None)
        return state, (facts.Instructed(self._player, number),)

    def _lay(self, card: LaidCard) -> tuple[Self, Events]:
        if self.instruction is None:
            raise self._refusal(facts.InstructionComesFirst())
        if card.uid and any(card.uid == laid.uid for laid in self.laid):
            raise self._refusal(facts.AlreadyDown())
        state = replace(self, laid=(*self.laid, card))
        if len(state.laid) == self.hands[self.seat]:
            return state._reveal(call=None)  # nobody may win by cheating
        return state, (facts.LaidFaceDown(self._player, len(state.laid)),)

    def _pass(self) -> tuple[Self, Events]:
        if self.instruction is None:
            raise self._refusal(facts.InstructionComesFirst())
        if self.laid:
            raise self._refusal(facts.TooLateToPass())
        state, draw = self._draw(self.seat, 1)
        return state._end_turn(), (facts.Passed(self._player, draw),)

    def _call(self, call: Control) -> tuple[Self, Events]:
        if not self.laid:
            raise self._refusal(facts.NothingToJudge())
        return self._reveal(call)

    def _reveal(self, call: Control | None) -> tuple[Self, Events]:
        assert self.instruction is not None
        cards = tuple(card.face for card in self.laid)
        verdict = judge(cards, self.instruction, call)
        state, draw = self._apply_penalty(verdict)
        reveal = facts.Revealed(
            player=self._player,
            judge=self._judge,
            instruction=self.instruction,
            cards=cards,
            call=call,
            verdict=verdict,
            draw=draw,
        )
        state = replace(
            state._end_turn(),
            verdicts=self.verdicts.plus(verdict),
            reveals=self.reveals.plus(reveal),
            showing=reveal,
        )
        return state, (reveal,)

    def _apply_penalty(self, verdict: Verdict) -> tuple[Self, facts.Draw | None]:
        penalty = PENALTIES[verdict]
        state = self if penalty.cards_go_back else self._add(self.seat, -len(self.laid))
        if penalty.player_draws:
            return state._draw(self.seat, penalty.player_draws)
        if penalty.judge_draws:
            return state._draw(self._next_seat, penalty.judge_draws)
        return state, None

    def _draw(self, seat: int, wanted: int) -> tuple[Self, facts.Draw]:
        drawn = min(wanted, self.cards_in_box - sum(self.hands))
        draw = facts.Draw(self.players[seat], drawn, ran_out=drawn < wanted)
        return self._add(seat, drawn), draw

    def _add(self, seat: int, cards: int) -> Self:
        hands = list(self.hands)
        hands[seat] += cards
        return replace(self, hands=tuple(hands))

    def _end_turn(self) -> Self:
        return replace(
            self,
            seat=self._next_seat,
            instruction=None,
            laid=(),
            turns_done=self.turns_done + 1,
        )

    # Beside the turn

    def _name(self, player: str) -> tuple[Self, Events]:
        is_judging = bool(self.laid) and player == self._judge
        if player != self._player and not is_judging:
            raise self._refusal(NotTheirTurn(player))
        return self, (facts.PlayerNamed(player),)

    def _correct_hands(self, counts: Counts) -> tuple[Self, Events]:
        if self.laid:
            raise Refused(facts.HandsOverSecrets())
        hands = one_number_each(counts, self.players)
        if min(counts.numbers) < 1 or sum(counts.numbers) > self.cards_in_box:
            raise Refused(facts.ImpossibleHands(self.cards_in_box))
        state = replace(self, hands=counts.numbers, entered=True)
        return state, (facts.HandsEntered(hands),)

    def _refusal(self, reason: Fact) -> Refused:
        return Refused(reason, awaited=self.prompt().ask)


def deal(
    players: tuple[str, ...],
    options: Mapping[str, str],
    number: int,
    before: InchikiRound | None,
) -> InchikiRound:
    cards_in_box, needed = int(options["cards"]), DEALT * len(players)
    if cards_in_box < needed:
        raise Refused(facts.TooFewCards(len(players), needed, cards_in_box))
    return InchikiRound(
        players=players,
        cards_in_box=cards_in_box,
        hands=(DEALT,) * len(players),
        seat=(number - 1) % len(players),
        verdicts=before.verdicts if before else Chain(),
    )


def check_totals(totals: Sequence[int]) -> None:
    if sum(totals):
        raise Refused(facts.ImpossibleTotals())
