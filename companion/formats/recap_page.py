"""A game's recap as one HTML file that needs nothing else."""

from companion.engine.review import Review
from companion.engine.view import Recap, View
from companion.formats.chart import chart_svg
from companion.formats.markup import render
from companion.formats.review_section import review_html
from companion.formats.round_headings import entered_in_full, round_in_full
from companion.language.language import Language
from companion.language.text import Text, Words
from companion.scene.menu import Progress
from companion.scene.roster import Roster


def write_recap_page(
    view: View,
    recap: Recap,
    language: Language,
    roster: Roster | None = None,
    review: Review | Progress | None = None,
) -> str:
    ranks, roster = view.ranks(), roster or Roster()
    headline: Words = Text("So far, in round {round}", round=view.round)
    if view.finished:
        headline = view.prompt.ask
    return render(
        "recap.html",
        language,
        title=Text("{game}: recap", game=view.title),
        headline=headline,
        player=Text("Player"),
        total=Text("Total"),
        headings=[round_in_full(number + 1) for number in range(len(view.rounds))],
        view=view,
        ranks=ranks,
        best_first=sorted(ranks, key=ranks.__getitem__),
        notes=entered_in_full(sheet.entered for sheet in view.rounds),
        chart=chart_svg(recap.chart, language, roster),
        highlights=recap.highlights,
        review=review_html(review, language, roster) if review else "",
    )
