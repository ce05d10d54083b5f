"""Colours, and what text may be drawn: the Linux console has eight backgrounds and a small font."""

import re
import zlib
from collections.abc import Sequence
from functools import cache

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from companion.language.language import ENGLISH, Language
from companion.language.spelling import in_ascii
from companion.language.text import Words

CONSOLE_GLYPHS = "█░▒•·←→↑↓▲▼■"
#: Role to its style in full colour, and on the console.
_PALETTE = {
    "felt": ("#e8efe9 on #10261e", "white on black"),
    "dim": ("#8fae9f on #10261e", "cyan on black"),
    "faint": ("#3d5f50 on #10261e", "blue on black"),
    "strong": ("bold #ffffff on #10261e", "bold white on black"),
    "gold": ("bold #ffd166 on #10261e", "bold yellow on black"),
    "danger": ("bold #ff8f80 on #10261e", "bold red on black"),
    "safe": ("#6fdc9b on #10261e", "green on black"),
    "bar": ("#d7e6dd on #071510", "white on blue"),
    "prompt": ("bold #1d1a0e on #ffd166", "black on white"),
    "button": ("bold #ffffff on #2f5d7c", "bold white on blue"),
    "chosen": ("bold #1d1a0e on #ffd166", "black on cyan"),
    "good": ("bold #06210f on #6fdc9b", "black on green"),
    "bad": ("bold #ffffff on #c0392b", "bold white on red"),
    "sly": ("bold #ffffff on #8347ad", "bold white on magenta"),
    "paper": ("bold #1b1b1b on #f6f1e3", "black on white"),
    "sky": ("bold #10222e on #9ad4f5", "black on cyan"),
    "amber": ("bold #2b1c00 on #f7b955", "black on yellow"),
    "back": ("#7fb2d9 on #24476b", "cyan on blue"),
    "ink": ("#000000 on #000000", "black on black"),
    "print": ("#000000 on #ffffff", "black on white"),
}


class Look:
    """Each player has one label on the whole screen: drawable, short enough, and unlike the others."""

    def __init__(
        self,
        console: bool,
        names: Sequence[str] = (),
        longest: int = 40,
        language: Language = ENGLISH,
    ) -> None:
        self.console = console
        self.language = language
        self._names = list(names)
        self._labels = self.labels(longest)

    def style(self, role: str) -> Style:
        return _style(role, self.console)

    def labels(self, width: int, ascii_only: bool = False) -> dict[str, str]:
        plain = ascii_only or self.console
        whole = {
            name: in_ascii(name) or f"Player {seat}" if plain else name
            for seat, name in enumerate(self._names, 1)
        }
        short = {name: self.shorten(label, width) for name, label in whole.items()}
        return {
            name: label
            if list(short.values()).count(label) == 1
            else f"{seat} {self.shorten(whole[name], width - len(str(seat)) - 1)}"
            for seat, (name, label) in enumerate(short.items(), start=1)
        }

    def text(self, words: Words) -> str:
        """A sentence as this screen can draw it."""
        text = self.language.say(words, lambda name: self._labels.get(name, name))
        if self.console and not text.isascii():
            return re.sub(
                rf"[^ -~{CONSOLE_GLYPHS}]+",
                lambda run: in_ascii(run[0]) or _code(run[0]),
                text,
            )
        # Terminals disagree on the width of joined emoji, which would shift the rest of the line.
        return re.sub("[\x00-\x1f\x7f-\x9f\u200d\ufe0f]", "", text)

    def shorten(self, text: str, width: int) -> str:
        if cell_len(text) <= width:
            return text
        return set_cell_size(text, max(width - 1, 0)).rstrip() + (
            "." if self.console else "…"
        )


@cache
def _style(role: str, console: bool) -> Style:
    if role.endswith(" edge"):
        # Half a cell of a card's colour, on the felt.
        return _style("felt", console) + Style(
            color=_style(role.removesuffix(" edge"), console).bgcolor
        )
    return Style.parse(_PALETTE[role][console])


def _code(text: str) -> str:
    return f"#{zlib.crc32(text.encode(errors='replace')) % 1000:03d}"
