"""The review, as the last part of a saved recap."""

from companion.engine import review_texts
from companion.engine.review import Review
from companion.formats.markup import render
from companion.formats.review_pictures import accounts_svg, play_svg
from companion.language.language import Language
from companion.language.text import Text, sentences
from companion.scene.menu import Progress
from companion.scene.roster import Roster

NOT_READY = Text("The review was not ready yet. Save again in a moment to include it.")


def review_html(review: Review | Progress, language: Language, roster: Roster) -> str:
    if isinstance(review, Progress):
        review = Review(notes=(NOT_READY,))
    return render(
        "review.html",
        language,
        review=review,
        title=review_texts.QUESTION if review.accounts else review_texts.REVIEW,
        accounts=review.accounts and accounts_svg(review, language, roster),
        legend=review_texts.LEGEND,
        gist=sentences(*review.gist),
        turning_points=review_texts.TURNING_POINTS,
        pictures=[play_svg(play, language) for play in review.turning_points],
        each_player=Text("Each player's cards"),
        in_full=review_texts.in_full,
    )
