"""One round of Inchiki ha Nashi.

No refusal here quotes its input, since that could be a secret card.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.engine.events import Events
from companion.engine.game import one_number_each
from companion.engine.inputs import (
    Action,
    Call,
    Card,
    Control,
    Counts,
    Input,
    Player,
    Row,
)
from companion.engine.prompts import CONFIRM, Choice, Prompt
from companion.engine.refusals import (
    LeaveInMidTurn,
    NothingToConfirm,
    NotTheirTurn,
    NoUseNow,
)
from companion.games.inchiki import facts
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.hands import Hands, LaidCard
from companion.games.inchiki.turns import PastTurn
from companion.games.inchiki.verdicts import ANT, PENALTIES, Verdict, judge
from companion.language.text import Fact

NUMBER_CARDS = (*map(str, range(1, 10)), ANT)
INSTRUCTIONS = {f"i{number}": number for number in range(1, 10)}
HANDS = "hands"
CALLS = (Choice(InchikiCall.CHEAT), Choice(InchikiCall.HONEST))


@dataclass(frozen=True, slots=True)
class InchikiRound:
    """How many cards each seat holds, and the turn under way."""

    players: tuple[str, ...]
    #: At a careful table the count of a hand may be wrong, so it reveals no play.
    careful: bool
    hands: Hands
    seat: int
    #: Of the whole game, while `reveals` are this round's.
    verdicts: Chain[Verdict]
    reveals: Chain[facts.Revealed] = field(default_factory=Chain)
    instruction: int | None = None
    laid: tuple[LaidCard, ...] = field(default=(), repr=False)
    showing: facts.Revealed | None = None
    turns_done: int = 0
    entered: bool = False
    #: Whether the table has agreed to the hands that a win left.
    agreed: bool = False
    #: The turn as it stood before its call, until the next turn begins. Only at a
    #: careful table, where the player may yet say that those cards were the last.
    before_call: Self | None = field(default=None, repr=False)
    #: This round's, and the latest of the rounds before.
    turns: Chain[PastTurn] = field(default_factory=Chain)
    earlier_turns: tuple[PastTurn, ...] = ()
    computers: frozenset[str] = frozenset()
    #: Whether the player has told a computer that judges them that all cards are down.
    play_is_complete: bool = False

    @property
    def begun(self) -> bool:
        return bool(self.turns_done or self.instruction or self.entered)

    @property
    def over(self) -> bool:
        return self.winner is not None and (self.agreed or not self.careful)

    @property
    def face_down(self) -> int:
        return len(self.laid)

    @property
    def left_in_hand(self) -> int:
        """By the count, beside the cards that are down."""
        return self.hands.held[self.seat] - len(self.laid)

    @property
    def going_out(self) -> Self:
        """The turn that `win` would end: this one, or the one that was just judged."""
        return self.before_call or self

    @property
    def may_be_the_last(self) -> bool:
        """Whether, by the count, those cards empty the hand."""
        turn = self.going_out
        return bool(turn.laid) and turn.left_in_hand <= 0

    @property
    def awaits_a_computers_call(self) -> bool:
        is_complete = self.play_is_complete or self.player in self.computers
        return bool(self.laid) and self.judge in self.computers and is_complete

    @property
    def _must_say_when_complete(self) -> bool:
        """A computer cannot see that the last card of a play is down."""
        is_judged_by_one = bool(self.laid) and self.judge in self.computers
        return is_judged_by_one and not self.awaits_a_computers_call

    def play(self, move: Input) -> tuple[Self, Events]:
        if self.winner is not None:
            return self._agree_on_hands(self.winner, move)
        match move.action:
            case Card(face) if face in NUMBER_CARDS:
                return self._lay(LaidCard(face, move.origin.uid))
            case Card(face) if face in INSTRUCTIONS:
                return self._instruct(INSTRUCTIONS[face])
            case Control.PASS if self._must_say_when_complete and self.may_be_the_last:
                return self._complete_the_play()
            case Control.PASS:
                return self._pass()
            case InchikiCall.CHEAT | InchikiCall.HONEST as call:
                return self._call(call)
            case InchikiCall.WIN:
                return self._go_out()
            case Control.CONFIRM if self.may_be_the_last:
                return self._go_out()
            case Control.CONFIRM if self._must_say_when_complete:
                return self._complete_the_play()
            case Control.CONFIRM:
                raise self._refusal(NothingToConfirm())
            case Player(name):
                return self._name(name)
            case Counts(of) as hands if of == HANDS:
                return self._correct_hands(hands)
            case Control() | Call() | Row() as control if self.careful:
                raise self._refusal(NoUseNow(control))
            case _:
                raise self._refusal(facts.NotAnInchikiCard())

    def makes_wait(self, action: Action) -> bool:
        """The next turn waits for a call, and the next round for a win's hands."""
        if self.winner is not None:
            return not self.over
        is_an_instruction = isinstance(action, Card) and action.face in INSTRUCTIONS
        return self.careful and bool(self.laid) and is_an_instruction

    def without(self, player: str) -> Self:
        """Their cards join the discards."""
        if self.laid or self.winner is not None:
            raise self._refusal(LeaveInMidTurn())
        seat = self.players.index(player)
        players = (*self.players[:seat], *self.players[seat + 1 :])
        is_their_turn = seat == self.seat
        return replace(
            self,
            players=players,
            hands=self.hands.without(seat),
            seat=players.index(self.judge if is_their_turn else self.player),
            instruction=None if is_their_turn else self.instruction,
            before_call=None,
            showing=None,
        )

    def scores(self) -> dict[str, int]:
        """The winner scores what the others still hold, and they lose it."""
        if not self.over:
            return dict.fromkeys(self.players, 0)
        return {
            player: -held if held else sum(self.hands.held)
            for player, held in self._hands_by_name().items()
        }

    def prompt(self) -> Prompt:
        player = self.player
        if self.winner is not None:
            return self._ask_about_hands()
        if self.before_call and self.may_be_the_last:
            empty = facts.IsYourHandEmpty(self.before_call.player, player)
            return Prompt(empty, player, (CONFIRM,))
        if self.instruction is None:
            turn = facts.TurnInstruction(player, player in self.computers)
            return Prompt(turn, player)
        if not self.laid:
            ask = facts.PlayOrPass(player, self.instruction)
            return Prompt(ask, player, (Choice(Control.PASS),))
        if self._must_say_when_complete and self.may_be_the_last:
            choices = (CONFIRM, Choice(Control.PASS))
            return Prompt(facts.LastOrComplete(self.judge, player), player, choices)
        if self._must_say_when_complete:
            return Prompt(facts.SayWhenComplete(self.judge, player), player, (CONFIRM,))
        if self.left_in_hand <= 0:
            last = facts.WasThatTheLast(self.judge, player)
            return Prompt(last, player, (CONFIRM, *CALLS))
        return Prompt(facts.MakeTheCall(self.judge, player), self.judge, CALLS)

    def board(self) -> InchikiBoard:
        return InchikiBoard(
            hands=self._hands_by_name(),
            player=self.player,
            judge=self.judge,
            instruction=self.instruction,
            face_down=len(self.laid),
            reveal=self.showing,
            verdicts=self.verdicts,
        )

    @property
    def _next_seat(self) -> int:
        return (self.seat + 1) % len(self.players)

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def judge(self) -> str:
        return self.players[self._next_seat]

    @property
    def winner(self) -> str | None:
        held = self.hands.held
        return self.players[held.index(0)] if 0 in held else None

    def _hands_by_name(self) -> dict[str, int]:
        return dict(zip(self.players, self.hands.held, strict=True))

    # A turn

    def _instruct(self, number: int) -> tuple[Self, Events]:
        may_replace = self.careful and not self.laid
        if self.instruction is not None and not may_replace:
            raise self._refusal(facts.AlreadyInstructed())
        state = replace(self, instruction=number, showing=None, before_call=None)
        return state, (facts.Instructed(self.player, number),)

    def _lay(self, card: LaidCard) -> tuple[Self, Events]:
        if self.instruction is None:
            raise self._refusal(facts.InstructionComesFirst())
        if self.play_is_complete:
            raise self._refusal(NotTheirTurn(self.player))
        if card.uid and any(card.uid == laid.uid for laid in self.laid):
            raise self._refusal(facts.AlreadyDown())
        if len(self.laid) >= self.hands.cards_in_box:
            raise self._refusal(facts.MoreThanTheBox())
        state = replace(self, laid=(*self.laid, card))
        if state.left_in_hand == 0 and not self.careful:
            return state._reveal(call=None)  # nobody may win by cheating
        return state, (facts.LaidFaceDown(self.player, len(state.laid)),)

    def _complete_the_play(self) -> tuple[Self, Events]:
        return replace(self, play_is_complete=True), (facts.PlayComplete(self.player),)

    def _pass(self) -> tuple[Self, Events]:
        if self.instruction is None:
            raise self._refusal(facts.InstructionComesFirst())
        if self.laid:
            raise self._refusal(facts.TooLateToPass())
        state, draw = self._draw(self.seat, 1)
        return state._end_turn(self._as_seen()), (facts.Passed(self.player, draw),)

    def _call(self, call: InchikiCall) -> tuple[Self, Events]:
        if not self.laid:
            raise self._refusal(facts.NothingToJudge())
        # Whoever lets a play be judged has not gone out, and so holds another card.
        state, events = self._keeping(max(1, self.left_in_hand))._reveal(call)
        return replace(state, before_call=self if self.careful else None), events

    def _go_out(self) -> tuple[Self, Events]:
        if not self.careful:
            raise self._refusal(facts.GoingOutIsNotDeclared())
        if not self.going_out.laid:
            raise self._refusal(facts.NothingToGoOutWith())
        state, events = self.going_out._keeping(0)._reveal(call=None)
        if self.before_call and self.showing:
            return state, (
                facts.CallReplaced(self.showing.player, self.showing.draw),
                *events,
            )
        return state, events

    def _keeping(self, cards: int) -> Self:
        """With the player's count put right: so many, beside those that are down."""
        hands = self.hands.holding(self.seat, len(self.laid) + cards)
        return replace(self, hands=hands)

    def _reveal(self, call: InchikiCall | None) -> tuple[Self, Events]:
        assert self.instruction is not None
        cards = tuple(card.face for card in self.laid)
        verdict = judge(cards, self.instruction, call)
        state, draw = self._apply_penalty(verdict)
        reveal = facts.Revealed(
            player=self.player,
            judge=self.judge,
            instruction=self.instruction,
            cards=cards,
            call=call,
            verdict=verdict,
            draw=draw,
        )
        state = replace(
            state._end_turn(self._as_seen(cards, verdict)),
            verdicts=self.verdicts.plus(verdict),
            reveals=self.reveals.plus(reveal),
            showing=reveal,
        )
        return state, (reveal,)

    def _apply_penalty(self, verdict: Verdict) -> tuple[Self, facts.Draw | None]:
        penalty = PENALTIES[verdict]
        state = self
        if not penalty.cards_go_back:
            state = replace(self, hands=self.hands.discard(self.seat, self.laid))
        if penalty.player_draws:
            return state._draw(self.seat, penalty.player_draws)
        if penalty.judge_draws:
            return state._draw(self._next_seat, penalty.judge_draws)
        return state, None

    def _draw(self, seat: int, wanted: int) -> tuple[Self, facts.Draw]:
        hands = self.hands.draw(seat, wanted)
        drawn = hands.held[seat] - self.hands.held[seat]
        reshuffle = self.hands.must_reshuffle(wanted)
        draw = facts.Draw(self.players[seat], drawn, drawn < wanted, reshuffle)
        return replace(self, hands=hands), draw

    def _as_seen(
        self, cards: tuple[str, ...] = (), verdict: Verdict | None = None
    ) -> PastTurn:
        assert self.instruction is not None
        held = self.hands.held[self.seat]
        return PastTurn(self.player, self.judge, self.instruction, held, cards, verdict)

    def _end_turn(self, turn: PastTurn) -> Self:
        return replace(
            self,
            turns=self.turns.plus(turn),
            play_is_complete=False,
            seat=self._next_seat,
            instruction=None,
            laid=(),
            turns_done=self.turns_done + 1,
        )

    # Beside the turn

    def _name(self, player: str) -> tuple[Self, Events]:
        is_judging = bool(self.laid) and player == self.judge
        if player != self.player and not is_judging:
            raise self._refusal(NotTheirTurn(player))
        return self, (facts.NextPlayerNamed(player),)

    def _correct_hands(self, counts: Counts) -> tuple[Self, Events]:
        if self.laid:
            raise Refused(facts.HandsOverSecrets())
        hands, in_box = one_number_each(counts, self.players), self.hands.cards_in_box
        winner = self.winner
        is_possible = sum(counts.numbers) <= in_box and all(
            held == 0 if name == winner else held > 0 for name, held in hands.items()
        )
        if winner and not is_possible:
            raise Refused(facts.OnlyTheWinnerHoldsNone(winner, in_box))
        if not is_possible:
            raise Refused(facts.ImpossibleHands(in_box))
        corrected = replace(self.hands, held=counts.numbers)
        state = replace(self, hands=corrected, entered=True, before_call=None)
        return state, (facts.HandsEntered(hands),)

    # After a win at a careful table

    def _ask_about_hands(self) -> Prompt:
        losers = {name: held for name, held in self._hands_by_name().items() if held}
        counts = Counts(HANDS, self.hands.held)
        choices = (CONFIRM, Choice(Control.PASS))
        return Prompt(facts.ConfirmHands(losers), choices=choices, counts=counts)

    def _agree_on_hands(self, winner: str, move: Input) -> tuple[Self, Events]:
        agreed = replace(self, agreed=True)
        match move.action:
            case Control.CONFIRM:
                return agreed, (facts.HandsAccepted(self._hands_by_name()),)
            case Counts(of) as hands if of == HANDS:
                return agreed._correct_hands(hands)
            case _:
                raise Refused(
                    facts.SomeoneIsOut(winner), awaited=self.prompt().ask, gently=True
                )

    def _refusal(self, reason: Fact) -> Refused:
        return Refused(reason, awaited=self.prompt().ask)
