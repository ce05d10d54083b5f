"""The scores by round, as an SVG line chart that names each line at its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from string import ascii_lowercase, ascii_uppercase, digits

from companion.formats.markup import render
from companion.language.language import Language
from companion.language.short_names import ever_shorter
from companion.language.text import Text, TextIn
from companion.scene.badges import Badge
from companion.scene.roster import Roster

Chart = Mapping[str, Sequence[int]]

WIDTH, LEFT, RIGHT, TOP = 480, 16, 216, 16
LEAST_HEIGHT, LABEL_HEIGHT, FONT_SIZE = 170, 20, 16
#: A label is the total and the name. It stands after the line's end and the badge.
LABEL_LEFT = RIGHT + 34
MOST_MARKS, MOST_POINTS = 5, 60
#: In em, in the widest font that a browser is likely to use, DejaVu Sans.
_NARROW_LETTERS = {
    **dict.fromkeys(ascii_uppercase, 0.79),
    **dict.fromkeys(ascii_lowercase + digits + "äöüßáéíóúë", 0.64),
    **dict.fromkeys(" fijlrtIJ.-", 0.42),
    **dict.fromkeys("mwMW…", 1.0),
}
_ANY_OTHER_LETTER = 1.25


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
        label_left=LABEL_LEFT,
        font_size=FONT_SIZE,
        scale=scale,
        marks=marked,
        axis=TextIn("before the numbers of the rounds", "Round"),
        lines=_lines(chart, scale, roster.including(chart)),
    )


def _lines(chart: Chart, scale: _Scale, roster: Roster) -> list[_Line]:
    """From the top down, each label pushed clear of the one above it."""
    lines, forms = [], ever_shorter(chart)
    label_y = float(TOP - LABEL_HEIGHT)
    for place, name in enumerate(sorted(chart, key=lambda name: -chart[name][-1])):
        total = chart[name][-1]
        lowest_allowed = scale.bottom - LABEL_HEIGHT * (len(chart) - 1 - place)
        label_y = min(max(scale.y(total), label_y + LABEL_HEIGHT), lowest_allowed)
        label = _longest_that_fits(forms[name], total)
        points = _points(chart[name], scale)
        lines.append(_Line(label, roster.badge(name), total, points, label_y))
    return lines


def _longest_that_fits(forms: Sequence[str], total: int) -> str:
    """The reader's font is unknown, so each letter is taken at its widest."""
    for form in forms:
        letters = f"{total} {form}"
        ems = sum(_NARROW_LETTERS.get(each, _ANY_OTHER_LETTER) for each in letters)
        if LABEL_LEFT + ems * FONT_SIZE <= WIDTH:
            return form
    return forms[-1]


def _points(totals: Sequence[int], scale: _Scale) -> str:
    after = (0, *totals)
    rounds = (*range(0, len(totals), ceil(len(totals) / MOST_POINTS)), len(totals))
    return " ".join(f"{scale.x(number)},{scale.y(after[number])}" for number in rounds)
