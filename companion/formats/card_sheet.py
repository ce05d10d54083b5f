"""A printable sheet of control cards and name cards, at playing-card size."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from companion.formats.card_faces import FACES, Face
from companion.formats.markup import render
from companion.games.decks import CONTROLS
from companion.language.language import ENGLISH, Language
from companion.language.text import Text
from companion.scene.badges import BADGES, Badge
from companion.scene.roster import Roster

CARDS_A_PAGE, FEWEST_BLANKS = 9, 3
#: The room for a title, and its largest letters, in millimetres.
TITLE_WIDTH, TITLE_HEIGHT, LARGEST_LETTERS = 46, 18, 9


@dataclass(frozen=True)
class _Card:
    title: str
    face: Face
    #: A name card's, as a path to fill.
    picture: str = ""

    @property
    def letter_size(self) -> float:
        """In millimetres: so small that the longest word needs no break."""
        longest = max(map(_width, self.title.split()), default=1)
        # A wrapped line may be half empty.
        all_lines = sqrt(TITLE_WIDTH * TITLE_HEIGHT / (2 * _width(f"{self.title} ")))
        return round(min(LARGEST_LETTERS, TITLE_WIDTH / longest, all_lines), 2)


def write_card_sheet(
    names: Sequence[str], roster: Roster | None = None, language: Language = ENGLISH
) -> str:
    """Without names, the last page is filled with name cards to write on."""
    roster = (roster or Roster()).including(names)
    cards = [
        _Card(language.say(label), FACES[word]) for word, label in CONTROLS.items()
    ]
    cards += [_name_card(name, roster.badge(name)) for name in names]
    if not names:
        blanks = max(FEWEST_BLANKS, -len(cards) % CARDS_A_PAGE)
        cards += [_name_card("", badge) for badge in BADGES[:blanks]]
    title = Text("Control cards: print at 100 %")
    return render("cards.html", language, title=title, cards=cards)


def _name_card(name: str, badge: Badge) -> _Card:
    meaning = Text("Take a seat. In a game: the next card is mine.")
    return _Card(name, Face(badge.colour.ink, meaning), badge.picture.path)


def _width(text: str) -> float:
    """In ems, in the widest bold font that a browser is likely to choose."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.25 if unicodedata.category(letter) == "So" else 1
    if letter in "MWmw@%" or not letter.isascii():
        return 1.12
    return 0.72 if letter.islower() else 0.86
