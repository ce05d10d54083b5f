"""The printable sheet: control cards, name cards and a computer's mat, at full size."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

from companion.engine.faces import Face
from companion.formats.card_faces import face_of
from companion.formats.markup import render
from companion.games.decks import CONTROL_DECK, CONTROLS
from companion.language.language import ENGLISH, Language
from companion.language.text import Text, Words
from companion.scene.badges import BADGES, Badge
from companion.scene.roster import Roster

CARDS_A_PAGE, FEWEST_BLANKS = 9, 3
PLACES_A_PAGE, USUAL_PLACES = 8, 16
#: The room for a title, and the height of its letters, in millimetres.
TITLE_WIDTH, TITLE_HEIGHT = 46, 18
SMALLEST_LETTERS, LARGEST_LETTERS = 4.5, 9


@dataclass(frozen=True)
class _Card:
    """A card to cut out."""

    title: str
    face: Face
    #: A name card's, as a path to fill.
    picture: str = ""

    @property
    def letter_size(self) -> float:
        """In millimetres. A word is broken only where it would be too small to read."""
        words = self.title.replace("-", "- ").split()
        longest = max(map(_width, words), default=1)
        # A wrapped line may be half empty.
        all_lines = sqrt(TITLE_WIDTH * TITLE_HEIGHT / (2 * _width(f"{self.title} ")))
        unbroken = min(LARGEST_LETTERS, TITLE_WIDTH / longest, all_lines)
        return round(max(SMALLEST_LETTERS, unbroken), 2)


@dataclass(frozen=True)
class _MatPlace:
    """Where one of a computer's cards lies."""

    number: int
    note: Words


def write_card_sheet(
    names: Sequence[str],
    roster: Roster | None = None,
    language: Language = ENGLISH,
    controls: Iterable[str] = CONTROL_DECK.cards,
    places: int = USUAL_PLACES,
) -> str:
    """Without names, the last page of cards is filled with name cards to write on."""
    roster = (roster or Roster()).including(names)
    cards = [_Card(language.say(CONTROLS[word]), face_of(word)) for word in controls]
    cards += [_name_card(name, roster.badge(name)) for name in names]
    if not names:
        blanks = max(FEWEST_BLANKS, -len(cards) % CARDS_A_PAGE)
        cards += [_name_card("", badge) for badge in BADGES[:blanks]]
    title = Text("Control cards: print at 100 %")
    return render("cards.html", language, title=title, cards=cards, mats=_mats(places))


def _mats(places: int) -> list[list[_MatPlace]]:
    note = Text("The computer's card lies here, face down.")
    every = [_MatPlace(number, note) for number in range(1, places)]
    if places:
        beyond = Text(
            "More cards? Go on beside the mat, from {place}.", place=places + 1
        )
        every.append(_MatPlace(places, beyond))
    firsts = range(0, places, PLACES_A_PAGE)
    return [every[first : first + PLACES_A_PAGE] for first in firsts]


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
