"""Views and scenes as plain text and as JSON lines."""

import json
import sys
from collections.abc import Sequence

from companion.engine.phrases import listed
from companion.engine.view import Recap, View
from companion.language.grids import aligned
from companion.scene.scene import Scene


def view_text(view: View) -> str:
    lines = [
        f"{view.title}, round {view.round}" + (": finished" if view.finished else ""),
        *view.board.as_lines(),
    ]
    lines.append(
        "Scores: " + ", ".join(f"{name} {total}" for name, total in view.scores.items())
    )
    if view.happened:
        lines.append(" ".join(news.text for news in view.happened))
    return "\n".join([*lines, view.prompt.text])


def recap_text(view: View, recap: Recap) -> str:
    header = ("Total after", *(f"R{number + 1}" for number in range(len(view.rounds))))
    chart = grid_text(
        [header, *((name, *map(str, totals)) for name, totals in recap.chart.items())]
    )
    result = f"won by {listed(view.winners)}" if view.finished else "not finished"
    highlights = [
        f"{highlight.title}: {highlight.text}" for highlight in recap.highlights
    ]
    return "\n".join([f"{view.title}, {result}", "", chart, "", *highlights])


def grid_text(grid: Sequence[Sequence[str]]) -> str:
    return "\n".join(aligned(grid))


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_view(view: View, as_json: bool) -> None:
    if as_json:
        print_json(view.as_json())
    else:
        print(view_text(view))


class JsonLines:
    """The view at the start and after each input. All else goes to standard error."""

    def __init__(self) -> None:
        self._before: Scene | None = None

    def show(self, scene: Scene) -> None:
        before, self._before = self._before, scene
        if before is None and scene.answer and scene.answer.text:
            print(scene.answer.text, file=sys.stderr, flush=True)
        if before is None or scene.fresh:
            print_json(scene.as_json())
        for reader in scene.readers:
            if before and reader not in before.readers:
                print(
                    f"Reader {reader.name}: {reader.state}. {reader.fault or ''}",
                    file=sys.stderr,
                    flush=True,
                )
