"""Two tables of 6 nimmt! that differ only in the cards on their mats look alike."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.storage.store import open_store
from tests.support.driver import NAMES
from tests.support.pads import PadTable
from tests.support.phones import listening_phones
from tests.table.test_secrecy import everything_emitted

#: Each side's unplayed cards. They differ in length, bull heads and the row they fit.
HANDS = ((2, 5, 33, 55, 100, 104), (99, 72, 9, 16, 71, 40))
#: Dev has no pad, and Eli never lays, so nothing is ever turned up.
KINDS = "LSL-S"
DECK_CHECK = ("Home", "Decks", "Check 6 nimmt!")

card = st.integers(0, len(HANDS[0]) - 1)
player = st.sampled_from(NAMES[:3])
moves = st.one_of(
    st.tuples(st.sampled_from(["put", "put", "lift"]), player, card),
    st.tuples(st.just("tap"), card),
    st.tuples(st.just("type"), card, card),
    st.tuples(st.sampled_from(["unplug", "plug"]), player),
    st.tuples(st.sampled_from(["wait", "deck check", "restart"])),
    st.tuples(
        st.just("say"),
        st.sampled_from(
            [
                *("undo", "redo", "again", "redeal", "@Ana", "check", "piles", "back"),
                *("mend mend", "mend mend row1 row1", "mend mend row1 row2", "help"),
                *("confirm", "11", "totals=1/2/3/4/5"),
            ]
        ),
    ),
)


def act(table, move, side):
    """Gives the table, which a restart replaces, and what is on the typing line."""
    hand = HANDS[side]
    # A card that is shown to a menu, or counted in a pile, is no secret.
    is_open = table.scene.view.laying and not table.menu
    match move:
        case "put" | "lift" as how, name, index if table.scene.view.laying:
            getattr(table, how)(name, hand[index])
        case "tap", index if is_open:
            table.tap_card(hand[index])
        case "type", *indexes if is_open:
            table.type(typed := str(hand[indexes[side]]))
            return table, typed
        case "unplug" | "plug" as how, name:
            getattr(table, how)(name)
        case ("wait",):
            table.wait()
        case ("restart",):
            return table.restarted(), ""
        case ("deck check",) if not table.menu:
            table.play("menu").choose(*DECK_CHECK)
        case "say", words:
            table.type(words)
    return table, ""


@settings(max_examples=8)
@example([("put", "Ana", 0), ("say", "undo"), ("say", "redo"), ("say", "mend mend")])
@example([("deck check",), ("put", "Ana", 1), ("put", "Ben", 2), ("say", "menu")])
@example([("put", "Ben", 0), ("deck check",), ("put", "Cho", 3), ("restart",)])
@example([("put", "Ana", 0), ("put", "Ana", 1), ("wait",), ("lift", "Ana", 0)])
@example([("say", "mend mend row1 row1"), ("put", "Ben", 4), ("put", "Cho", 5)])
@example([("type", 0, 0), ("say", "@Ana"), ("type", 0, 1), ("tap", 2), ("tap", 2)])
@given(st.lists(moves, min_size=5, max_size=12))
def test_cards_on_the_mats_change_no_output(moves):
    with ExitStack() as stack:
        tables, pages = [], []
        for _ in HANDS:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            table = PadTable(stack.enter_context(open_store(home, "play")), KINDS)
            table.with_decks().start("6nimmt", NAMES[:5], "10 30 50 70")
            tables.append(table.play("@Ana 11 @Ben 12 @Cho 13 @Dev 31 @Eli 51").wait())
            pages.append(stack.enter_context(listening_phones()))
        for move in moves:
            emitted = []
            for side, web in enumerate(pages):
                tables[side], typed = act(tables[side], move, side)
                emitted.append(everything_emitted(tables[side], web, typed))
            if {"Dev", "Eli"} <= set(tables[0].laid) or not tables[0].view["rows"][3]:
                return  # undone as far as where these cards may be played openly
            assert emitted[0] == emitted[1]


def test_the_deck_check_waits_until_the_cards_are_turned_up(store):
    table = PadTable(store).with_decks().start("6nimmt", words="10 30 50 70")
    assert table.put("Ana", 44).play("menu").choose(*DECK_CHECK).refusal
