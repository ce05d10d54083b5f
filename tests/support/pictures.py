"""Pictures of the dashboard, with cells of 8 by 16 dots as on the 7-inch display.

python -m tests.support.pictures nimmt-take home --out /tmp/screens.png
"""

import os
from dataclasses import replace
from pathlib import Path
from xml.sax.saxutils import escape

import click
from rich.cells import cell_len
from rich.terminal_theme import TerminalTheme

from companion.language.catalogues import available_languages, load_language
from companion.outputs.dashboard.staging import shots_for
from tests.support.frames import frame_for, on_screen
from tests.support.screens import CASTS, screens

WIDE, HIGH, GAP = 8, 16, 8
_QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
_SHADES = {"░": 0.25, "▒": 0.5}
_RGB = [(at & 1, at >> 1 & 1, at >> 2) for at in range(8)]
_CONSOLE = TerminalTheme(
    (0, 0, 0),
    (170, 170, 170),
    [tuple(170 * on for on in colour) for colour in _RGB],
    [tuple(85 + 170 * on for on in colour) for colour in _RGB],
)


def drawn(scenes, size=(100, 30), console=False, staged=False, keyboard=False):
    """Textual's strips for each scene. `staged` gives each shot of its moment."""

    async def script(screen):
        pictures = []
        for scene in scenes:
            await screen.show(replace(scene, fresh=False))
            for shot in shots_for(scene) if staged else ():
                screen.app.screen.show(
                    frame_for(scene, size, console, shot=shot, has_keyboard=keyboard)
                )
                await screen.settle()
                pictures.append(screen.strips())
            screen.app.screen.show(
                frame_for(scene, size, console, has_keyboard=keyboard)
            )
            await screen.settle()
            pictures.append(screen.strips())
        return pictures

    os.environ.pop("NO_COLOR", None)
    return on_screen(script, size, console)


def picture(
    scenes, size=(100, 30), console=False, staged=False, across=2, keyboard=False
):
    """The scenes side by side, as the bytes of a PNG."""
    import resvg_py

    pictures = drawn(scenes, size, console, staged, keyboard)
    across = min(across, len(pictures))
    width, height = size[0] * WIDE + GAP, size[1] * HIGH + GAP
    shapes = [
        f'<g transform="translate({at % across * width} {at // across * height})">'
        f"{''.join(_shapes(strips))}</g>"
        for at, strips in enumerate(pictures)
    ]
    down = -(-len(pictures) // across)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across * width - GAP}" '
        f'height="{down * height - GAP}" font-size="13.3" '
        f'font-family="DejaVu Sans Mono, VL Gothic">{"".join(shapes)}</svg>'
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, background="#888888"))


def _shapes(strips):
    for row, strip in enumerate(strips):
        x, y = 0, row * HIGH
        for text, style, _ in strip:
            fore, back = _colours(style)
            yield _box(x, y, cell_len(text) * WIDE, HIGH, back)
            for glyph in text:
                yield from _glyph(glyph, x, y, fore, style and style.bold)
                x += cell_len(glyph) * WIDE


def _colours(style):
    fore, back = _CONSOLE.foreground_color, _CONSOLE.background_color
    if style and style.color:
        fore = style.color.get_truecolor(_CONSOLE)
        if style.bold and style.color.number in range(8):
            fore = _CONSOLE.ansi_colors[style.color.number + 8]
    if style and style.bgcolor:
        back = style.bgcolor.get_truecolor(_CONSOLE, foreground=False)
    return fore.hex, back.hex


def _glyph(glyph, x, y, colour, bold):
    """Blocks fill their cells, as a terminal draws them."""
    if glyph in _SHADES:
        yield f'<g opacity="{_SHADES[glyph]}">{_box(x, y, WIDE, HIGH, colour)}</g>'
    elif glyph in _QUARTERS:
        for at in range(4):
            if _QUARTERS.index(glyph) & 8 >> at:
                left, top = x + at % 2 * WIDE // 2, y + at // 2 * HIGH // 2
                yield _box(left, top, WIDE // 2, HIGH // 2, colour)
    else:
        font = ' font-family="VL Gothic" font-size="15"' * (cell_len(glyph) > 1)
        weight = ' font-weight="bold"' * bool(bold)
        place = f'x="{x}" y="{y + 13}" fill="{colour}"'
        yield f"<text {place}{font}{weight}>{escape(glyph)}</text>"


def _box(x, y, width, height, colour):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>'


@click.command()
@click.argument("names", nargs=-1)
@click.option("--out", type=Path, default="screens.png", show_default=True)
@click.option("--size", default="100x30", show_default=True)
@click.option("--cast", type=click.Choice(list(CASTS)), default="four")
@click.option("--language", type=click.Choice(available_languages()), default="en")
@click.option("--console", is_flag=True, help="As on the Linux console.")
@click.option("--staged", is_flag=True, help="Each picture of a staged moment too.")
@click.option("--keyboard", is_flag=True, help="As after a key was pressed.")
@click.option("--across", default=2, show_default=True)
def main(names, out, size, cast, language, console, staged, keyboard, across):
    """Draw the screens with these NAMES. With none, list the names."""
    found = screens(cast)
    if not names or set(names) - set(found):
        raise click.UsageError(f"Choose from: {' '.join(found)}")
    scenes = [replace(found[name], language=load_language(language)) for name in names]
    cells = tuple(map(int, size.split("x")))
    out.write_bytes(picture(scenes, cells, console, staged, across, keyboard))


if __name__ == "__main__":
    main()
