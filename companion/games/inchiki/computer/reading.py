"""Reading the others: what they may hold, and how they have played and called."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from companion.games.inchiki.computer.position import InchikiPosition
from companion.games.inchiki.turns import ACCUSED, TRUSTED, PastTurn
from companion.games.inchiki.verdicts import ANT

#: What is expected of a stranger counts as so many turns that were seen.
PRESUMPTION = 1.5
USUAL_BLUFFING, USUAL_ANTS, USUAL_ACCUSING = 0.55, 0.4, 0.4
#: How often somebody keeps back a card that they could have played.
HOLDING_BACK = 0.1


def chance_of_cheat(position: InchikiPosition) -> float:
    """That the face-down play has a wrong card, as its judge sees it."""
    down = position.face_down
    right = _right_cards(position)
    bluffing = _bluffing(position, alone=down == 1)
    cheat = right[down - 1] * bluffing
    has_room = position.held[position.player] > down + 1
    no_more = 1 - _bluffing(position, alone=False) if has_room else 1
    honest = right[down] * no_more + sum(right[down + 1 :]) * HOLDING_BACK
    return cheat / (cheat + honest) if honest else 1.0


def chance_of_ant(position: InchikiPosition) -> float:
    """That the player's wrong card, if there is one, is an ant."""
    bluffs = (turn for turn in _turns_of_player(position) if turn.wrong_cards)
    return _rate((ANT in turn.cards for turn in bluffs), USUAL_ANTS)


def chance_of_accusation(position: InchikiPosition, cards: int) -> float:
    """That the judge will call a play of so many cards a cheat."""
    calls = [
        turn
        for turn in position.turns
        if turn.judge == position.judge and turn.verdict in (*ACCUSED, *TRUSTED)
    ]
    overall = _rate((turn.verdict in ACCUSED for turn in calls), USUAL_ACCUSING)
    deck = position.deck()
    is_bold = _is_bold(
        cards, position.held[position.player], position.instruction, deck
    )
    alike = (
        turn
        for turn in calls
        if _is_bold(len(turn.cards), turn.held, turn.instruction, deck) == is_bold
    )
    presumed = overall + (1 - overall) / 4 if is_bold else overall * 3 / 4
    return _rate((turn.verdict in ACCUSED for turn in alike), presumed)


def _is_bold(cards: int, held: int, instruction: int, deck: Counter[str]) -> bool:
    """Whether a hand is less likely to hold so many right cards than one fewer."""
    return cards * deck.total() > (held + 1) * deck[str(instruction)]


def _bluffing(position: InchikiPosition, alone: bool) -> float:
    """How often the player added a wrong card when they could: to none, or to some."""
    chances = []
    for turn in _turns_of_player(position):
        right = len(turn.cards) - len(turn.wrong_cards)
        if turn.held > right + 1:
            chances.append((right == 0, bool(turn.wrong_cards)))
    overall = _rate((bluffed for _, bluffed in chances), USUAL_BLUFFING)
    return _rate((bluffed for kind, bluffed in chances if kind == alone), overall)


def _right_cards(position: InchikiPosition) -> list[float]:
    """The chance that the player held no right card, one, two, and so on."""
    number, held = str(position.instruction), position.held[position.player]
    shown, untested = _follow_hand(position)
    unseen = position.deck() - Counter((*position.hand, *position.discards)) - shown
    unknown = max(0, held - shown.total())
    chances = [0.0] * (max(held, position.face_down) + shown[number] + 1)
    doubts = ((min(untested, unknown), 1 - HOLDING_BACK), (unknown, HOLDING_BACK))
    for cards, weight in doubts:
        wrong = max(unseen.total() - unseen[number], cards - unseen[number])
        for right in range(cards + 1):
            ways = comb(unseen[number], right) * comb(wrong, cards - right)
            all_ways = comb(unseen[number] + wrong, cards)
            chances[shown[number] + right] += weight * (ways / all_ways)
    return chances


def _follow_hand(position: InchikiPosition) -> tuple[Counter[str], int]:
    """The cards that went back to the player, and how many others may be right ones.

    Whoever met this instruction before has played their right cards, so only those
    that were drawn since can be right.
    """
    shown: Counter[str] = Counter()
    tested = 0
    for turn in position.this_round:
        if turn.player != position.player:
            continue
        kept = turn.held
        if turn.cards_went_back:
            shown |= Counter(turn.cards)
        else:
            shown -= Counter(turn.cards)
            kept -= len(turn.cards)
        if turn.instruction == position.instruction:
            tested = kept
        else:
            tested = (2 * tested * kept + turn.held) // (2 * turn.held)
    held = position.held[position.player]
    return shown, max(0, held - tested)


def _turns_of_player(position: InchikiPosition) -> list[PastTurn]:
    return [turn for turn in position.turns if turn.player == position.player]


def _rate(outcomes: Iterable[bool], presumed: float) -> float:
    seen = list(outcomes)
    return (sum(seen) + PRESUMPTION * presumed) / (len(seen) + PRESUMPTION)
