"""Which game, who plays, and with which options."""

import re
from collections.abc import Iterable, Mapping

from companion.engine.contract import Game, Option, Refused
from companion.engine.names import clean_names
from companion.engine.phrases import excerpt, listed
from companion.engine.setup import Setup
from companion.engine.words import tidy
from companion.games.registry import find_game


def make_setup(
    game_name: str, players: Iterable[str], options: Mapping[str, str] | None = None
) -> Setup:
    game = find_game(game_name)
    names = check_players(game, players)
    known = {option.name: option for option in game.options}
    chosen = {name: option.default for name, option in known.items()}
    for name, value in (options or {}).items():
        if name not in known:
            raise Refused(
                f"{game.title} has no option {excerpt(name)}. It has {listed(known)}."
            )
        chosen[name] = _checked(known[name], value)
    setup = Setup(
        game,
        names,
        {name: value for name, value in chosen.items() if value is not None},
    )
    game.deal(names, setup.options, 1, None)
    return setup


def check_players(game: Game, players: Iterable[str]) -> tuple[str, ...]:
    names = list(players)
    if len(names) not in game.seats:
        raise Refused(
            f"{game.title} is for {game.seats[0]} to {game.seats[-1]} players, not {len(names)}. "
            "Name them in seat order, with commas between."
        )
    return clean_names(names)


def parse_options(pairs: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = tidy(pair).partition("=")
        if not equals:
            raise Refused(
                f"The option {excerpt(pair)} has no value. Write it as KEY=VALUE, like rounds=2."
            )
        if options.setdefault(name, value) != value:
            raise Refused(
                f"The option {excerpt(name)} is given twice with different values. Keep one."
            )
    return options


def _checked(option: Option, text: str) -> str:
    value, allowed = tidy(text), option.allowed
    if isinstance(allowed, range):
        if re.fullmatch(r"[0-9]{1,9}", value) and int(value) in allowed:
            return value
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    elif value in allowed:
        return value
    else:
        wanted = listed(allowed, "or")
    raise Refused(f"The option {option.name} cannot be {excerpt(text)}. Use {wanted}.")
