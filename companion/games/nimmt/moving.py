"""Which real cards to move, so that the table matches a repaired game."""

from collections import defaultdict

from companion.games.nimmt.board import NimmtBoard
from companion.language.text import Name, Text, TextIn, Words, all_of

#: Where a card lies, as a sentence would put it. None is off the table.
Place = Text | None
OPEN_TRICK = Text("the open trick")


def moves_between(old: NimmtBoard, new: NimmtBoard) -> list[Words]:
    was, now = places(old), places(new)
    going: dict[tuple[Place, Place], list[int]] = defaultdict(list)
    for card in sorted(was.keys() | now.keys()):
        # A card that joins the open trick is already lying there, with the others.
        is_only_counted = card not in was and now[card] == OPEN_TRICK
        if was.get(card) != now.get(card) and not is_only_counted:
            going[was.get(card), now.get(card)].append(card)
    return [
        _move(all_of(cards), source, target)
        for (source, target), cards in going.items()
    ]


def _move(cards: Words, source: Place, target: Place) -> Words:
    if source and target:
        return Text(
            "Move {cards} from {source} to {target}.",
            cards=cards,
            source=source,
            target=target,
        )
    if source:
        return Text(
            "Move {cards} from {source} off the table.", cards=cards, source=source
        )
    assert target
    return Text("Move {cards} to {target}.", cards=cards, target=target)


def places(board: NimmtBoard) -> dict[int, Text]:
    lying = {play.card: OPEN_TRICK for play in board.trick if not play.row}
    for number, row in enumerate(board.rows, start=1):
        lying |= dict.fromkeys(row, TextIn("a place", "row {row}", row=number))
    for player, pile in board.taken.items():
        lying |= dict.fromkeys(pile, Text("{player}'s pile", player=Name(player)))
    return lying
