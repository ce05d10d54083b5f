"""The QR code that leads a phone to the table."""

import re
from dataclasses import dataclass
from functools import lru_cache

from companion.outputs.dashboard.parts import Room
from companion.painting.canvas import Canvas
from companion.painting.palette import Paint, ink
from companion.painting.sprites import Sprite, draw_zoomed

#: Beside the code, for the words and the keys.
TEXT_WIDTH = 34
_DARK, _LIGHT = Paint("#000000", "black"), Paint("#ffffff", "white")


@dataclass(frozen=True)
class _Manner:
    #: Modules of plain ground around the code.
    margin: int
    #: Light on dark, so that the display's black frame serves as the margin.
    is_negative: bool = False


#: The surest first.
_MANNERS = (_Manner(2), _Manner(1), _Manner(0, is_negative=True))


def qr_code(room: Room, address: str, half_blocks: bool) -> Canvas | None:
    """As high as the screen. None if no code that would scan has room."""
    width, height = room.size
    for manner in _MANNERS:
        sprite = _sprite(_packed(address), manner)
        modules = len(sprite.drawing.split())
        zoom = min((width - TEXT_WIDTH) // modules, 2 * height // modules)
        if not half_blocks:
            zoom -= zoom % 2
        if zoom:
            ground = ink(_LIGHT, _DARK) if manner.is_negative else ink(_DARK, _LIGHT)
            canvas = Canvas(modules * zoom + 4, height, room.look).fill(ground)
            draw_zoomed(canvas, ground, sprite, zoom)
            return canvas
    return None


def _packed(address: str) -> tuple[str, ...]:
    """Runs of capitals pack tighter, and a link's host means the same in them."""
    link = re.fullmatch(r"(https?://[^/#]+)/?(#.*)?", address)
    if link is None:
        return (address,)
    host, secret = link[1].upper(), link[2]
    return (f"{host}/", "#", secret.removeprefix("#")) if secret else (host,)


@lru_cache(maxsize=8)
def _sprite(runs: tuple[str, ...], manner: _Manner) -> Sprite:
    import segno  # slow to load

    code = segno.make_qr(runs, error="l")  # type: ignore[arg-type]  # it takes runs
    rows = code.matrix_iter(border=manner.margin)
    return Sprite(" ".join("".join(".#"[dark] for dark in row) for row in rows))
