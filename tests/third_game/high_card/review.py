"""This game has no review."""

from companion.games.reviews import Reviewer

REVIEWER = Reviewer()
