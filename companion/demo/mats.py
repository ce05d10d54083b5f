"""The tags that the simulated players have laid on the computers' mats."""

from companion.engine.computer_facts import PlacesChosen, PlacesRefilled
from companion.engine.events import Events
from companion.engine.view import View

Place = tuple[str, int]


class DemoMats:
    """So that nobody picks up a card that a computer holds."""

    def __init__(self) -> None:
        self._lying: dict[Place, str] = {}
        self._played: dict[Place, str] = {}

    def lay(self, player: str, place: int, uid: str) -> None:
        self._lying[player, place] = uid

    def follow(self, view: View, events: Events) -> None:
        if view.round_over and not view.dealing:
            self._lying.clear()
        for event in events:
            if isinstance(event, PlacesChosen):
                _move(event, self._lying, self._played)
            elif isinstance(event, PlacesRefilled):
                _move(event, self._played, self._lying)

    def holds(self, view: View, uid: str) -> bool:
        forward = (
            self._played.get((player, place))
            for player, places in view.chosen.items()
            for place in places
        )
        return uid in list(self._lying.values()) or uid in forward


def _move(
    event: PlacesChosen | PlacesRefilled, away: dict[Place, str], to: dict[Place, str]
) -> None:
    for place in event.places:
        if uid := away.pop((event.player, place), None):
            to[event.player, place] = uid
