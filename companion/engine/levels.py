"""How well a computer plays."""

from enum import Enum


class Level(Enum):
    """The values are their words."""

    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"
