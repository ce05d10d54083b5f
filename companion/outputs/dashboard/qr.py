"""The QR code that leads a phone to the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.palette import Colour, ink
from companion.outputs.dashboard.parts import Room
from companion.outputs.dashboard.sprites import Sprite, draw

#: Beside the code, for the words and the keys.
TEXT_WIDTH = 34
_DARK, _LIGHT = Colour("#000000", "black"), Colour("#ffffff", "white")


@dataclass(frozen=True)
class _Manner:
    #: Modules of plain ground around the code.
    margin: int
    #: Light on dark, so that the display's black frame serves as the margin.
    is_negative: bool = False


def qr_code(room: Room, address: str) -> Canvas | None:
    """As high as the screen. None if no code that would scan has room."""
    width, height = room.size
    for manner in _manners():
        sprite = _sprite(_packed(address), manner)
        modules = len(sprite.drawing.split())
        zoom = min((width - TEXT_WIDTH) // modules, 2 * height // modules)
        if room.look.console:
            zoom -= zoom % 2
        if zoom:
            ground = ink(_LIGHT, _DARK) if manner.is_negative else ink(_DARK, _LIGHT)
            canvas = Canvas(modules * zoom + 4, height, room.look).fill(ground)
            draw(canvas, ground, sprite)
            return canvas
    return None


def _manners() -> Iterator[_Manner]:
    yield from (_Manner(2), _Manner(1), _Manner(0, is_negative=True))


def _packed(address: str) -> str:
    """Capitals pack tighter, and a bare address means the same in them."""
    parts = urlsplit(address)
    is_bare = parts.path in ("", "/") and not parts.query and not parts.fragment
    return address.upper().rstrip("/") if is_bare else address


@lru_cache(maxsize=8)
def _sprite(text: str, manner: _Manner) -> Sprite:
    import segno  # slow to load

    rows = segno.make_qr(text, error="l").matrix_iter(border=manner.margin)
    return Sprite(" ".join("".join(".#"[dark] for dark in row) for row in rows))
