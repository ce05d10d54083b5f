from companion.language.text import Name, Text, sentence
from tests.third_game.high_card import facts

TITLE = Text("High card")
WHERE = Text("The showdown")


def held(player, card):
    return Text("{player} holds {card}", player=Name(player), card=card)


def board_lines(board):
    return [held(player, card) for player, card in board.shown.items()]


@sentence.register
def _(fact: facts.ShowACard):
    return Text("{player}, show a card.", player=Name(fact.player))


@sentence.register
def _(fact: facts.NoSuchCard):
    return Text("Show a card from 1 to 9.")


@sentence.register
def _(fact: facts.CardShown):
    return Text("{player} shows {card}.", player=Name(fact.player), card=fact.card)


@sentence.register
def _(fact: facts.PointWon):
    return Text("The point goes to {player}.", player=Name(fact.player))
