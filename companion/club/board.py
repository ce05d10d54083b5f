"""The club at one moment. Its screen, its page and its JSON are drawn from this."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from companion.club.results.standings import PlayerStanding, Standings
from companion.club.tables import HeardTable
from companion.language.text import Words


@dataclass(frozen=True)
class ClubBoard:
    """All that the club shows at one moment, on its screen, its page and as JSON."""

    #: Those that are online come first.
    tables: tuple[HeardTable, ...] = ()
    standings: Standings = field(default_factory=Standings)
    #: What the organiser should put right.
    troubles: tuple[Words, ...] = ()


def board_json(board: ClubBoard) -> dict[str, Any]:
    """`docs/commands.md` lists what scripts may rely on."""
    return {
        "tables": [
            {
                "name": table.name,
                "online": table.online,
                "view": json.loads(table.view) if table.view else None,
            }
            for table in board.tables
        ],
        "standings": _standings_json(board.standings.all_time),
        "tonight": _standings_json(board.standings.tonight),
    }


def _standings_json(standings: Iterable[PlayerStanding]) -> list[dict[str, Any]]:
    return [asdict(row) | {"mean_place": round(row.mean_place, 2)} for row in standings]
