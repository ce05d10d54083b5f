"""Simulated players of Inchiki ha Nashi."""

from random import Random

from typing_extensions import override

from companion.engine.inputs import Action, Card, Control
from companion.engine.view import View
from companion.games.demo import DemoPlayers
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.verdicts import ANT

#: The numbers in the demo's deck. The real box's mix is not published.
NUMBERS = (1, 2, 3)


class InchikiDemo(DemoPlayers[InchikiBoard]):
    """They cheat now and then, and call at random."""

    @override
    def deck(self) -> list[str]:
        return [
            *map(str, NUMBERS * 10),
            *[ANT] * 5,
            *(f"i{number}" for number in NUMBERS * 4),
        ]

    @override
    def options(self) -> dict[str, str]:
        return {"careful": "yes"}

    @override
    def next_action(self, view: View[InchikiBoard], luck: Random) -> Action:
        board = view.board
        if view.dealing:
            return Card(luck.choice([card for card in self.deck() if card[0] != "i"]))
        if view.prompt.offers(Control.CONFIRM):
            return Control.CONFIRM
        if board.instruction is None or view.round_over:
            return Card(f"i{luck.choice(NUMBERS)}")
        if not board.face_down and luck.random() < 0.1:
            return Control.PASS
        is_complete = board.face_down > 2 or board.player in view.computers
        if is_complete or (board.face_down and luck.random() < 0.5):
            return InchikiCall.CHEAT if luck.random() < 0.3 else InchikiCall.HONEST
        if luck.random() < 0.8:
            return Card(str(board.instruction))
        others = [str(number) for number in NUMBERS if number != board.instruction]
        return Card(luck.choice([ANT, *others]))

    @override
    def whose_move(self, view: View[InchikiBoard], action: Action) -> str | None:
        """The player may add a card while the judge is awaited."""
        is_added = isinstance(action, Card) and view.board.face_down > 0
        return view.board.player if is_added else view.prompt.player


PLAYERS = InchikiDemo()
