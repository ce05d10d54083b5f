"""From a game's name, players and options as people give them, to a `Setup`."""

import re
from collections.abc import Iterable, Mapping, Sequence

from companion.engine.computer_facts import NeedsEveryTap, NoComputerPlays
from companion.engine.errors import Refused
from companion.engine.game import Game, Option
from companion.engine.levels import Level
from companion.engine.names import clean_names, find_name
from companion.engine.notation import tidy
from companion.engine.seats import check_has_a_person
from companion.engine.setup import Setup
from companion.games.registry import find_game
from companion.language.text import Text, Words, all_of, excerpt, one_of, sentences

_WITH_COMMAS = Text("Name them in seat order, with commas between.")


def make_setup(
    game_name: str,
    players: Iterable[str],
    options: Mapping[str, str] | None = None,
    computers: Mapping[str, Level] | None = None,
    seed: int | None = None,
) -> Setup:
    game = find_game(game_name)
    names = check_players(game, players)
    levels = {_player(name, names): level for name, level in (computers or {}).items()}
    check_has_a_person(names, levels)
    setup = Setup(game, names, _with_defaults(game, options or {}), levels, seed)
    setup.deal(names, 1, None, levels)  # refuses options that do not go together
    return setup


def admits_computers(game: Game, options: Mapping[str, str]) -> bool:
    """The rules are asked, by dealing to the smallest table with one at it."""
    players = [f"Seat {seat}" for seat in range(game.seats[0])]
    try:
        make_setup(game.name, players, options, {players[-1]: Level.NORMAL})
    except Refused as refusal:
        return not isinstance(refusal.reason, NeedsEveryTap | NoComputerPlays)
    return True


def check_players(
    game: Game, players: Iterable[str], remedy: Words = _WITH_COMMAS
) -> tuple[str, ...]:
    names = list(players)
    if len(names) not in game.seats:
        cause = Text(
            "{game} is for {fewest} to {most} players, not {given}.",
            game=game.title,
            fewest=game.seats[0],
            most=game.seats[-1],
            given=len(names),
        )
        raise Refused(sentences(cause, remedy))
    return clean_names(names)


def parse_options(pairs: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = tidy(pair).partition("=")
        if not equals:
            raise Refused(
                Text(
                    "The option {name} has no value. "
                    "Write it as KEY=VALUE, like rounds=2.",
                    name=excerpt(pair),
                )
            )
        if options.setdefault(name, value) != value:
            raise Refused(
                Text(
                    "The option {name} is given twice with different values. Keep one.",
                    name=excerpt(name),
                )
            )
    return options


def parse_computers(texts: Iterable[str], players: Sequence[str]) -> dict[str, Level]:
    """Each is `NAME` or `NAME=LEVEL`."""
    levels = {level.value: level for level in Level}
    computers = {}
    for text in texts:
        name, equals, level = text.rpartition("=")
        if not equals or find_name(text, players):
            name, level = text, Level.NORMAL.value
        if tidy(level) not in levels:
            raise Refused(
                Text(
                    "A computer cannot be {level}. Use {levels}.",
                    level=excerpt(level),
                    levels=one_of(levels),
                )
            )
        computers[_player(name, players)] = levels[tidy(level)]
    return computers


def _player(text: str, players: Sequence[str]) -> str:
    if name := find_name(text.strip(), players):
        return name
    raise Refused(
        Text(
            "The computer {name} is not among the players. Add it to them.",
            name=excerpt(text),
        )
    )


def _with_defaults(game: Game, given: Mapping[str, str]) -> dict[str, str]:
    known = {option.name: option for option in game.options}
    chosen = {name: option.default for name, option in known.items()}
    for name, value in given.items():
        if name not in known:
            raise Refused(
                Text(
                    "{game} has no option {name}. It has {options}.",
                    game=game.title,
                    name=excerpt(name),
                    options=all_of(known),
                )
            )
        chosen[name] = _checked(known[name], value)
    return {name: value for name, value in chosen.items() if value is not None}


def _checked(option: Option, text: str) -> str:
    value = tidy(text)
    if _is_allowed(value, option.allowed):
        return value
    raise Refused(
        Text(
            "The option {name} cannot be {value}. Use {allowed}.",
            name=option.name,
            value=excerpt(text),
            allowed=_described(option.allowed),
        )
    )


def _is_allowed(value: str, allowed: tuple[str, ...] | range) -> bool:
    if isinstance(allowed, range):
        return bool(re.fullmatch(r"[0-9]{1,9}", value)) and int(value) in allowed
    return value in allowed


def _described(allowed: tuple[str, ...] | range) -> Words:
    if isinstance(allowed, range):
        return Text(
            "a whole number from {least} to {most}", least=allowed[0], most=allowed[-1]
        )
    return one_of(allowed)
