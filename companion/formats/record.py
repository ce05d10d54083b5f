"""The game record: a game as text that a person can type."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from companion.engine.chain import growing_fast
from companion.engine.errors import BadInput, Refused
from companion.engine.inputs import Action, Input, Join, Leave, Player
from companion.engine.levels import Level
from companion.engine.move_history import Step
from companion.engine.names import split_names
from companion.engine.notation import (
    parse,
    parse_line,
    quote,
    spell_in_line,
    split_words,
    tokens,
)
from companion.engine.setup import MOST_INPUTS, Setup
from companion.engine.timeline import Timeline
from companion.formats.record_lines import QUOTE_THE_NAME, Line, sort_lines
from companion.formats.text import at_line, read_lines
from companion.games.registry import find_game
from companion.games.setup import (
    check_players,
    make_setup,
    parse_computers,
    parse_options,
)

#: The longest game fits, with room for typed undos.
MOST_WORDS = MOST_INPUTS + MOST_INPUTS // 4
#: Enough even if every word is the longest name, at four bytes a letter.
MOST_MEGABYTES = 40
WORDS_IN_A_LINE = 100


class _Word(NamedTuple):
    line: int
    action: Action


class _Turn(NamedTuple):
    """Steps with the same value share a line of the record."""

    round_number: int
    turns_done: int
    is_aside: bool

    @classmethod
    def of(cls, step: Step) -> "_Turn":
        before = step.before
        return cls(before.round_number, before.round.turns_done, step.is_aside)


def read_record(path: Path, encoding: str | None = None) -> Timeline:
    return replay_record(read_lines(path, MOST_MEGABYTES, encoding))


@growing_fast()
def replay_record(lines: Sequence[str]) -> Timeline:
    record = sort_lines(lines)
    setup = _setup(record.headings)
    for line in record.title:
        _check_title(setup, line)
    words = list(islice(_words(record.body), MOST_WORDS + 1))
    if len(words) > MOST_WORDS:
        raise BadInput(
            f"The record has more than {MOST_WORDS:,} words. "
            "Keep one game in each file."
        )
    timeline = Timeline.start(setup)
    for word in words:
        with at_line(word.line):
            timeline = timeline.apply(Input(word.action))
            if len(timeline.history.steps) > MOST_INPUTS:
                raise Refused(
                    f"the game has more than {MOST_INPUTS:,} inputs. "
                    "End the record before this line."
                )
    return timeline


def write_record(timeline: Timeline) -> str:
    """The moves still standing, a trick or turn to a line, without a face-down play."""
    steps, setup = timeline.history.public().steps, timeline.match.setup
    options = (f"{name}={value}" for name, value in setup.options.items())
    lines = [
        f"game: {setup.game.name}",
        f"players: {', '.join(map(quote, setup.players))}",
        f"options: {' '.join(options)}",
    ]
    if setup.computers:
        levels = map(_spell_computer, setup.computers, setup.computers.values())
        lines.append(f"computers: {', '.join(levels)}")
    for number, in_round in groupby(steps, key=lambda step: step.before.round_number):
        lines += ["", f"# Round {number}"]
        for _, turn in groupby(in_round, key=_Turn.of):
            words = (spell_in_line(step.move.action) for step in turn)
            while line := " ".join(islice(words, WORDS_IN_A_LINE)):
                lines.append(line)
    return "\n".join(lines) + "\n"


def _spell_computer(name: str, level: Level) -> str:
    pair = f"{name}={level.value}"
    return pair if quote(name) == name else quote(pair)


def _words(body: Sequence[Line]) -> Iterator[_Word]:
    for line in body:
        for token in tokens(line.text):
            action = parse(token.word)
            ends_in_a_name = isinstance(action, Player | Join | Leave)
            if ends_in_a_name and re.match(r'[^"”][#＃]', line.text[token.end - 1 :]):
                raise BadInput(f"line {line.number}: {QUOTE_THE_NAME}")
            yield _Word(line.number, action)


def _setup(headings: dict[str, Line]) -> Setup:
    game_line, players_line = headings["game"], headings["players"]
    options_line = headings.get("options", Line(players_line.number, ""))
    with at_line(game_line.number):
        game = find_game(game_line.text)
    with at_line(players_line.number):
        players = check_players(game, split_names(players_line.text))
    computers = {}
    if computers_line := headings.get("computers"):
        with at_line(computers_line.number):
            computers = parse_computers(split_names(computers_line.text), players)
    with at_line(options_line.number):
        pairs = split_words(re.sub(r"\s*[=＝]\s*", "=", options_line.text))
        return make_setup(game.name, players, parse_options(pairs), computers)


def _check_title(setup: Setup, line: Line) -> None:
    """Text above the headings is a title, unless it could be cards or an option."""
    game, actions = setup.game, parse_line(line.text)
    if actions and all(
        game.has_card(action) or action in game.calls or isinstance(action, Player)
        for action in actions
    ):
        raise BadInput(
            f"line {line.number}: cards stand above `game:`. "
            "Move them below, or put # before them."
        )
    options = {"option", *(option.name for option in game.options)}
    setting = re.match(r"(\w+)[:=]", "".join(split_words(line.text)))
    if setting and setting[1] in options:
        raise BadInput(
            f"line {line.number}: this is not read as an option. "
            "Write it as `options: KEY=VALUE`."
        )
