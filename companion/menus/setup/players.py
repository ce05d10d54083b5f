"""The names that a menu can offer."""

from collections.abc import Sequence

from companion.engine.inputs import Player
from companion.engine.levels import Level
from companion.engine.names import find_name, name_key
from companion.language.text import Text
from companion.state.table_state import TableState

RECENT_GAMES = 20
MOST_OFFERED = 40


def names_in_use(table: TableState) -> list[str]:
    """Those who played lately, and those with a name card."""
    summaries = table.games.summaries(RECENT_GAMES)
    recent = [name for summary in summaries for name in summary.scores]
    return [*recent, *names_with_a_card(table)]


def known_computers(table: TableState) -> dict[str, Level]:
    """Those who were computers in their last game, with the level that they had."""
    latest: dict[str, str | None] = {}
    for summary in table.games.summaries(RECENT_GAMES):
        for name in summary.scores:
            latest.setdefault(name, summary.computers.get(name))
    return {name: Level(level) for name, level in latest.items() if level}


def names_with_a_card(table: TableState) -> list[str]:
    actions = dict.fromkeys(tag.action for tag in table.tags.everything())
    return [action.name for action in actions if isinstance(action, Player)]


def known_names(table: TableState) -> tuple[str, ...]:
    """Those in use, and then those who only have a badge so far."""
    met = [profile.name for profile in table.roster.profiles.values()]
    names: dict[str, str] = {}
    for name in (*names_in_use(table), *reversed(met)):
        names.setdefault(name_key(name), name)
    return tuple(names.values())[:MOST_OFFERED]


def guest_name(table: TableState, taken: Sequence[str]) -> str:
    """A name like any other from here on, so it is put into words now."""
    seat = len(taken) + 1
    while True:
        name = table.language.say(Text("Player {seat}", seat=seat))
        if not find_name(name, taken):
            return name
        seat += 1
