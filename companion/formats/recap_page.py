"""A game's recap as one HTML file that needs nothing else."""

from companion.engine.view import Recap, View
from companion.formats.chart import chart_svg
from companion.formats.markup import render
from companion.formats.round_headings import ENTERED_NOTE, round_heading
from companion.language.language import Language
from companion.language.text import Text, Words
from companion.scene.roster import Roster


def write_recap_page(
    view: View, recap: Recap, language: Language, roster: Roster | None = None
) -> str:
    ranks = view.ranks()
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
        headings=[
            round_heading(number, sheet.entered)
            for number, sheet in enumerate(view.rounds, start=1)
        ],
        view=view,
        ranks=ranks,
        best_first=sorted(ranks, key=ranks.__getitem__),
        notes=[ENTERED_NOTE] if any(sheet.entered for sheet in view.rounds) else [],
        chart=chart_svg(recap.chart, language, roster or Roster()),
        highlights=recap.highlights,
    )
