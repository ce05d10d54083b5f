"""The scores by round, as an SVG line chart that names each line at its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from companion.formats.markup import render
from companion.formats.round_headings import round_heading
from companion.language.language import Language
from companion.language.short_names import name_within
from companion.language.text import Text
from companion.scene.badges import Badge
from companion.scene.roster import Roster

Chart = Mapping[str, Sequence[int]]

WIDTH, LEFT, RIGHT, TOP = 480, 16, 270, 16
LEAST_HEIGHT, LABEL_HEIGHT, LONGEST_LABEL = 170, 20, 15
MOST_MARKS, MOST_POINTS = 8, 60


@dataclass(frozen=True)
class _Scale:
    """From rounds and totals to the picture's coordinates."""

    rounds: int
    lowest: int
    highest: int
    bottom: int

    def x(self, round_number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * round_number / self.rounds, 1)

    def y(self, total: int) -> float:
        share = (total - self.lowest) / max(1, self.highest - self.lowest)
        return round(self.bottom - (self.bottom - TOP) * share, 1)


@dataclass(frozen=True)
class _Line:
    label: str
    badge: Badge
    total: int
    points: str
    label_y: float


def chart_svg(chart: Chart, language: Language, roster: Roster) -> str:
    everything = [0, *(total for totals in chart.values() for total in totals)]
    scale = _Scale(
        rounds=max(map(len, chart.values())),
        lowest=min(everything),
        highest=max(everything),
        bottom=TOP + max(LEAST_HEIGHT, LABEL_HEIGHT * len(chart)),
    )
    marked = range(1, scale.rounds + 1, ceil(scale.rounds / MOST_MARKS))
    return render(
        "chart.svg",
        language,
        title=Text("Scores by round"),
        width=WIDTH,
        top=TOP,
        left=LEFT,
        right=RIGHT,
        scale=scale,
        marks={number: round_heading(number, entered=False) for number in marked},
        lines=_lines(chart, scale, roster.including(chart)),
    )


def _lines(chart: Chart, scale: _Scale, roster: Roster) -> list[_Line]:
    """From the top down, each label pushed clear of the one above it."""
    lines = []
    label_y = float(TOP - LABEL_HEIGHT)
    for place, name in enumerate(sorted(chart, key=lambda name: -chart[name][-1])):
        total = chart[name][-1]
        lowest_allowed = scale.bottom - LABEL_HEIGHT * (len(chart) - 1 - place)
        label_y = min(max(scale.y(total), label_y + LABEL_HEIGHT), lowest_allowed)
        label = name_within(LONGEST_LABEL, name, chart)
        points = _points(chart[name], scale)
        lines.append(_Line(label, roster.badge(name), total, points, label_y))
    return lines


def _points(totals: Sequence[int], scale: _Scale) -> str:
    after = (0, *totals)
    rounds = (*range(0, len(totals), ceil(len(totals) / MOST_POINTS)), len(totals))
    return " ".join(f"{scale.x(number)},{scale.y(after[number])}" for number in rounds)
