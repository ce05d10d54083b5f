"""Breaks text into lines: between words, and Japanese by its own rules (kinsoku)."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells

_NEVER_FIRST = (
    "、。，．・：；？！‥…ー〜～々ゝゞヽヾ）］｝〉》」』】〕”’％"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ,.:;?!)]"
)
_NEVER_LAST = "（［｛〈《「『【〔“‘(["
#: Kana, kanji and full-width signs: a line may break on either side of each.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60\U00020000-\U0003ffff"
_UNBREAKABLE = re.compile(
    f"[{re.escape(_NEVER_LAST)}]*"
    f"(?:[0-9０-９]+[{_WIDE}]|[{_WIDE}]|[^{_WIDE}]+)"  # a number keeps its counter
    f"[{re.escape(_NEVER_FIRST)}]*"
)
#: Japanese for children has spaces between phrases. Up to this width, one stays whole.
LONGEST_PHRASE = 16
#: A phrase also ends where a sign stands in place of the space.
_PHRASE = re.compile(
    f"( *)([^ ]+?(?:[、。！？：】]+[」）]*|/(?=[{_WIDE}])|(?=[「（ ]|$)))"
)
#: Such a gap parts the items of a list, like "1. Ana   2. Ben".
_BEFORE_A_WIDE_GAP = re.compile("(?<! )(?=   )")


def wrap(text: str, width: int) -> list[str]:
    width = max(width, 2)
    if cell_len(text) <= width:
        return [text] if text else []
    lines = [""]
    for piece in _pieces(text, width):
        if cell_len(lines[-1] + piece) <= width:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip(" "))
    return [line.rstrip(" ") for line in lines if line.strip(" ")]


def balanced(text: str, most_lines: int, at_least: int) -> list[str]:
    """In lines as narrow as they go without breaking a word or a phrase."""
    width = max([at_least, *(cell_len(phrase) for _, phrase in _PHRASE.findall(text))])
    while len(wrap(text, width)) > most_lines:
        width += 1
    return wrap(text, width)


def _pieces(text: str, width: int) -> Iterator[str]:
    """What stays together, each with the spaces before it."""
    items = _BEFORE_A_WIDE_GAP.split(text)
    for item in items:
        if len(items) > 1 and cell_len(item.lstrip(" ")) <= width:
            yield item
        else:
            yield from _words(item, width)


def _words(text: str, width: int) -> Iterator[str]:
    for gap, phrase in _PHRASE.findall(text):
        units = [phrase]
        if cell_len(phrase) > min(width, LONGEST_PHRASE):
            units = _UNBREAKABLE.findall(phrase)
        first, *others = [part for unit in units for part in chop_cells(unit, width)]
        yield gap + first
        yield from others
