"""Whatever has happened on the pads, the next trick can be laid, and is stored."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.storage.store import open_store
from tests.support.driver import NAMES
from tests.support.pads import PadTable

PLAYERS = NAMES[:3]
FRESH = {"Ana": 101, "Ben": 102, "Cho": 103}

player, card = st.sampled_from(PLAYERS), st.sampled_from([10, 11, 12, 13, 14, 31, 5])
words = [
    "undo",
    "undo",
    "redo",
    "again",
    "@Ana",
    "@Ben",
    "row1",
    "help",
    "back",
    "redeal",
]
mishaps = st.one_of(
    st.tuples(st.sampled_from(["put", "put", "put", "lift", "touch"]), player, card),
    st.tuples(st.just("tap_card"), card),
    st.tuples(st.just("press"), st.sampled_from(words)),
    st.tuples(st.sampled_from(["unplug", "plug"]), player),
    st.tuples(st.sampled_from(["wait", "wait", "restarted"])),
)


def tidy_up(table):
    """As people would: clear the mats, and do what the screen asks."""
    for name in PLAYERS:
        for uid in list(table.plug(name).lying[table.pads[name]]):
            table.lift_tag(name, uid)
    start_cards = iter(range(90, 95))
    for _ in range(20):
        view = table.wait().scene.view
        if table.menu:
            table.press("back")
        elif table.timeline.match.to_confirm:
            table.press("undo")
        elif view.prompt.question:
            table.press("row1")
        elif not view.laying:
            table.press(str(next(start_cards)))
        elif view.laid:
            table.press("again")
        else:
            return
    raise AssertionError("the table is stuck")


@settings(max_examples=20)
@given(
    st.sampled_from(["LLL", "LSL", "SSS"]), st.lists(mishaps, min_size=8, max_size=30)
)
def test_no_mishap_leaves_a_dead_end_or_a_wrong_owner(kinds, mishaps):
    with tempfile.TemporaryDirectory() as home, open_store(Path(home), "play") as store:
        table = PadTable(store, kinds).with_decks()
        table.start("6nimmt", PLAYERS, "10 30 50 70")
        for name, *arguments in mishaps:
            table = getattr(table, name)(*arguments)
        assert store.journal.load().timeline.view() == table.timeline.view()
        tidy_up(table)
        trick = table.trick(*FRESH.values()).view["trick"]
        assert {play["player"]: play["card"] for play in trick} == FRESH
