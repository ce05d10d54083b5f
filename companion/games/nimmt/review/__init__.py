"""The review of 6 nimmt!: `hindsight` finds the choices, and `judging` weighs them."""

from companion.games.nimmt.review.reviewer import NimmtReviewer

REVIEWER = NimmtReviewer()
