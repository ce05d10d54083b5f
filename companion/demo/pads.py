"""Simulated players who each have a pad under their mat."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.demo.hands import DemoHands
from companion.demo.players import next_action, whose_move
from companion.engine.inputs import Action
from companion.engine.view import View
from hardware.simulated.rc522 import SimulatedRc522

#: How often a player takes a laid card back, to lay another.
CHANGES_OF_MIND = 0.05
LOOK_AGAIN = 0.02


@dataclass(frozen=True)
class _Lying:
    action: Action
    pad: SimulatedRc522
    uid: str


class HandsOnPads(DemoHands):
    """They lay their cards in any order, and leave them lying until the reveal."""

    def __init__(
        self,
        middle: SimulatedRc522,
        pads: Sequence[SimulatedRc522],
        seed: int | None,
        pace: float,
    ) -> None:
        super().__init__(middle, seed, pace)
        self._pads = pads
        self._lying: dict[str, _Lying] = {}

    def _move(self, view: View) -> None:
        laid = view.laid or ()
        for player in self._lying.keys() - laid:
            self._pick_up(player)
        awaited = [player for player in view.laying if player not in laid]
        if view.dealing:
            self._tap(self._chip, view.game, next_action(view, self._luck))
        elif not view.laying:
            action = next_action(view, self._luck)
            self._tap(self._pad_of(view, whose_move(view, action)), view.game, action)
        elif not awaited:
            self._stopping.wait(LOOK_AGAIN)
        elif self._lying and self._luck.random() < CHANGES_OF_MIND:
            player = self._luck.choice(sorted(self._lying))
            self._lay(view, player)
        else:
            self._lay(view, self._luck.choice(awaited))

    def _lay(self, view: View, player: str) -> None:
        on_mats = [lying.action for lying in self._lying.values()]
        while (action := next_action(view, self._luck)) in on_mats:
            pass
        if player in self._lying:
            self._pick_up(player)
        pad = self._pad_of(view, player)
        if uid := self._put(pad, view.game, action):
            self._lying[player] = _Lying(action, pad, uid)

    def _pick_up(self, player: str) -> None:
        lying = self._lying.pop(player)
        self._lift(lying.pad, lying.uid)

    def _pad_of(self, view: View, player: str | None) -> SimulatedRc522:
        if player in view.computers:
            return self._chip
        pads = dict(zip(view.seated, self._pads, strict=False))
        return pads.get(player or "", self._chip)
