"""The game record: a game as text that a person can type."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from companion.engine.errors import BadInput
from companion.engine.inputs import Input, Player
from companion.engine.names import split_names
from companion.engine.setup import Setup
from companion.engine.timeline import Step, Timeline
from companion.engine.words import parse, parse_line, quote, spell_in_line, split_words
from companion.formats.text import at_line
from companion.games.registry import find_game
from companion.games.setup import check_players, make_setup, parse_options

MOST_WORDS = 20_000
LONGEST_LINE, LONGEST_HEADING = 100_000, 1000
_HEADING = re.compile(r"[\s,;]*(\w+)\s*[:：]\s*(.*)")
_HEADINGS = {"game": "game: 6nimmt", "players": "players: Ana, Ben, Cho", "options": ""}
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|“[^”]*”|[^#＃])*')
_Line = tuple[int, str]


def replay_record(lines: Sequence[str]) -> Timeline:
    headings, body = _split(lines)
    setup = _setup(headings)
    first_heading = min(headings.values())[0]
    _check_title(setup, [line for line in body if line[0] < first_heading])
    words = [
        (number, word)
        for number, line in body
        if number > first_heading
        for word in split_words(line)
    ]
    if len(words) > MOST_WORDS:
        raise BadInput(
            f"The record has more than {MOST_WORDS:,} words. Keep one game in each file."
        )
    timeline = Timeline.start(setup)
    for number, word in words:
        with at_line(number):
            timeline = timeline.apply(Input(parse(word)))
    return timeline


def write_record(timeline: Timeline) -> str:
    """The moves still standing, a trick or turn to a line. A face-down play is left out."""
    steps, setup = timeline.line.public().steps, timeline.match.setup
    lines = [
        f"game: {setup.game.name}",
        f"players: {', '.join(map(quote, setup.players))}",
        "options: "
        + " ".join(f"{name}={value}" for name, value in setup.options.items()),
    ]
    for number, in_round in groupby(steps, key=lambda step: _place(step)[0]):
        lines += ["", f"# Round {number}"]
        lines += [
            " ".join(spell_in_line(step.move.action) for step in turn)
            for _, turn in groupby(in_round, key=_place)
        ]
    return "\n".join(lines) + "\n"


def _place(step: Step) -> tuple[int, int, bool]:
    return step.before.round_number, step.before.round.turns_done, step.is_aside


def _split(lines: Sequence[str]) -> tuple[dict[str, _Line], list[_Line]]:
    headings: dict[str, _Line] = {}
    body = []
    for number, raw in enumerate(lines, start=1):
        if len(raw) > LONGEST_LINE:
            raise BadInput(
                f"line {number}: longer than {LONGEST_LINE:,} characters. Break it into lines."
            )
        found = _HEADING.fullmatch(
            _without_cell_quotes(raw) if raw.startswith('"') else raw
        )
        name = unicodedata.normalize("NFKC", found[1]).lower() if found else ""
        if not found or name not in _HEADINGS:
            body.append((number, _without_cell_quotes(raw)))
        elif len(found[2].rstrip(" \t,;")) > LONGEST_HEADING:
            raise BadInput(
                f"line {number}: longer than {LONGEST_HEADING:,} characters. Shorten it."
            )
        elif name in headings:
            raise BadInput(
                f"line {number}: a second `{name}:` line. Keep one game in each file."
            )
        else:
            value = _BEFORE_COMMENT.match(found[2].rstrip(" \t,;"))
            if (
                value
                and name == "players"
                and re.match(r"[#＃]\d", found[2][value.end() :])
            ):
                raise BadInput(
                    f'line {number}: # starts a comment. Put such a name in quotes: "Player #2".'
                )
            headings[name] = (number, value[0].strip(" \t,;") if value else "")
    for name, example in _HEADINGS.items():
        if example and name not in headings:
            raise BadInput(
                f"The record has no `{name}:` line. Start it with one, such as `{example}`."
            )
    return headings, body


def _without_cell_quotes(line: str) -> str:
    """A spreadsheet puts quotes around a cell that holds a comma."""
    cell = re.search(r'(?:^|([,;\t]))"(?:[^"]|""){0,1000}"(?:$|([,;\t]))', line)
    if not cell or re.search(r'[@=#]"', line[: cell.start() + 1]):
        return line
    return ",".join(next(csv.reader([line], delimiter=cell[1] or cell[2] or ",")))


def _setup(headings: dict[str, _Line]) -> Setup:
    with at_line(headings["game"][0]):
        game = find_game(headings["game"][1])
    with at_line(headings["players"][0]):
        players = check_players(game, split_names(headings["players"][1]))
    number, options = headings.get("options", (headings["players"][0], ""))
    with at_line(number):
        pairs = split_words(re.sub(r"\s*[=＝]\s*", "=", options))
        return make_setup(game.name, players, parse_options(pairs))


def _check_title(setup: Setup, above: Sequence[_Line]) -> None:
    """Text above the headings is a title, unless it could be the first cards or an option."""
    game = setup.game
    options = {"option", *(option.name for option in game.options)}
    for number, line in above:
        words = split_words(line)
        if words and all(
            game.has_card(action) or action in game.calls or isinstance(action, Player)
            for action in parse_line(line)
        ):
            raise BadInput(
                f"line {number}: cards stand above `game:`. Move them below, or put # before them."
            )
        if (setting := re.match(r"(\w+)[:=]", "".join(words))) and setting[
            1
        ] in options:
            raise BadInput(
                f"line {number}: this is not read as an option. Write it as `options: KEY=VALUE`."
            )
