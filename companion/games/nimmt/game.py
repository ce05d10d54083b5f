"""6 nimmt! as the rest of the companion sees it."""

from collections.abc import Mapping, Sequence

from companion.engine.contract import CardGroup, Game, Option, Refused
from companion.engine.phrases import count, listed
from companion.engine.view import Highlight
from companion.engine.words import ROWS
from companion.games.nimmt.board import ROW_COUNT, TRICKS, NimmtBoard, cost
from companion.games.nimmt.round import CARDS, NimmtRound, Style

HEADS_IN_DECK = cost(CARDS.values())


def deal(
    players: tuple[str, ...], options: Mapping[str, str], number: int, _before: object
) -> NimmtRound:
    in_turn, any_order = options["turns"] == "in-turn", options["order"] == "any"
    if in_turn and any_order:
        raise Refused(
            "Cards can be tapped in any order only when all reveal together. Use turns=together."
        )
    style = Style(
        in_turn=in_turn,
        any_order=any_order,
        both_ends=options["variant"] == "professional",
        highest_card=TRICKS * len(players) + ROW_COUNT
        if options["variant"] == "tactics"
        else len(CARDS),
        first_seat=(number - 1) % len(players),
    )
    return NimmtRound(players, style)


def check_totals(totals: Sequence[int]) -> None:
    if min(totals) < 0 or sum(totals) > HEADS_IN_DECK:
        raise Refused(
            f"Bull heads start at 0, and the deck has only {HEADS_IN_DECK}. Count them again."
        )


def highlights(
    rounds: Sequence[NimmtRound], closed: Sequence[Mapping[str, int]]
) -> list[Highlight]:
    found = []
    takes = [
        (cost(play.taken), number, play)
        for number, played in enumerate(rounds, start=1)
        for trick in (*played.tricks, played.trick)
        for play in trick
        if play.taken
    ]
    if takes:
        heads, number, play = max(takes, key=lambda take: take[0])
        text = f"{play.player} took {count(heads, 'bull head')} with the {play.card} in round {number}."
        found.append(Highlight("Worst take", text))
    scored = [
        (heads, f"{player} in round {number}")
        for number, scores in enumerate(closed, start=1)
        for player, heads in scores.items()
    ]
    if scored:
        fewest = min(heads for heads, _ in scored)
        who = listed(label for heads, label in scored if heads == fewest)
        found.append(
            Highlight("Cleanest round", f"{count(fewest, 'bull head')}: {who}.")
        )
    return found


def moves_between(old: NimmtBoard, new: NimmtBoard) -> list[str]:
    was, now = _places(old), _places(new)
    going: dict[tuple[str, str], list[int]] = {}
    for card in sorted(was.keys() | now.keys()):
        source, target = was.get(card, ""), now.get(card, "")
        if source != target:
            going.setdefault((source, target), []).append(card)
    return [
        f"Move {listed(cards)}{source and ' from ' + source} {'to ' + target if target else 'off the table'}."
        for (source, target), cards in going.items()
    ]


def _places(board: NimmtBoard) -> dict[int, str]:
    places = {play.card: "the open trick" for play in board.trick if not play.row}
    places |= {
        card: f"row {number}"
        for number, row in enumerate(board.rows, start=1)
        for card in row
    }
    return places | {
        card: f"{player}'s pile"
        for player, cards in board.taken.items()
        for card in cards
    }


NIMMT = Game(
    name="6nimmt",
    title="6 nimmt!",
    seats=range(2, 11),
    highest_wins=False,
    options=(
        Option(
            "turns",
            "Turns",
            "together",
            ("together", "in-turn"),
            {"together": "all reveal together", "in-turn": "one after another"},
        ),
        Option(
            "order",
            "Tap",
            "seats",
            ("seats", "any"),
            {"seats": "in seat order", "any": "in any order"},
        ),
        Option(
            "variant",
            "Variant",
            "standard",
            ("standard", "tactics", "professional"),
            {
                "standard": "standard",
                "tactics": "tactics (fewer cards)",
                "professional": "professional (both ends)",
            },
        ),
        Option(
            "limit",
            "Limit",
            "66",
            range(1_000_001),
            {"66": "over 66", "65": "66 or more", "33": "over 33"},
        ),
        Option(
            "rounds",
            "Rounds",
            None,
            range(1, 10_001),
            {None: "until the limit", "1": "1", "2": "2", "3": "3", "5": "5"},
        ),
    ),
    deck=(CardGroup("cards", {word: f"the {word}" for word in CARDS}, len(CARDS)),),
    calls=ROWS,
    corrections={},
    turn_name="trick",
    how_to_play=(
        "Take as few bull heads as you can. Deal ten cards each.",
        "START  Turn up four cards and tap them. They open rows 1 to 4.",
        "TRICK  All choose a card and show it. Tap them as the screen asks.",
        "PLACE  From lowest to highest, each card goes behind the nearest lower row end.",
        "SIXTH  A row holds five. The sixth card takes them and starts the row anew.",
        "LOW    A card below every row takes a row you choose: tap any card of that row.",
        "END    Once someone is over the limit after a round, the fewest bull heads win.",
        "Tactics uses only cards 1 to 10 x players + 4. In professional, a card may also go on a row's "
        "left end: the smallest gap decides.",
        "A wrong tap? Tap undo, or choose Mend. Any card can be typed as its number.",
    ),
    bgg_id=432,
    deal=deal,
    owned_by=lambda options: "order" if options["turns"] == "in-turn" else "name",
    check_totals=check_totals,
    highlights=highlights,
    moves_between=moves_between,
)
