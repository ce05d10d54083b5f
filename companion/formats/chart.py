"""The scores by round, as an SVG line chart that names each line at its end."""

from collections.abc import Mapping, Sequence
from html import escape

from rich.cells import cell_len, set_cell_size

COLOURS = (
    "#ffd166",
    "#7cd0ff",
    "#ff8f80",
    "#6fdc9b",
    "#d5a6ff",
    "#f6f1e3",
    "#ffa94d",
    "#5fe0d4",
    "#ff9ed2",
    "#c3d95a",
)
WIDTH, LEFT, RIGHT, TOP, LABEL_HEIGHT, LONGEST_LABEL = 440, 16, 290, 16, 19, 12


def chart_svg(chart: Mapping[str, Sequence[int]]) -> str:
    bottom = TOP + max(170, LABEL_HEIGHT * len(chart))
    rounds = max(map(len, chart.values()))
    everything = [0, *(total for totals in chart.values() for total in totals)]
    low, span = min(everything), max(1, max(everything) - min(everything))

    def x_of(round_number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * round_number / rounds, 1)

    def y_of(total: int) -> float:
        return round(bottom - (bottom - TOP) * (total - low) / span, 1)

    parts = [f'<path d="M{LEFT} {y_of(0)}H{RIGHT}" stroke="#8fae9f"/>']
    for number in range(1, rounds + 1, -(-rounds // 8)):
        parts.append(f'<path d="M{x_of(number)} {TOP}V{bottom}" stroke="#2c4a3d"/>')
        parts.append(
            f'<text x="{x_of(number)}" y="{bottom + 20}" fill="#8fae9f" text-anchor="middle">R{number}</text>'
        )
    label_y = float(TOP - LABEL_HEIGHT)
    by_height = sorted(enumerate(chart.items()), key=lambda line: -line[1][1][-1])
    for place, (seat, (name, totals)) in enumerate(by_height):
        colour = COLOURS[seat % len(COLOURS)]
        lowest_allowed = bottom - LABEL_HEIGHT * (len(chart) - 1 - place)
        label_y = min(max(y_of(totals[-1]), label_y + LABEL_HEIGHT), lowest_allowed)
        points = " ".join(
            f"{x_of(number)},{y_of(total)}" for number, total in enumerate((0, *totals))
        )
        label = (
            name
            if cell_len(name) <= LONGEST_LABEL
            else set_cell_size(name, LONGEST_LABEL - 1) + "…"
        )
        parts += [
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="3"/>',
            f'<path d="M{RIGHT} {y_of(totals[-1])}L{RIGHT + 14} {label_y}" stroke="{colour}"/>',
            f'<text x="{RIGHT + 18}" y="{label_y + 5}" fill="{colour}">{totals[-1]} {escape(label)}</text>',
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" role="img" '
        f'aria-label="Scores by round" font-family="sans-serif" font-size="15">{"".join(parts)}</svg>'
    )
