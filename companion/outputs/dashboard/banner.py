"""The band at the top, which says who must do what."""

from companion.language.text import Words
from companion.outputs.dashboard.lettering import lettered
from companion.outputs.dashboard.palette import Ink
from companion.outputs.dashboard.parts import Passage, Room, passage
from companion.outputs.dashboard.wrapping import wrap

#: Lines for the smallest of the large letters.
LETTER_HEIGHT = 4


def plain_banner(room: Room, words: Words, ink: Ink) -> Passage:
    return passage(_lines(room, words), ink)


def large_banner(
    room: Room, headline: Words, in_full: Words, ink: Ink, height: int
) -> Passage:
    """The headline in large letters over the full sentence, which may be "".

    It keeps its height where the letters do not fit, so that the table stays put.
    """
    look = room.look
    below = _lines(room, in_full)
    tall = max(height - len(below), LETTER_HEIGHT)
    letters = lettered(look.text(headline), room.size.width - 2, tall, look.console)
    if letters:
        return passage([*letters, *below], ink)
    lines = below or _lines(room, headline)
    spare = max(0, height - len(lines))
    return passage([*[""] * (spare // 2), *lines, *[""] * (spare - spare // 2)], ink)


def _lines(room: Room, words: Words) -> list[str]:
    return wrap(room.look.text(words), room.size.width - 2)
