"""The band at the top, which says who must do what."""

from collections.abc import Sequence

from companion.language.text import Words
from companion.outputs.dashboard.parts import Passage, Room, passage
from companion.painting.lettering import lettered, raised
from companion.painting.palette import STRONG, Ink
from companion.painting.wrapping import wrap


def plain_banner(room: Room, words: Words, ink: Ink) -> Passage:
    return passage(_lines(room, words), ink)


def large_banner(
    room: Room, headlines: Sequence[Words], beneath: Words, ink: Ink, height: int
) -> Passage:
    """The first of the headlines that fits in large letters, over one ordinary line.

    It keeps its height where none fits, so that the table stays put.
    """
    look, width = room.look, room.size.width - 2
    below = _lines(room, beneath)
    for headline in headlines:
        letters = lettered(
            look.text(headline), width, height - len(below), look.console
        )
        if letters and height == room.letter_height:
            # Dark letters that reach the band's edge would run into the dark table.
            return passage(raised(letters), STRONG.in_colour(ink.back))
        if letters:
            return passage([*letters, *below], ink)
    lines = below or _lines(room, headlines[0])
    spare = max(0, height - len(lines))
    return passage([*[""] * (spare // 2), *lines, *[""] * (spare - spare // 2)], ink)


def _lines(room: Room, words: Words) -> list[str]:
    return wrap(room.look.text(words), room.size.width - 2)
