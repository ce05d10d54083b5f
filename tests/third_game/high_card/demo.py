from tests.third_game.high_card.rules import CARDS

DECK = [card.face for card in CARDS]
OPTIONS = {}


def next_action(view, luck):
    return luck.choice(list(CARDS))
