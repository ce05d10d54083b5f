"""Which tags may still lie on a reader after a restart, and must not count again."""

from companion.engine.timeline import Line
from companion.storage.journal import StoredGame
from companion.storage.store import Store
from companion.table.config import RunConfig


def resting_uids(store: Store, game: StoredGame | None, config: RunConfig) -> list[str]:
    on_mats = _on_mats(game.timeline.line) if game and config.pads else []
    return [*store.resting_uids(game), *on_mats]


def _on_mats(line: Line) -> list[str]:
    """People keep played cards on their mats, until the next round's deal."""
    match = line.match
    oldest = match.round_number - (0 if match.round.begun else 1)
    cards = [lay.card for lay in line.mats.laid]
    for step in reversed(line.steps):
        if step.before.round_number < oldest:
            break
        cards.append(step.move)
    return [card.origin.uid for card in cards if card.origin.uid]
