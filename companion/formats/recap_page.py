"""A game's recap as one HTML file that needs nothing else."""

import html

from companion.engine.view import Recap, View
from companion.formats.chart import chart_svg
from companion.language.language import Language
from companion.language.text import Words

_STYLE = """
body { max-width: 40rem; margin: auto; padding: 1rem; background: #10261e; color: #e8efe9;
  font: 1.1rem/1.4 sans-serif; overflow-wrap: anywhere }
h1, dt { color: #ffd166 } dt { font-weight: bold; margin-top: .8rem } dd { margin: 0 }
table { width: 100%; border-collapse: collapse; margin-bottom: 1.5rem }
td, th { padding: .3rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #2c4a3d }
tr > :first-child { text-align: left; white-space: normal }
"""


def write_recap_page(view: View, recap: Recap, language: Language) -> str:
    def escape(words: Words) -> str:
        return html.escape(language.say(words))

    ranks = view.ranks()
    header = "".join(
        f"<th>R{number}{'*' * sheet.entered}</th>"
        for number, sheet in enumerate(view.rounds, 1)
    )
    rows = [
        f"<tr><th>{ranks[name]}. {escape(name)}</th>"
        + "".join(f"<td>{sheet.scores.get(name, '-')}</td>" for sheet in view.rounds)
        + f"<th>{view.scores[name]}</th></tr>"
        for name in sorted(ranks, key=ranks.__getitem__)
    ]
    highlights = [
        f"<dt>{escape(item.title)}</dt><dd>{escape(item.text)}</dd>"
        for item in recap.highlights
    ]
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(view.title)}: recap</title>
<style>{_STYLE}</style>
<p>{escape(view.title)}</p>
<h1>{escape(view.prompt.ask) if view.finished else f"So far, in round {view.round}"}</h1>
<table><tr><th>Player</th>{header}<th>Total</th></tr>{"".join(rows)}</table>
{"<p>* entered by hand</p>" * any(sheet.entered for sheet in view.rounds)}
{chart_svg(recap.chart)}
<dl>{"".join(highlights)}</dl>
</html>
"""
