from dataclasses import dataclass, replace

from companion.engine.errors import Refused
from companion.engine.inputs import Card
from companion.engine.prompts import Prompt
from companion.engine.refusals import LeaveInMidTurn
from tests.third_game.high_card import facts
from tests.third_game.high_card.calls import HighCardCall

CARDS = {Card(str(number)): number for number in range(1, 10)}


@dataclass(frozen=True)
class Round:
    players: tuple[str, ...]
    cards: tuple[int, ...] = ()
    face_down = 0
    entered = False

    @property
    def begun(self):
        return bool(self.cards)

    @property
    def over(self):
        return len(self.cards) == len(self.players)

    @property
    def turns_done(self):
        return len(self.cards)

    def play(self, move):
        if move.action not in CARDS and move.action is not HighCardCall.FOLD:
            raise Refused(facts.NoSuchCard())
        card = CARDS.get(move.action, 0)
        after = replace(self, cards=(*self.cards, card))
        shown = facts.CardShown(self.prompt().player, card)
        if after.over:
            return after, (shown, facts.PointWon(after._winner()))
        return after, (shown,)

    def makes_wait(self, action):
        return False

    def without(self, player):
        raise Refused(LeaveInMidTurn())

    def scores(self):
        return {name: int(name == self._winner()) for name in self.players}

    def prompt(self):
        player = self.players[len(self.cards) % len(self.players)]
        return Prompt(facts.ShowACard(player), player)

    def board(self):
        return facts.Board(dict(zip(self.players, self.cards, strict=False)))

    def _winner(self):
        return self.players[self.cards.index(max(self.cards))] if self.over else None
