"""Views, recaps and tables as plain text, for the commands that print one."""

from collections.abc import Iterable

from companion.engine.texts import each_with_number
from companion.engine.view import Recap, View
from companion.games.registry import presentation_of
from companion.language.grids import aligned
from companion.language.language import Language
from companion.language.text import Name, Text, Words, all_of, sentences, with_commas


def view_text(view: View, language: Language) -> str:
    heading = Text("{game}, round {round}", game=view.title, round=view.round)
    if view.finished:
        heading = Text("{round}: finished", round=heading)
    scores = with_commas(each_with_number(view.scores))
    lines = [
        heading,
        *presentation_of(view).board_lines(view),
        Text("Scores: {scores}", scores=scores),
    ]
    if view.happened:
        lines.append(sentences(*view.happened))
    return "\n".join(map(language.say, [*lines, view.prompt.ask]))


def recap_text(view: View, recap: Recap, language: Language) -> str:
    heading = Text("{game}, not finished", game=view.title)
    if view.finished:
        winners = all_of(map(Name, view.winners))
        heading = Text("{game}, won by {players}", game=view.title, players=winners)
    rounds = [Text("R{round}", round=number + 1) for number in range(len(view.rounds))]
    rows: list[tuple[Words, ...]] = [
        (Name(name), *totals) for name, totals in recap.chart.items()
    ]
    chart = grid_text([(Text("Total after"), *rounds), *rows], language)
    highlights = [
        Text("{title}: {text}", title=highlight.title, text=highlight.text)
        for highlight in recap.highlights
    ]
    lines: list[Words] = [heading, "", chart, "", *highlights]
    return "\n".join(map(language.say, lines))


def grid_text(grid: Iterable[Iterable[Words]], language: Language) -> str:
    return "\n".join(aligned([[language.say(cell) for cell in row] for row in grid]))
