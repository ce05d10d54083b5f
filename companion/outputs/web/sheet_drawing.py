"""The scores on the page: what `static/sheet.js` draws, and the chart."""

from companion.engine.view import View
from companion.formats.chart import chart_svg
from companion.formats.round_headings import ENTERED_NOTE
from companion.language.text import Text, TextIn, Words
from companion.scene.as_json import Json
from companion.scene.scene import Scene

#: Only the latest rounds have a column. The recap has them all.
MOST_ROUNDS = 20
#: Those who have left get the lines that the seated leave free.
MOST_LINES = 11
_POINTS_LEFT = TextIn("over the scores", "Points left")


def sheet(scene: Scene, view: View) -> Json:
    skipped = max(0, len(view.rounds) - MOST_ROUNDS)
    rounds = list(view.rounds)[skipped:]
    points_left = view.points_left() if scene.points_left else None
    large_numbers = points_left or view.scores
    notes: list[Words] = []
    if view.limit is not None:
        notes.append(Text("The game ends over {limit}.", limit=view.limit))
    if any(each.entered for each in rounds):
        notes.append(ENTERED_NOTE)
    return {
        "notes": notes,
        "headings": [
            f"{number}{'*' * each.entered}"
            for number, each in enumerate(rounds, start=skipped + 1)
        ],
        "total_heading": _POINTS_LEFT if points_left else Text("Total"),
        "lines": [
            {
                "player": name,
                "rounds": [each.scores.get(name, "-") for each in rounds],
                "total": large_numbers[name],
                "share": _share_of_limit(view, name),
                "won": name in view.winners,
                "left": name not in view.seated,
                "awaited": name == view.prompt.player,
            }
            for name in _listed(view)
        ],
    }


def chart(scene: Scene, view: View) -> str:
    totals = view.chart()
    listed = {name: totals[name] for name in _listed(view)}
    return chart_svg(listed, scene.language, scene.roster)


def _listed(view: View) -> list[str]:
    gone = [name for name in view.scores if name not in view.seated]
    left_out = gone[MOST_LINES - len(view.seated) :]
    return [name for name in view.scores if name not in left_out]


def _share_of_limit(view: View, name: str) -> float | None:
    return None if view.limit is None else view.scores[name] / (view.limit + 1)
