"""The real hands and piles. The rules are stated anew here, to judge the product's."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from benchmarks.people.companion import NAMES, Card, cards_of

GAME, DEALT = "inchiki", 4
INSTRUCTIONS = [card for card in cards_of(GAME) if card.word.startswith("i")]
NUMBERS = [card for card in cards_of(GAME) if card not in INSTRUCTIONS]
#: How often a player slips a wrong card in, also as a hand's last, and a judge accuses.
BLUFFS, BLUFFS_TO_GO_OUT, ACCUSES = 0.4, 0.1, 0.35


class Consequence(NamedTuple):
    cards_go_back: bool = False
    player_draws: int = 0
    judge_draws: int = 0


CONSEQUENCES = {
    "pass": Consequence(player_draws=1),
    "honest": Consequence(),
    "wrongly_accused": Consequence(judge_draws=2),
    "caught": Consequence(cards_go_back=True, player_draws=2),
    "ant_slipped": Consequence(judge_draws=2),
    "bluff_slipped": Consequence(),
    "foul": Consequence(cards_go_back=True, player_draws=2),
    "win": Consequence(),
    "false_win": Consequence(cards_go_back=True, player_draws=1),
}


@dataclass(frozen=True)
class Turn:
    """What a player and their judge choose to do."""

    seat: int
    instruction: Card
    cards: tuple[Card, ...]
    #: The card that ends it: pass, cheat, honest or win.
    ending: str

    @property
    def judge(self) -> int:
        return (self.seat + 1) % len(NAMES)

    @property
    def number(self) -> int:
        return int(self.instruction.word[1:])

    @property
    def verdict(self) -> str:
        wrong = [card.word for card in self.cards if card.word != str(self.number)]
        match self.ending, wrong:
            case "pass", _:
                return "pass"
            case "win", _:
                return "false_win" if wrong else "win"
            case "cheat", _:
                return "caught" if wrong else "wrongly_accused"
            case _, ["ant"]:
                return "ant_slipped"
            case _:
                return "bluff_slipped" if wrong else "honest"


class Cloth:
    """What is in the hands and on the table."""

    def __init__(self, luck: Random) -> None:
        self._luck = luck
        self.pile = luck.sample(NUMBERS, len(NUMBERS))
        self.hands = [[self.pile.pop() for _ in range(DEALT)] for _ in NAMES]
        self.discards: list[Card] = []

    def counts(self) -> dict[str, int]:
        return dict(zip(NAMES, map(len, self.hands), strict=True))

    def scores(self) -> dict[str, int]:
        counts = self.counts()
        return {name: -held or sum(counts.values()) for name, held in counts.items()}

    def choose_turn(self, seat: int, luck: Random) -> Turn:
        instruction, hand = luck.choice(INSTRUCTIONS), self.hands[seat]
        cards = [card for card in hand if card.word == instruction.word[1:]]
        others = [card for card in hand if card not in cards]
        daring, call = luck.random(), "cheat" if luck.random() < ACCUSES else "honest"
        if others and daring < (BLUFFS if others[1:] else BLUFFS_TO_GO_OUT):
            cards.append(others[0])
        if not cards:
            return Turn(seat, instruction, (), "pass")
        ending = "win" if len(cards) == len(hand) else call
        return Turn(seat, instruction, tuple(cards), ending)

    def discard(self, turn: Turn) -> None:
        for card in turn.cards:
            self.hands[turn.seat].remove(card)
            self.discards.append(card)

    def reshuffle(self) -> None:
        self.pile[:0] = self._luck.sample(self.discards, len(self.discards))
        self.discards = []

    def draw(self, seat: int, wanted: int) -> None:
        for _ in range(min(wanted, len(self.pile))):
            self.hands[seat].append(self.pile.pop())
