"""A printable sheet of control cards and name cards, at playing-card size."""

from collections.abc import Sequence
from html import escape

from companion.games.decks import CONTROLS
from companion.language.language import ENGLISH

#: A colour, a drawing on a 100 by 100 grid, and what the card does.
_FACES = {
    "confirm": (
        "#1e7d4b",
        "M18 54 42 78 84 24",
        "Yes: choose what the arrow points at.",
    ),
    "pass": (
        "#2f5d7c",
        "M14 50H84M58 24 84 50 58 76",
        "Pass and draw one. In a menu: next.",
    ),
    "undo": (
        "#b5651d",
        "M36 16 14 38 36 60M14 38H62a22 22 0 0 1 0 44H44",
        "Take back the last tap. In a menu: back.",
    ),
    **{
        f"row{row}": (
            "#2f5d7c",
            "".join(f"M14 {20 * at}H{86 if at == row else 15}" for at in range(1, 5)),
            f"Take row {row}. In a menu: choice {row}.",
        )
        for row in range(1, 5)
    },
    "cheat": (
        "#c0392b",
        "M22 22 78 78M78 22 22 78",
        "I do not believe you! In a menu: previous.",
    ),
    "honest": (
        "#1e7d4b",
        "M50 16a34 34 0 1 0 .1 0M38 42v1M62 42v1M36 60q14 13 28 0",
        "I believe you.",
    ),
    "menu": ("#444444", "M18 26H82M18 50H82M18 74H82", "Open or close the menu."),
    "newgame": ("#8347ad", "M50 16V84M16 50H84", "Choose a game and seat the players."),
    "rematch": (
        "#8347ad",
        "M16 34H82L66 18M84 66H18L34 82",
        "The same game, with the same players.",
    ),
    "redo": (
        "#b5651d",
        "M64 16 86 38 64 60M86 38H38a22 22 0 0 0 0 44H56",
        "Take back an undo.",
    ),
    "mend": ("#b5651d", "M18 82 24 58 66 16 84 34 42 76Z", "Put an earlier tap right."),
    "shutdown": (
        "#c0392b",
        "M50 12V48M30 28a32 32 0 1 0 40 0",
        "Tap twice, then wait before unplugging.",
    ),
}
_PLAYER = (
    "#1b6f6f",
    "M50 14a16 16 0 1 0 .1 0M18 86a32 26 0 0 1 64 0",
    "Take a seat. In a game: the next card is mine.",
)
_STYLE = """
@page { margin: 6mm }
body { margin: 0; width: 190mm; font-family: sans-serif; font-size: 0 }
article { display: inline-block; vertical-align: top; box-sizing: border-box; width: 63mm; height: 88mm;
  padding: 4mm; outline: .1mm dashed #999; break-inside: avoid }
div { box-sizing: border-box; height: 100%; padding: 3mm; border: 1.2mm solid; border-radius: 4mm;
  display: flex; flex-direction: column; align-items: center; justify-content: space-between;
  text-align: center }
h2 { margin: 0; min-height: 9mm; font-size: 7mm; overflow-wrap: anywhere } h2.long { font-size: 4.2mm }
p { margin: 0; color: #222; font-size: 3.8mm }
svg { width: 36mm; fill: none; stroke: currentColor; stroke-width: 9; stroke-linecap: round;
  stroke-linejoin: round }
"""


def write_card_sheet(names: Sequence[str]) -> str:
    """Without names, three name cards are left blank to write on."""
    cards = [
        _card(ENGLISH.say(label), *_FACES[word]) for word, label in CONTROLS.items()
    ]
    cards += [_card(name, *_PLAYER) for name in names or [""] * 3]
    head = f'<meta charset="utf-8"><title>Control cards: print at 100 %</title><style>{_STYLE}</style>'
    return f'<!doctype html>\n<html lang="en">{head}\n{"".join(cards)}\n</html>\n'


def _card(title: str, colour: str, drawing: str, meaning: str) -> str:
    size = ' class="long"' if len(title) > 14 else ""
    return (
        f'<article><div style="color: {colour}"><h2{size}>{escape(title)}</h2>'
        f'<svg viewBox="0 0 100 100"><path d="{drawing}"/></svg><p>{meaning}</p></div></article>'
    )
