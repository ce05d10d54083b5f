"""The words that every output of a review shares."""

from companion.engine.review import Account, Review, ReviewedPlay
from companion.language.text import Name, Text, TextIn, Words, sentences

REVIEW = TextIn("of a game", "Review")
QUESTION = Text("Was it luck, or was it me?")
WORKING = Text("The review is being worked out.")
TURNING_POINTS = Text("Turning points")
TAKEN = TextIn("a heading of the review, short", "Took")
DEAL = TextIn("a heading of the review, short", "Deal")
CHOICES = TextIn("a heading of the review, short", "Choices")
GOOD_LUCK = TextIn("a heading of the review, short", "Lucky")
BAD_LUCK = TextIn("a heading of the review, short", "Unlucky")
LEGEND = Text(
    "Deal: what those cards take when played well. Choices: what other cards "
    "would have saved. The rest is luck."
)


def account_in_words(player: str, account: Account) -> Words:
    deal, choices, luck = account.in_whole_points()
    return Text(
        "{player} took {taken}: {deal} from the deal, {choices} from choices, "
        "and {luck}.",
        player=Name(player),
        taken=account.taken,
        deal=deal,
        choices=choices,
        luck=_luck_in_words(luck),
    )


def _luck_in_words(luck: int) -> Words:
    if luck > 0:
        return Text("bad luck added {points}", points=luck)
    if luck < 0:
        return Text("good luck saved {points}", points=-luck)
    return Text("luck made no difference")


def accounts_in_words(review: Review) -> tuple[Words, ...]:
    return tuple(account_in_words(*each) for each in review.accounts.items())


def comment_on(play: ReviewedPlay) -> Words:
    return Text("{title}: {text}", title=play.verdict, text=play.why)


def in_full(play: ReviewedPlay) -> Words:
    return sentences(Text("{sentence}.", sentence=play.heading), comment_on(play))
