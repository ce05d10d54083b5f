"""Who draws or puts back cards, so that the table matches a repaired game."""

from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.facts import Headline
from companion.language.text import Name, Plural, Text, Words


def moves_between(old: InchikiBoard, new: InchikiBoard) -> list[Words]:
    moves = [
        _change_of_hand(Name(player), old.hands[player], held)
        for player, held in new.hands.items()
        if old.hands.get(player, held) != held
    ]
    if new.reveal and old.reveal and new.reveal.verdict is not old.reveal.verdict:
        verdict = Headline(new.reveal.verdict)
        moves.insert(0, Text("The verdict is now: {verdict}", verdict=verdict))
    if old.face_down != new.face_down:
        moves.append(
            Plural(
                "{count} card should lie face down.",
                "{count} cards should lie face down.",
                new.face_down,
            )
        )
    return moves


def _change_of_hand(player: Name, was: int, now: int) -> Words:
    """The hand may be right already, if only a tap was missed."""
    if now > was:
        return Text(
            "{player} should hold {now}. If the hand has {was}, draw {more}.",
            player=player,
            now=now,
            was=was,
            more=now - was,
        )
    return Text(
        "{player} should hold {now}. If the hand has {was}, put back {fewer}.",
        player=player,
        now=now,
        was=was,
        fewer=was - now,
    )
