from random import Random

from hypothesis import given
from hypothesis import strategies as st

from companion.engine.inputs import Row
from companion.engine.timeline import Timeline
from companion.formats.record import replay_record, write_record
from companion.games.nimmt.board import cost
from companion.games.setup import make_setup
from companion.scene.as_json import view_json
from tests.support.driver import NAMES
from tests.support.records import move, played
from tests.support.script import script

seeds = st.integers(0, 10**6)
variants = st.sampled_from(["standard", "tactics", "professional"])
ways = st.sampled_from([{}, {"turns": "in-turn"}, {"order": "any"}])
nimmt = st.builds(
    lambda seats, variant, way: make_setup(
        "6nimmt", NAMES[:seats], {"rounds": "2", "variant": variant, **way}
    ),
    st.integers(2, 10),
    variants,
    ways,
)
inchiki = st.builds(
    lambda seats, spare: make_setup(
        "inchiki", NAMES[:seats], {"cards": str(4 * seats + spare)}
    ),
    st.integers(3, 8),
    st.integers(0, 20),
)


@given(nimmt, seeds)
def test_no_bull_head_is_made_or_lost_and_rows_stay_legal(setup, seed):
    words, views = script(setup, seed)
    tapped = {1: [], 2: []}
    for word, view in zip(words, views[1:], strict=True):
        tapped[view.round] += [int(word)] if word.isdigit() else []
        board = view.board
        lying = [card for row in board.rows for card in row] + [
            play.card for play in board.trick if not play.row
        ]
        assert cost(lying) + sum(view.rounds[-1].scores.values()) == cost(
            tapped[view.round]
        )
        assert all(
            len(row) <= 5 and list(row) == sorted(set(row)) for row in board.rows
        )
    assert len(tapped[2]) == 4 + 10 * len(setup.players)


@given(inchiki, seeds)
def test_an_inchiki_round_sums_to_zero_and_hands_stay_within_the_box(setup, seed):
    _, views = script(setup, seed)
    assert [sum(sheet.scores.values()) for sheet in views[-1].rounds] == [0, 0]
    assert all(max(sheet.scores.values()) > 0 for sheet in views[-1].rounds)
    assert all(
        sum(view.board.hands.values()) <= int(setup.options["cards"]) for view in views
    )


@given(nimmt | inchiki, seeds)
def test_an_input_and_its_undo_cancel_at_any_distance(setup, seed):
    words, views = script(setup, seed)
    line = played(Timeline.start(setup), words)
    for view in reversed(views[:-1]):
        line = line.apply(move("undo"))
        assert line.match.view() == view
    assert played(line, ["redo"] * len(words)).match.view() == views[-1]


@given(nimmt | inchiki, seeds, st.floats(0, 1))
def test_export_then_replay_gives_the_same_view(setup, seed, share):
    words, views = script(setup, seed, undos=0.1)
    stop = round(share * len(words))
    while view_json(views[stop]).get("face_down"):
        stop -= 1
    record = write_record(played(Timeline.start(setup), words[:stop]))
    assert replay_record(record.splitlines()).match.view() == views[stop]


@given(st.integers(2, 10), variants, seeds)
def test_any_order_scores_as_seat_order_does(seats, variant, seed):
    options, luck = {"rounds": "2", "variant": variant}, Random(seed)
    _, views = script(make_setup("6nimmt", NAMES[:seats], options), seed)
    line = Timeline.start(
        make_setup("6nimmt", NAMES[:seats], options | {"order": "any"})
    )
    for view in views[1:]:
        board = view.board
        if not board.trick and all(board.rows):
            line = played(line, [str(row[0]) for row in board.rows])
        elif board.trick and board.settled:
            line = played(
                line, [str(play.card) for play in luck.sample(board.trick, seats)]
            )
            while question := line.match.prompt().question:
                card = question.about.face
                play = next(play for play in board.trick if play.card == int(card))
                assert question.wants is Row or play.taken
                line = played(
                    line,
                    [f"row{play.row}" if question.wants is Row else f"@{play.player}"],
                )
            assert line.match.view().scores == view.scores
    assert line.match.view().winners == views[-1].winners != ()
