"""The dearest move at a table of four: the first card of a round."""

from companion.engine.levels import Level
from companion.games.nimmt.computer.levels import choose
from companion.games.nimmt.computer.position import Position
from companion.games.nimmt.computer.winning import Race

PLAYERS = ("Ana", "Ben", "Cho", "Robo")
FIRST_CARD = Position(
    PLAYERS,
    "Robo",
    hand=(3, 17, 25, 33, 41, 55, 62, 78, 81, 99),
    rows=((10,), (40,), (60,), (80,)),
)


def strong_move() -> int:
    return choose(FIRST_CARD, Race(dict.fromkeys(PLAYERS, 0), 66), Level.STRONG, seed=0)
