"""Players of Inchiki to measure the computer against."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from random import Random

from companion.engine.levels import Level
from companion.games.inchiki.computer import levels
from companion.games.inchiki.computer.levels import Cards
from companion.games.inchiki.computer.position import InchikiPosition
from companion.games.inchiki.verdicts import ANT

Playing = Callable[[InchikiPosition, Random], Cards]
Calling = Callable[[InchikiPosition, Random], bool]


@dataclass(frozen=True)
class InchikiPlayer:
    play: Playing
    accuses: Calling


def computer(level: Level) -> InchikiPlayer:
    return InchikiPlayer(
        lambda position, luck: levels.play(position, level, luck.getrandbits(64)),
        lambda position, luck: levels.accuses(position, level, luck.getrandbits(64)),
    )


def bluffing(alone: float, among_right_cards: float) -> Playing:
    """Plays every right card, and so often adds an ant or else its rarest number."""

    def play(position: InchikiPosition, luck: Random) -> Cards:
        hand, number = position.hand, str(position.instruction)
        right = (number,) * hand.count(number)
        rate = among_right_cards if right else alone
        if len(right) + 1 >= len(hand) or luck.random() >= rate:
            return right
        wrong = [card for card in hand if card != number]
        return (*right, min(wrong, key=lambda card: (card != ANT, hand.count(card))))

    return play


def accusing(rate: float) -> Calling:
    return lambda _position, luck: luck.random() < rate


def accusing_several(position: InchikiPosition, _luck: Random) -> bool:
    return position.face_down > 1


def accusing_one(position: InchikiPosition, _luck: Random) -> bool:
    return position.face_down == 1


def counting(position: InchikiPosition, _luck: Random) -> bool:
    """Accuses when the hand more likely than not held too few right cards."""
    unseen = position.deck() - Counter((*position.hand, *position.discards))
    right, held = unseen[str(position.instruction)], position.held[position.player]
    too_few = sum(
        comb(right, count) * comb(unseen.total() - right, held - count)
        for count in range(position.face_down)
    )
    return 2 * too_few > comb(unseen.total(), held)


PLAYING = {
    "never bluffs": bluffing(0, 0),
    "bluffs half the time": bluffing(0.5, 0.5),
    "always bluffs": bluffing(1, 1),
    "bluffs only with no right card": bluffing(1, 0),
    "bluffs only among right cards": bluffing(0, 1),
}
CALLING = {
    "never accuses": accusing(0),
    "accuses half the time": accusing(0.5),
    "always accuses": accusing(1),
    "accuses several cards": accusing_several,
    "accuses a single card": accusing_one,
    "counts the cards": counting,
}
