"""Inchiki ha Nashi as the rest of the companion sees it."""

from collections.abc import Mapping, Sequence

from companion.engine.contract import CardGroup, Game, Option, Refused
from companion.engine.phrases import count
from companion.engine.view import Highlight
from companion.games.inchiki.board import InchikiBoard, Reveal, is_wrong
from companion.games.inchiki.round import INSTRUCTIONS, NUMBER_CARDS, InchikiRound
from companion.games.inchiki.verdicts import ANT_SLIPPED, BLUFF_SLIPPED

DEALT = 4


def deal(
    players: tuple[str, ...],
    options: Mapping[str, str],
    number: int,
    before: InchikiRound | None,
) -> InchikiRound:
    cards = int(options["cards"])
    if cards < DEALT * len(players):
        raise Refused(
            f"{len(players)} players need {DEALT * len(players)} number cards, and the game has {cards}. "
            "Seat fewer players, or raise the option cards."
        )
    first_seat = (number - 1) % len(players)
    return InchikiRound(
        players,
        cards,
        (DEALT,) * len(players),
        first_seat,
        before.verdicts if before else (),
    )


def check_totals(totals: Sequence[int]) -> None:
    if sum(totals):
        raise Refused(
            "The winner scores what the others lose, so the totals add up to 0. Write -3 for a loss."
        )


def highlights(rounds: Sequence[InchikiRound], _closed: object) -> list[Highlight]:
    reveals = [reveal for played in rounds for reveal in played.reveals]
    players = dict.fromkeys(player for played in rounds for player in played.players)
    return [Highlight(player, _record_of(player, reveals)) for player in players]


def _record_of(player: str, reveals: Sequence[Reveal]) -> str:
    bluffs = [
        reveal.verdict
        for reveal in reveals
        if reveal.player == player and _is_cheat(reveal)
    ]
    ants = bluffs.count(ANT_SLIPPED.name)
    calls = [reveal for reveal in reveals if reveal.judge == player and reveal.call]
    right = sum((reveal.call == "cheat") == _is_cheat(reveal) for reveal in calls)
    return (
        f"{count(len(bluffs), 'bluff')} tried, {ants + bluffs.count(BLUFF_SLIPPED.name)} got away, "
        f"{count(ants, 'ant')} smuggled, {right} of {count(len(calls), 'call')} right."
    )


def _is_cheat(reveal: Reveal) -> bool:
    return any(is_wrong(card, reveal.instruction) for card in reveal.cards)


def moves_between(old: InchikiBoard, new: InchikiBoard) -> list[str]:
    moves = []
    for player, held in new.hands.items():
        if more := held - old.hands.get(player, held):
            action = "draws" if more > 0 else "puts back"
            moves.append(
                f"{player} should hold {held}; with {old.hands[player]} in hand, {action} {abs(more)}."
            )
    if old.face_down != new.face_down:
        moves.append(f"{count(new.face_down, 'card')} should lie face down.")
    return moves


INCHIKI = Game(
    name="inchiki",
    title="Inchiki ha Nashi",
    seats=range(3, 9),
    highest_wins=True,
    options=(
        Option(
            "rounds",
            "Rounds",
            "2",
            range(1, 10_001),
            {"2": "2", "3": "3", "4": "4", "1": "1"},
        ),
        Option("cards", "Number cards", "35", range(12, 10_001), {}),
    ),
    deck=(
        CardGroup(
            "number cards",
            {card: card for card in NUMBER_CARDS},
            35,
            "cards",
            secret=True,
        ),
        CardGroup(
            "instruction cards",
            {word: f"instruction {word[1]}" for word in INSTRUCTIONS},
            12,
        ),
    ),
    calls=("pass", "cheat", "honest"),
    corrections={"hands": "Correct how many cards each player holds"},
    turn_name="turn",
    how_to_play=(
        "Be first to empty your hand. Deal four number cards each.",
        "TURN   Turn over an instruction card and tap it. Then pass and draw one, or tap cards of that "
        "number and lay them face down.",
        "CHEAT  One of them may be wrong: another number, or an ant. Two are a foul.",
        "CALL   The next player taps Cheating or No cheating.",
        "DRAW 2 if you are caught or foul (your cards go back), if you accuse an honest player, or if "
        "you let an ant through.",
        "OUT    Your last cards are shown at once, and must be honest. The others lose a point a card, "
        "and you win them all. The highest total wins.",
        "A wrong tap? Tap undo. To type: i3 (instruction), 3, ant, pass, cheat, honest.",
    ),
    bgg_id=None,
    deal=deal,
    owned_by=lambda _options: "whole turn",
    check_totals=check_totals,
    highlights=highlights,
    moves_between=moves_between,
)
