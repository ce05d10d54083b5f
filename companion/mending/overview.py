"""Mend: the way in to every means of putting a game right."""

from functools import partial

from companion.engine.inputs import RESCORE, TOTALS, Control, Counts
from companion.engine.match import Match
from companion.engine.move_history import MoveHistory
from companion.engine.repair import Repair
from companion.language.text import Text, Words
from companion.mending.inquiry import Inquiry, NumbersWanted, Reply, giving
from companion.mending.misdeal import tapping_hands_again
from companion.mending.slips import Discrepancy, Doubt, Slips
from companion.mending.taps import tap_list


def what_is_wrong(history: MoveHistory, slips: Slips, doubt: Doubt | None) -> Inquiry:
    """A real card answers that too."""
    finding = slips.finding(history) or Discrepancy.of(doubt, history)
    on_card = partial(slips.point_at_card, history)
    lines: list[Words] = [Text("Tap the card that is wrong or was missed, or choose.")]
    replies = [
        *_rescues(history, slips),
        Reply(
            Text("Choose the wrong tap from a list"),
            lambda: tap_list(Repair.of(history), on_card),
            Control.MEND,
        ),
    ]
    if finding:
        lines.insert(0, finding.why)
    if finding and finding.repair:
        replies.insert(0, finding.repair)
    return Inquiry(
        Text("What is wrong?"),
        tuple(lines),
        tuple(replies),
        on_card=on_card,
        on_name=partial(slips.point_at_player, history),
    )


def totals_of_this_round(match: Match) -> NumbersWanted:
    scores = tuple(match.round.scores().values())
    known = Counts(TOTALS, scores if any(scores) else ())
    title = Text("The totals of round {round}", round=match.round_number)
    return NumbersWanted(title, match.in_round, known)


def _totals_of_last_round(match: Match) -> NumbersWanted:
    scores = match.closed.last.scores
    title = Text("The totals of round {round}", round=len(match.closed))
    return NumbersWanted(title, tuple(scores), Counts(RESCORE, tuple(scores.values())))


def _rescues(history: MoveHistory, slips: Slips) -> list[Reply]:
    match, replies = history.match, []
    is_watched = not match.setup.is_score_pad
    if is_watched:
        again = giving(Control.AGAIN, Text("Again: take back this trick or turn"))
        replies += [again, *slips.rescues(history)]
    replies += tapping_hands_again(history)
    if match.is_between_rounds:
        label = Text("Change the totals of round {round}", round=len(match.closed))
        replies.append(Reply(label, partial(_totals_of_last_round, match)))
    elif is_watched:
        replies.append(giving(Control.REDEAL, Text("Redeal: take back this round")))
    if not match.finished:
        label = Text("Close this round with its totals")
        replies.append(Reply(label, partial(totals_of_this_round, match)))
    return replies
