"""Large letters, made of blocks, for reading across a table."""

from functools import lru_cache

from companion.outputs.dashboard.canvas import Canvas

ANT_SHAPE = "&"
_SHAPES = {
    ANT_SHAPE: """
        #......
        .#...##
        ##.#.##
        .######
        .#.#.#.""",
    "0123456789": """
        ### .#. ### ### #.# ### ### ### ### ###
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
        #.# .#. ### .## ### ### ### ..# ### ###
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
        ### ### ### ### ..# ### ### ..# ### ###""",
    "ABCDEFGHIJKLM": """
        .#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...#
        #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##
        ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#
        #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#
        #.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...#""",
    "NOPQRSTUVWXYZ": """
        #..# .##. ##. .##. ##. .## ### #.# #...# #...# #.# #.# ###
        ##.# #..# #.# #..# #.# #.. .#. #.# #...# #...# #.# #.# ..#
        #.## #..# ##. #..# ##. .#. .#. #.# .#.#. #.#.# .#. .#. .#.
        #..# #..# #.. #.#. #.# ..# .#. #.# .#.#. ##.## #.# .#. #..
        #..# .##. #.. .#.# #.# ##. .#. ### ..#.. #...# #.# .#. ###""",
    " !?:.,-+'": """
        . # ##. . . . .. ... #
        . # ..# # . . .. .#. #
        . # .#. . . . ## ### .
        . . ... # . # .. .#. .
        . # .#. . # # .. ... .""",
}
_FONT = {
    letter: [row.split()[index] for row in shapes.strip().splitlines()]
    for letters, shapes in _SHAPES.items()
    for index, letter in enumerate(letters)
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@lru_cache(maxsize=256)
def lettered(text: str, width: int, height: int, console: bool) -> list[str] | None:
    """The largest lettering that fits, if any does."""
    if not text or not all(letter in _FONT for letter in text.upper()):
        return None
    rows = [".".join(_FONT[letter][row] for letter in text.upper()) for row in range(5)]
    for across, down in ((4, 2), (2, 1), (1, 1)):
        fits = len(rows[0]) * across <= width and 5 * down <= height
        # Half blocks keep the letters square, which beats tall thin ones.
        if fits and (across > 1 or console):
            wide = [
                row.replace("#", "█" * across).replace(".", " " * across)
                for row in rows
            ]
            return [row for row in wide for _ in range(down)]
    if console or len(rows[0]) > width or height < 3:
        return None
    rows.insert(0, "." * len(rows[0]))
    return [
        "".join(_HALVES[a + b] for a, b in zip(*rows[at : at + 2], strict=True))
        for at in (0, 2, 4)
    ]


def letter(
    canvas: Canvas, text: str, role: str, sized_for: str | None = None, margin: int = 0
) -> None:
    """Centred, and as large as `sized_for` would be, so that neighbours match."""
    console, widest = canvas.look.console, sized_for or text
    sample = lettered(
        widest, canvas.width - 2 * margin, canvas.height - 2 * margin, console
    )
    sample = sample or lettered(
        widest, canvas.width - 2 * margin, canvas.height, console
    )
    lines = (sample and lettered(text, len(sample[0]), len(sample), console)) or [
        text.replace(ANT_SHAPE, "ant")
    ]
    for y, line in enumerate(
        lines,
        start=(canvas.height - len(lines) + (sample is None or len(lines) > 3)) // 2,
    ):
        canvas.align(y, line, role)
