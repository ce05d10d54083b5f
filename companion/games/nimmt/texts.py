"""The sentences of 6 nimmt!"""

from companion.games.nimmt import facts
from companion.games.nimmt.board import NimmtBoard, cost
from companion.games.nimmt.pile_texts import pile_lines
from companion.language.text import (
    Name,
    Plural,
    Text,
    Words,
    brief,
    one_of,
    sentence,
    sentences,
)

TITLE = Text("6 nimmt!")
HOW_TO_PLAY = (
    Text("Take as few bull heads as you can. Deal ten cards each."),
    Text("START  Turn up four cards and tap them. They open rows 1 to 4."),
    Text("TRICK  All choose a card and show it. Tap them as the screen asks."),
    Text(
        "PLACE  From lowest to highest, each card goes behind the nearest lower "
        "row end."
    ),
    Text("SIXTH  A row holds five. The sixth card takes them and starts the row anew."),
    Text(
        "LOW    A card below every row takes a row you choose: "
        "tap any card of that row."
    ),
    Text(
        "END    Once someone is over the limit after a round, "
        "the fewest bull heads win."
    ),
    Text(
        "Tactics uses only cards 1 to 10 x players + 4. In professional, a card may "
        "also go on a row's left end: the smallest gap decides."
    ),
    Text("A wrong tap? Tap undo, or choose Mend. Any card can be typed as its number."),
)


def heads(count: int) -> Words:
    return Plural("{count} bull head", "{count} bull heads", count)


def board_lines(board: NimmtBoard) -> list[Words]:
    if board.piles:
        return [line for pile in board.piles for line in pile_lines(pile)]
    return [
        Text(
            "Row {row}: {cards} ({heads})",
            row=number,
            cards=" ".join(map(str, row)),
            heads=heads(cost(row)),
        )
        for number, row in enumerate(board.rows, start=1)
        if row
    ]


@sentence.register
def _event(event: facts.NimmtEvent) -> Words:
    match event:
        case facts.RowStarted(card, row):
            return Text("The {card} starts row {row}.", card=card, row=row)
        case facts.PlayerNamed(player):
            return Text("The next card is {player}'s.", player=Name(player))
        case facts.CardPlayed(str(player), card):
            return Text("{player} plays the {card}.", player=Name(player), card=card)
        case facts.CardPlayed():
            return Text("The {card} is played.", card=event.card)
        case facts.CardPlaced(card=card, row=row):
            return Text("The {card} goes to row {row}.", card=card, row=row)
        case facts.RowTaken():
            return Text(
                "{player} takes row {row} with the {card}: {heads}.",
                player=Name(event.player),
                row=event.row,
                card=event.card,
                heads=heads(event.heads),
            )
        case facts.Shuffling():
            return Text("Shuffle and deal.")
        case facts.Dealt():
            return Text("The cards are dealt.")
        case facts.RowPointedAt(row=row):
            return Text("Row {row} is pointed at.", row=row)


@brief.register
def _event_in_brief(event: facts.NimmtEvent) -> Words:
    match event:
        case facts.RowStarted(card, row):
            return Text("{card}, row {row}", card=card, row=row)
        case (
            facts.PlayerNamed()
            | facts.Shuffling()
            | facts.Dealt()
            | facts.RowPointedAt()
        ):
            return ""
        case facts.CardPlayed(player, card):
            return _owned(player, card)
        case facts.CardPlaced(player, card, row):
            return Text("{card}, row {row}", card=_owned(player, card), row=row)
        case facts.RowTaken():
            return Text(
                "{player}, {card}, row {row}. {player} takes {heads}",
                player=Name(event.player),
                card=event.card,
                row=event.row,
                heads=event.heads,
            )


def _owned(player: str | None, card: int) -> Words:
    if player is None:
        return card
    return Text("{player}, {card}", player=Name(player), card=card)


