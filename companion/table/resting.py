"""Which tags may still lie on a reader after a restart, and must not count again."""

from companion.engine.move_history import MoveHistory
from companion.storage.journal import StoredGame
from companion.storage.store import Store
from companion.table.config import RunConfig


def resting_uids(store: Store, game: StoredGame | None, config: RunConfig) -> list[str]:
    on_mats = _on_mats(game.timeline.history) if game and config.pads else []
    return [*store.resting_uids(game), *on_mats]


def _on_mats(history: MoveHistory) -> list[str]:
    """People keep played cards on their mats, until the next round's deal."""
    match = history.match
    oldest = match.round_number - (0 if match.round.begun else 1)
    cards = [lay.card for lay in history.mats.laid]
    for step in reversed(history.steps):
        if step.before.round_number < oldest:
            break
        cards.append(step.move)
    return [card.origin.uid for card in cards if card.origin.uid]
