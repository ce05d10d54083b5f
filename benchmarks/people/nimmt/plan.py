"""The cards and rows that people choose in a round, whatever the companion says."""

from dataclasses import dataclass
from random import Random

from benchmarks.people.companion import NAMES, cards_of
from benchmarks.people.nimmt.cloth import FULL_ROW, Cloth, cheapest

GAME, TRICKS = "6nimmt", 10
CARDS = {int(card.word): card for card in cards_of(GAME)}
#: How often a player picks the card that looks safest, and not just any.
THINKS = 0.75


@dataclass(frozen=True)
class Plan:
    """A round as the rules would have it. Its scores are the only right ones."""

    start: list[int]
    #: Each in seat order.
    tricks: list[list[int]]
    #: For each card that is too low, the row that its player takes.
    choices: dict[int, int]
    scores: dict[str, int]

    def hand(self, seat: int, after_trick: int) -> list[int]:
        return [trick[seat] for trick in self.tricks[after_trick:]]


def plan_round(luck: Random) -> Plan:
    deck = luck.sample(sorted(CARDS), len(CARDS))
    hands = [[deck.pop() for _ in range(TRICKS)] for _ in NAMES]
    start, tricks, choices = deck[:4], [], {}
    cloth = Cloth(start)
    for _ in range(TRICKS):
        trick = [_choose(hand, cloth, luck) for hand in hands]
        tricks.append(trick)
        for card in sorted(trick):
            if not (rows := cloth.rows_below(card)):
                choices[card] = cheapest(cloth.rows)
                rows = [choices[card]]
            cloth.place(card, trick.index(card), rows[0])
    return Plan(start, tricks, choices, cloth.scores())


def _choose(hand: list[int], cloth: Cloth, luck: Random) -> int:
    open_ends = {row[-1]: len(row) < FULL_ROW for row in cloth.rows}

    def risk(card: int) -> int:
        end = max((end for end in open_ends if end < card), default=0)
        return card - end if open_ends.get(end) else len(CARDS)

    card = min(hand, key=risk) if luck.random() < THINKS else luck.choice(hand)
    hand.remove(card)
    return card
