"""Sentences as the page sets them: with names that fit, in letters of three sizes."""

from collections.abc import Iterable
from enum import StrEnum

from rich.cells import cell_len

from companion.language.language import Language
from companion.language.short_names import LABEL_CELLS, labeller
from companion.language.text import Fact, Words, brief
from companion.scene.as_json import Json


class Length(StrEnum):
    """`page.css` has a size of letters for each, at which the longest has room."""

    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


#: The most cells of each. A passage that is longer still takes room from the table.
CELLS = {Length.SHORT: 40, Length.MEDIUM: 88, Length.LONG: 150}
#: A name is cut to this rather than make a sentence's letters smaller.
NAME_CELLS = 16


class Typesetter:
    """Words sentences about these players, in one language."""

    def __init__(self, language: Language, players: Iterable[str]) -> None:
        self._language = language
        self._players = tuple(players)

    def passage(self, words: Words, in_full: Words | None = None) -> Json:
        """`in_full` is for a screen reader, which has room for everything."""
        text = self.within(CELLS[Length.MEDIUM], words)
        if cell_len(text) > CELLS[Length.LONG]:
            text = self._with_names_in(LABEL_CELLS, words)
        fitting = (length for length, cells in CELLS.items() if cell_len(text) <= cells)
        return {
            "text": text,
            "length": next(fitting, Length.LONG),
            "in_full": words if in_full is None else in_full,
        }

    def prompt(self, ask: Fact) -> Json:
        """In brief if need be, as when many computers have cards to be moved."""
        return self.passage(ask if self.fits(ask) else brief(ask), in_full=ask)

    def fits(self, words: Words) -> bool:
        return cell_len(self._with_names_in(NAME_CELLS, words)) <= CELLS[Length.LONG]

    def within(self, cells: int, words: Words) -> str:
        """With whole names, unless it would then be longer than that."""
        whole = self._language.say(words)
        if cell_len(whole) <= cells:
            return whole
        return self._with_names_in(NAME_CELLS, words)

    def _with_names_in(self, cells: int, words: Words) -> str:
        return self._language.say(words, labeller(cells, self._players))
