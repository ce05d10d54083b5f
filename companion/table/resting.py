"""Which tags may still lie on a reader after a restart, and must not count again."""

from itertools import takewhile

from companion.engine.inputs import Input
from companion.engine.timeline import Timeline
from companion.storage.journal import StoredGame
from companion.storage.store import Store
from companion.table.config import RunConfig


def resting_uids(store: Store, game: StoredGame | None, config: RunConfig) -> list[str]:
    on_mats = _on_mats(game.timeline) if game and config.pads else []
    return [*store.resting_uids(game), *on_mats]


def _on_mats(timeline: Timeline) -> list[str]:
    """People keep cards on their mats until the next deal, also those taken back."""
    match = timeline.match
    oldest = match.round_number - (0 if match.round.begun else 1)
    earlier = takewhile(
        lambda each: each.match.round_number >= oldest, reversed(timeline.undos)
    )
    cards: list[Input] = []
    for history in (timeline.history, *earlier, *timeline.redos):
        cards += [step.move for step in history.steps_of_round(oldest)]
        cards += [lay.card for lay in history.mats.laid]
        cards += [each.move for each in history.waiting]
    return list({card.origin.uid for card in cards if card.origin.uid})
