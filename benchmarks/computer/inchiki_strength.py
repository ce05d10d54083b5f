"""Games of Inchiki between simulated players, each of whom sees only a position."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean

from benchmarks.computer.inchiki_opponents import InchikiPlayer
from benchmarks.computer.intervals import Estimate, mean_of
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.computer.position import InchikiPosition
from companion.games.inchiki.turns import PastTurn
from companion.games.inchiki.verdicts import ANT, PENALTIES, Verdict, judge

#: The real box's mix is not published, so two are tried.
THREE_NUMBERS = Counter({"1": 10, "2": 10, "3": 10, ANT: 5})
FOUR_NUMBERS = Counter({"1": 10, "2": 9, "3": 7, "4": 5, ANT: 4})
DEALT, ROUNDS = 4, 2
#: Players who never bluff can all be stuck with ants. Such a round scores nothing.
MOST_TURNS = 150


class SimulatedInchiki:
    """One round. The players are named by their seats."""

    def __init__(
        self,
        players: Sequence[InchikiPlayer],
        deck: Counter[str],
        earlier: tuple[PastTurn, ...],
        seed: str,
    ) -> None:
        self._players = {str(seat): player for seat, player in enumerate(players)}
        self._deck, self._earlier = deck, earlier
        self._shuffler, self._luck = Random(f"cards {seed}"), Random(f"moves {seed}")
        self._pile = self._shuffled(list(deck.elements()))
        self._discards: list[str] = []
        self._instructions: list[int] = []
        self.turns: tuple[PastTurn, ...] = ()
        self._hands: dict[str, list[str]] = {name: [] for name in self._players}
        for name in self._players:
            self._draw(name, DEALT)

    def play(self, first_seat: int) -> list[int]:
        """Gives each seat's score."""
        names = list(self._players)
        for turn in range(first_seat, first_seat + MOST_TURNS):
            player, next_player = (names[(turn + n) % len(names)] for n in (0, 1))
            self.turns += (self._turn(player, next_player),)
            if self.turns[-1].verdict is Verdict.WIN:
                held = [len(hand) for hand in self._hands.values()]
                return [-cards or sum(held) for cards in held]
        return [0] * len(names)

    def _turn(self, player: str, judged_by: str) -> PastTurn:
        instruction, hand = self._next_instruction(), self._hands[player]
        held = len(hand)

        def seen_by(name: str, face_down: int) -> InchikiPosition:
            return InchikiPosition(
                hand=tuple(self._hands[name]),
                player=player,
                judge=judged_by,
                instruction=instruction,
                held={name: len(hand) for name, hand in self._hands.items()},
                face_down=face_down,
                this_round=self.turns,
                earlier_rounds=self._earlier,
                discards=tuple(self._discards),
                enrolled=self._deck,
            )

        cards = self._players[player].play(seen_by(player, 0), self._luck)
        if not cards:
            self._draw(player, 1)
            return PastTurn(player, judged_by, instruction, held)
        call = None
        if len(cards) < held:
            position = seen_by(judged_by, len(cards))
            is_accused = self._players[judged_by].accuses(position, self._luck)
            call = InchikiCall.CHEAT if is_accused else InchikiCall.HONEST
        verdict = judge(cards, instruction, call)
        penalty = PENALTIES[verdict]
        if not penalty.cards_go_back:
            for card in cards:
                hand.remove(card)
            self._discards += cards
        self._draw(player, penalty.player_draws)
        self._draw(judged_by, penalty.judge_draws)
        return PastTurn(player, judged_by, instruction, held, cards, verdict)

    def _next_instruction(self) -> int:
        if not self._instructions:
            numbers = [card for card in self._deck if card != ANT]
            cards = self._shuffled(numbers * (12 // len(numbers)))
            self._instructions = list(map(int, cards))
        return self._instructions.pop()

    def _draw(self, name: str, cards: int) -> None:
        for _ in range(cards):
            if not self._pile:
                self._pile, self._discards = self._shuffled(self._discards), []
            if self._pile:
                self._hands[name].append(self._pile.pop())

    def _shuffled(self, cards: list[str]) -> list[str]:
        return self._shuffler.sample(cards, len(cards))


def mean_score(
    player: InchikiPlayer, opponent: InchikiPlayer, games: int, seed: str
) -> Estimate:
    """Of a game, whose scores add up to nothing. The player takes each seat in turn.

    The deals go round three to five seats, and both decks.
    """
    means = []
    for deal in range(max(2, games // 4)):
        seats, deck = 3 + deal % 3, (THREE_NUMBERS, FOUR_NUMBERS)[deal % 2]
        scores = []
        for seat in range(seats):
            players = [opponent] * seats
            players[seat] = player
            scores.append(_totals(players, deck, f"{seed} {deal}")[seat])
        means.append(fmean(scores))
    return mean_of(means)


def _totals(
    players: Sequence[InchikiPlayer], deck: Counter[str], seed: str
) -> list[int]:
    earlier: tuple[PastTurn, ...] = ()
    scores = []
    for number in range(ROUNDS):
        played = SimulatedInchiki(players, deck, earlier, f"{seed} {number}")
        scores.append(played.play(first_seat=number))
        earlier += played.turns
    return [sum(of_seat) for of_seat in zip(*scores, strict=True)]
