"""The three levels: what each plays, and what each calls."""

from collections import Counter
from dataclasses import replace
from random import Random

from companion.engine.levels import Level
from companion.games.inchiki.computer import reading
from companion.games.inchiki.computer.position import InchikiPosition
from companion.games.inchiki.verdicts import ANT, is_wrong

Cards = tuple[str, ...]

# A hand's burden is how far it is from going out. Cards of one number leave together,
# so each further number counts extra, and an ant can leave only in a bluff.
PER_CARD, PER_NUMBER, PER_ANT, PER_DRAW = 0.5, 0.8, 1.2, 1.0
#: What another player's burden is worth to this one, shared among all the others.
RIVALRY = 1.2
#: A bluff that gains so much is made three times in four.
WAVERING = {Level.NORMAL: 1.5, Level.STRONG: 0.25}
#: A call's worth is blurred by up to so much, so that close ones are a toss-up.
BLUR = {Level.NORMAL: 3.0, Level.STRONG: 1.0}
EASY_BLUFFS, EASY_ACCUSES = 0.3, 0.3


def play(position: InchikiPosition, level: Level, seed: int) -> Cards:
    """The cards to lay, or none for a pass. Never a foul, and never a false win."""
    luck = Random(seed)
    hand = sorted(position.hand)
    right = tuple(card for card in hand if not is_wrong(card, position.instruction))
    wrong = sorted(set(hand) - set(right))
    bluffs = [(*right, card) for card in wrong if len(right) + 1 < len(hand)]
    if not bluffs:
        return right
    if level is Level.EASY:
        if luck.random() < EASY_BLUFFS:
            return bluffs[int(luck.random() * len(bluffs))]
        return right
    position = _as_remembered(position, level)
    bluff = min(bluffs, key=lambda cards: _burden_after(position, cards))
    gain = _burden_after(position, right) - _burden_after(position, bluff)
    # The better of the two is likelier, but neither is ever certain.
    leaning = gain / (abs(gain) + WAVERING[level])
    return bluff if luck.random() < (1 + leaning) / 2 else right


def accuses(position: InchikiPosition, level: Level, seed: int) -> bool:
    luck = Random(seed)
    if level is Level.EASY:
        return luck.random() < EASY_ACCUSES
    position = _as_remembered(position, level)
    cheat = reading.chance_of_cheat(position)
    own_penalty = 2 * PER_DRAW
    setback = own_penalty + position.face_down * PER_DRAW
    gain = setback * _rivalry(position, position.player)
    gain += reading.chance_of_ant(position) * own_penalty
    worth = cheat * gain - (1 - cheat) * own_penalty
    return worth > BLUR[level] * (luck.random() - luck.random())


def _as_remembered(position: InchikiPosition, level: Level) -> InchikiPosition:
    """Only a strong player remembers the turns before."""
    if level is Level.STRONG:
        return position
    deck = position.deck()
    return replace(position, this_round=(), earlier_rounds=(), enrolled=deck)


def _burden_after(position: InchikiPosition, cards: Cards) -> float:
    """The burden to be expected, less what the judge's draws are worth."""
    hand = Counter(position.hand)
    if not cards:
        return _burden(hand) + PER_DRAW
    accused = reading.chance_of_accusation(position, len(cards))
    judge_draws = 2 * PER_DRAW * _rivalry(position, position.judge)
    gone = _burden(hand - Counter(cards))
    if not is_wrong(cards[-1], position.instruction):
        return gone - accused * judge_draws
    slipped = gone - judge_draws * (ANT in cards)
    return accused * (_burden(hand) + 2 * PER_DRAW) + (1 - accused) * slipped


def _burden(hand: Counter[str]) -> float:
    numbers = len(hand.keys() - {ANT})
    return PER_CARD * hand.total() + PER_NUMBER * numbers + PER_ANT * hand[ANT]


def _rivalry(position: InchikiPosition, rival: str) -> float:
    """A rival who is nearer to going out than the others matters more."""
    own = position.judge if rival == position.player else position.player
    others = [name for name in position.held if name != own]
    threat = {name: 1000 // (position.held[name] + 1) for name in others}
    return RIVALRY * threat[rival] / max(1, sum(threat.values()))
