"""A mended game equals the same game tapped right the first time."""

from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st

from companion.engine.errors import Refused
from companion.engine.inputs import Card, Control, Input
from companion.engine.repair import Asked, Ready, Repair
from companion.engine.taps import asking
from companion.engine.timeline import Timeline
from companion.formats.record import write_record
from companion.games.setup import make_setup
from tests.support.driver import NAMES
from tests.support.records import played
from tests.support.script import script

ways = st.sampled_from(
    [
        ("6nimmt", {}),
        ("6nimmt", {"turns": "in-turn"}),
        ("6nimmt", {"order": "any"}),
        ("6nimmt", {"variant": "professional"}),
        ("inchiki", {}),
    ]
)
setups = st.builds(
    lambda way, seats, careful: make_setup(
        way[0], NAMES[:seats], {**way[1], "rounds": "2", "careful": careful}
    ),
    ways,
    st.integers(3, 6),
    st.sampled_from(["yes", "no"]),
)
seeds = st.integers(0, 10**6)


def tapped_right(setup, luck):
    """Some way into a game, with no card face down and no question open."""
    words, _ = script(setup, luck.randrange(10**6))
    line = played(Timeline.start(setup), words[: luck.randint(15, 70)])
    while line.undos and (line.match.round.face_down or asking(line.match)):
        line = line.apply(Input(Control.UNDO))
    return line


def tapped_clumsily(setup, actions, luck):
    """Any question is answered at random. None if the table would have been refused."""
    line = Timeline.start(setup)
    for action in actions:
        while asking(line.match):
            line = line.apply(Input(luck.choice(line.match.prompt().choices).action))
        try:
            line = line.apply(Input(action))
        except Refused:
            return None
    return None if line.match.round.face_down else line


def mended(clumsy, draft, right):
    """Every question gets the answer that the right game had."""
    answers = {tap.answers: tap.move.action for tap in Repair.of(right.history).taps}
    for index, tap in enumerate(draft.taps):
        if tap.answers and tap.answers in answers:
            draft = draft.change(index, answers[tap.answers])
    while isinstance(outcome := draft.replay(), Asked):
        draft = draft.answer(outcome.asking, answers[outcome.asking])
    assert isinstance(outcome, Ready)
    line = clumsy.apply(outcome.rewrite)
    assert line.apply(Input(Control.UNDO)).match is clumsy.match
    while asked := asking(line.match):
        line = line.apply(Input(answers[asked]))
    return line


@given(setups, seeds, st.sampled_from(["missed", "stray", "wrong", "swapped"]))
def test_a_mended_game_equals_the_game_tapped_right(setup, seed, slip):
    luck = Random(seed)
    right = tapped_right(setup, luck)
    taps = [tap for tap in Repair.of(right.history).taps if not tap.answers]
    actions = [tap.move.action for tap in taps]
    cards = [at for at, action in enumerate(actions[:-1]) if isinstance(action, Card)]
    at, other = luck.choice(cards), Card(luck.choice(list(setup.game.cards)))
    before, (card, following), after = (
        actions[:at],
        actions[at : at + 2],
        actions[at + 2 :],
    )
    instead = {
        "missed": [following],
        "stray": [other, card, following],
        "wrong": [other, following],
        "swapped": [following, card],
    }
    clumsy = tapped_clumsily(setup, before + instead[slip] + after, luck)
    assume(clumsy)
    draft = Repair.of(clumsy.history)
    index = [each for each, tap in enumerate(draft.taps) if not tap.answers][at]
    if slip == "missed":
        draft = draft.insert(index, card)
    elif slip == "stray":
        draft = draft.remove(index)
    elif slip == "wrong":
        draft = draft.change(index, card)
    else:
        is_one_trick = taps[at].turn and taps[at].turn == taps[at + 1].turn
        assume(is_one_trick and not setup.game.has_secrets)
        assume(setup.options["order"] == "seats")
        draft = draft.give(index, taps[at + 1].player)
    result = mended(clumsy, draft, right)
    assert result.match.view() == right.match.view()
    assert write_record(result) == write_record(right)