@sentence.register
def _prompt(prompt: facts.NimmtPrompt) -> Words:
    match prompt:
        case facts.TapStartCard(row, highest):
            tap = Text("Tap the start card of row {row}.", row=row)
            if highest is None:
                return tap
            return sentences(Text("Use only cards 1 to {card}.", card=highest), tap)
        case facts.TapYourCard(player):
            return Text("{player}, tap your card.", player=Name(player))
        case facts.TapInAnyOrder(to_go):
            return Plural(
                "Tap the cards in any order: {count} card to go.",
                "Tap the cards in any order: {count} cards to go.",
                to_go,
            )
        case facts.ChooseRowToTake(player, card, both_ends):
            subject = _addressed(player, card)
            if both_ends:
                return Text("{card} fits nowhere. Choose a row to take.", card=subject)
            return Text("{card} is too low. Choose a row to take.", card=subject)
        case facts.ChooseBetweenRows(player, card, rows):
            return Text(
                "{card} fits two rows. Choose row {rows}.",
                card=_addressed(player, card),
                rows=one_of(rows),
            )
        case facts.WhoseCard(card):
            return Text("The {card} takes a row. Whose card is it?", card=card)
        case facts.ConfirmTheDeal():
            return Text("When the cards are dealt, Confirm.")
        case facts.ConfirmRow():
            return Text(
                "Row {row} for the {card}, at {heads}? Confirm, or choose another.",
                row=prompt.row,
                card=prompt.card,
                heads=heads(prompt.heads),
            )


def _addressed(player: str | None, card: int) -> Words:
    if player is None:
        return Text("The {card}", card=card)
    return Text("{player}, your {card}", player=Name(player), card=card)


@brief.register
def _prompt_in_brief(prompt: facts.NimmtPrompt) -> Words:
    match prompt:
        case facts.TapStartCard(row):
            return Text("Start card {row}", row=row)
        case facts.TapYourCard(player):
            return Text("{player}'s card", player=Name(player))
        case facts.TapInAnyOrder(to_go):
            return Plural("{count} card to go", "{count} cards to go", to_go)
        case facts.ChooseRowToTake() | facts.ChooseBetweenRows():
            who = Name(prompt.player) if prompt.player else prompt.card
            return Text("{who}: which row?", who=who)
        case facts.WhoseCard(card):
            return Text("Whose {card}?", card=card)
        case facts.ConfirmTheDeal():
            return Text("Deal, then Confirm")
        case facts.ConfirmRow(row=row):
            return Text("Row {row}? Confirm", row=row)


@sentence.register
def _price(price: facts.Price) -> Words:
    return Text("costs {heads}", heads=price.heads) if price.heads else Text("is free")


@sentence.register
def _refusal(reason: facts.NimmtRefusal) -> Words:
    match reason:
        case facts.NotANimmtCard():
            return Text("That is not a card of 6 nimmt!, which has 1 to 104.")
        case facts.NotInThisGame(card, highest):
            return Text(
                "Only 1 to {highest} are in this game. Put the {card} back in the box.",
                highest=highest,
                card=card,
            )
        case facts.AlreadyPlayed(card):
            return Text(
                "The {card} has already been played this round. "
                "Tap another card, or undo.",
                card=card,
            )
        case facts.NoRowToChoose():
            return Text("Nobody has to choose a row now.")
        case facts.StartCardsHaveNoOwner():
            return Text("The start cards belong to nobody.")
        case facts.HasCardInTrick(player):
            return Text(
                "{player} already has a card in this trick. "
                "Name someone else, or undo.",
                player=Name(player),
            )
        case facts.CardIsWaiting(card):
            return Text("The {card} is waiting.", card=card)
        case facts.AnyOrderNeedsTogether():
            return Text(
                "Cards can be tapped in any order only when all reveal together. "
                "Use turns=together."
            )
        case facts.ImpossibleHeads(most):
            return Text(
                "Bull heads start at 0, and the deck has only {most}. "
                "Count them again.",
                most=most,
            )
        case facts.NoPileIsOpen():
            return Text("No pile is open yet.")
        case facts.AlreadyCounting():
            return Text("The piles are being counted already.")
