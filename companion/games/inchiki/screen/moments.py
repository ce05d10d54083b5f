"""A call, staged: a held breath, the cards turned one by one, and then the verdict."""

from dataclasses import dataclass
from functools import partial

from companion.engine.events import Events
from companion.engine.view import View
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.facts import AfterReveal, Headline, Revealed
from companion.games.inchiki.screen.cards import paint_play
from companion.games.inchiki.timing import HELD_BREATH, TURNING, VERDICT
from companion.games.inchiki.verdicts import Verdict
from companion.language.text import Name, Text, Words, sentences
from companion.painting.canvas import Canvas
from companion.painting.palette import AMBER, BAD, GOOD, HUSH, SKY, SLY, Ink
from companion.painting.shots import Shot, midway

MOODS = {
    Verdict.HONEST: GOOD,
    Verdict.WRONGLY_ACCUSED: AMBER,
    Verdict.CAUGHT: BAD,
    Verdict.ANT_SLIPPED: SLY,
    Verdict.BLUFF_SLIPPED: SLY,
    Verdict.FOUL: BAD,
    Verdict.WIN: GOOD,
    Verdict.FALSE_WIN: BAD,
}


@dataclass(frozen=True)
class Heading:
    large: Words
    small: Words
    ink: Ink


def shots(view: View, events: Events) -> list[Shot]:
    reveals = [event for event in events if isinstance(event, Revealed)]
    if not reveals:
        return []
    reveal = reveals[-1]
    meanwhile, cards = midway(view, reveal), len(reveal.cards)
    suspense = Heading(_question(reveal), the_call(reveal), HUSH)
    verdict = Heading(
        Headline(reveal.verdict),
        sentences(the_call(reveal), AfterReveal(reveal)),
        MOODS[reveal.verdict],
    )

    def shot(seconds: float, heading: Heading, turned: int) -> Shot:
        return Shot(seconds, meanwhile, partial(_paint, reveal, heading, turned))

    return [
        shot(HELD_BREATH, suspense, turned=0),
        *(shot(TURNING / cards, suspense, turned + 1) for turned in range(cards)),
        shot(VERDICT, verdict, turned=cards),
    ]


def the_call(reveal: Revealed) -> Words:
    if reveal.call is InchikiCall.CHEAT:
        return Text("{judge} called cheating.", judge=Name(reveal.judge))
    if reveal.call is InchikiCall.HONEST:
        return Text("{judge} believed it.", judge=Name(reveal.judge))
    return Text("{player} tries to go out.", player=Name(reveal.player))


def _question(reveal: Revealed) -> Words:
    return Text("Cheating?") if reveal.call else Text("Going out?")


def _paint(reveal: Revealed, heading: Heading, turned: int, canvas: Canvas) -> None:
    canvas.fill(HUSH)
    band = canvas.part(height=canvas.height * 2 // 5 + 1).fill(heading.ink)
    paint_heading(band, heading)
    below = canvas.part(2, band.height + 1, canvas.width - 4)
    below = below.part(height=below.height - 1)
    instruction = below.part(width=min(below.width // 5, 3 * below.height // 2))
    instruction.fill(SKY).middle(instruction.width - 2, instruction.height - 2).shout(
        reveal.instruction, SKY
    )
    played = below.part(instruction.width + 3)
    paint_play(played, reveal.cards, reveal.instruction, turned)


def paint_heading(canvas: Canvas, heading: Heading) -> None:
    canvas = canvas.fill(heading.ink).part(1, 0, canvas.width - 2)
    lines = canvas.wrap(heading.small)
    letters = canvas.part(height=canvas.height - len(lines))
    letters.part(y=letters.height > 8).shout(heading.large, heading.ink)
    canvas.part(y=letters.height).centre(lines, heading.ink)
