"""A review's pictures as SVG, for the page and for the saved recap."""

from dataclasses import dataclass

from companion.engine import review_texts
from companion.engine.review import Review, ReviewedPlay
from companion.formats.markup import render
from companion.language.language import Language
from companion.language.short_names import labeller
from companion.language.text import Text, Words, sentences, with_commas
from companion.scene.roster import Roster

#: Where each column's bars start, in a picture 360 wide, and the longest bar.
DEAL_AT, CHOICES_AT, LUCK_AT, LONGEST_BAR = 132, 192, 304, 54
NAME_CELLS = 9


@dataclass(frozen=True)
class _Bar:
    left: float
    width: float
    points: int
    colour: str
    #: The middle of its number.
    number_at: float


def accounts_svg(review: Review, language: Language, roster: Roster) -> str:
    """A line for each player, with all bars to one scale."""
    accounts = review.accounts
    parts = {name: account.in_whole_points() for name, account in accounts.items()}
    most = max(abs(points) for each in parts.values() for points in each)
    label, roster = labeller(NAME_CELLS, accounts), roster.including(accounts)
    return render(
        "review_accounts.svg",
        language,
        said=sentences(*review_texts.accounts_in_words(review)),
        taken=review_texts.TAKEN,
        headings=[
            (DEAL_AT, "start", review_texts.DEAL, "#9ad4f5"),
            (CHOICES_AT, "start", review_texts.CHOICES, "#f7b955"),
            (LUCK_AT - 3, "end", review_texts.GOOD_LUCK, "#6fdc9b"),
            (LUCK_AT + 3, "start", review_texts.BAD_LUCK, "#ff8f80"),
        ],
        luck_at=LUCK_AT,
        lines=[
            {
                "name": label(name),
                "badge": roster.badge(name),
                "taken": account.taken,
                "bars": _bars(*parts[name], scale=LONGEST_BAR / max(most, 1)),
            }
            for name, account in accounts.items()
        ],
    )


def _bars(deal: int, choices: int, luck: int, scale: float) -> list[_Bar]:
    def bar(start: float, points: int, colour: str) -> _Bar:
        return _Bar(start, max(points, 0) * scale, points, colour, start + 10)

    luck_bar = bar(LUCK_AT + 1, luck, "#ff8f80")
    if luck < 0:
        width = -luck * scale
        luck_bar = _Bar(LUCK_AT - 1 - width, width, -luck, "#6fdc9b", LUCK_AT - 11)
    return [
        bar(DEAL_AT, deal, "#9ad4f5"),
        bar(CHOICES_AT, choices, "#f7b955"),
        luck_bar,
    ]


def play_svg(play: ReviewedPlay, language: Language) -> str:
    """The table as it lay, and the hand below it."""
    said: list[Words] = [
        Text(
            "{title}: {text}",
            title=line.label,
            text=with_commas(card.face for card in line.cards),
        )
        for line in (*play.table, play.hand)
    ]
    return render("review_play.svg", language, play=play, said=with_commas(said))
