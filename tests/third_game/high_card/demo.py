from typing_extensions import override

from companion.games.demo import DemoPlayers
from tests.third_game.high_card.rules import CARDS


class HighCardDemo(DemoPlayers):
    @override
    def deck(self):
        return [card.face for card in CARDS]

    @override
    def next_action(self, view, luck):
        return luck.choice(list(CARDS))


PLAYERS = HighCardDemo()
