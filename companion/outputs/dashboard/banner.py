"""The band at the top, which says who must do what."""

from companion.language.text import Words
from companion.outputs.dashboard.parts import Passage, Room, passage
from companion.painting.lettering import lettered
from companion.painting.palette import STRONG, Ink
from companion.painting.wrapping import wrap

#: Lines for the smallest of the large letters.
LETTER_HEIGHT = 4


def plain_banner(room: Room, words: Words, ink: Ink) -> Passage:
    return passage(_lines(room, words), ink)


def large_banner(
    room: Room, headline: Words, in_full: Words, ink: Ink, height: int
) -> Passage:
    """The headline in large letters, over the full sentence if that has room too.

    It keeps its height where the letters do not fit, so that the table stays put.
    """
    look = room.look
    beneath = _lines(room, in_full) if has_room_beneath(room, in_full, height) else []
    letters = lettered(
        look.text(headline), room.size.width - 2, height - len(beneath), look.console
    )
    if letters and height == LETTER_HEIGHT:
        # Dark letters that reach the band's edge would run into the dark table.
        return passage(letters, STRONG.in_colour(ink.back))
    if letters:
        return passage([*letters, *beneath], ink)
    lines = [*_lines(room, headline), *beneath]
    spare = max(0, height - len(lines))
    return passage([*[""] * (spare // 2), *lines, *[""] * (spare - spare // 2)], ink)


def has_room_beneath(room: Room, words: Words, height: int) -> bool:
    return len(_lines(room, words)) <= height - LETTER_HEIGHT


def _lines(room: Room, words: Words) -> list[str]:
    return wrap(room.look.text(words), room.size.width - 2)
