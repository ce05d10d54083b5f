"""Each contradiction offers its likeliest repair, at a plain table too."""

import pytest

from companion.formats.record import write_record
from tests.support import records
from tests.support.voices import said_in_full

START = "10 30 50 70 "
TWO_TRICKS = START + "11 12 13 14 31 51 "


def numbers(first, last):
    return " ".join(map(str, range(first, last + 1))) + " "


#: Ten tricks in which nobody has to choose a row.
ROUND = numbers(1, 34)


def stands_as(table, words):
    options = table.timeline.match.setup.options
    spelt = " ".join(f"{key}={value}" for key, value in options.items())
    expected = records.timeline("6nimmt", words, options=spelt)
    return write_record(table.store.journal.load().timeline) == write_record(expected)


def offer(table):
    first = table.play("mend").menu.items[0]
    return first.removeprefix("Mend it: ") if first.startswith("Mend it: ") else None


@pytest.mark.parametrize(
    ("tapped", "piles", "offered", "right"),
    [
        (
            TWO_TRICKS + "15 32 52",
            "@Ben 10 11 12 13 14",
            "Ben played the 15.",
            TWO_TRICKS + "32 15 52",
        ),
        (
            START + "2 71 72 row1",
            "@Ana 30",
            "Row 2 was chosen for the 2.",
            START + "2 71 72 row2",
        ),
        (ROUND, "", None, None),
        (TWO_TRICKS + "15 32 52", "@Ana 10 11 12 13 14", None, None),
        (TWO_TRICKS + "15 32 52", "@Ana 30 50 70", None, None),
        (TWO_TRICKS + "15 32 52", "@Ana 98 99", None, None),
        (TWO_TRICKS + "15 32 52 totals=1/2/3", "@Ben 10 11 12 13 14", None, None),
    ],
)
def test_a_pile_that_one_slip_explains(table, tapped, piles, offered, right):
    table.start("6nimmt", words=f"{tapped} piles {piles}")
    counting = table.view
    assert offer(table) == offered
    if offered:
        assert stands_as(table.play("confirm confirm"), right)
        assert table.play("confirm undo").view == counting


def test_a_pile_with_a_card_that_was_never_counted(table):
    table.start("6nimmt", words=START + "11 12 13 31 51 15 32 52")
    table.play("piles @Ana 10 11 12 13 14")
    assert "Mend looks for the slip." in table.view["prompt"]
    assert table.play("mend").menu.items[0].endswith("slips would fit")
    table.play("confirm").choose("Trick 2: Ana played the 14.")
    assert stands_as(table.play("confirm"), TWO_TRICKS + "15 32 52")


def test_piles_after_the_game_mend_its_last_round(table):
    swapped = ROUND.replace("8 9 10", "8 10 9")
    right = table.start("6nimmt", words=swapped, rounds="1").timeline.match
    table.start("6nimmt", words=ROUND + "piles", rounds="1")
    for player, pile in right.round.taken().items():
        table.play(f"@{player} {' '.join(map(str, pile))}")
    assert offer(table) == "Cho played the 9."
    assert stands_as(table.play("confirm confirm"), swapped)


def test_mend_says_when_no_slip_explains_the_piles(table):
    table.start("6nimmt", words=TWO_TRICKS + "piles @Ana 30 50 mend")
    assert table.menu.lines[0] == "No single slip explains the piles so far."
    assert table.play("confirm 70 confirm").view["scores"]["Ana"] == 9


def test_a_scorekeepers_piles_have_no_tricks_to_mend(table):
    table.start("6nimmt", words="piles @Ana 55", scoring="piles")
    assert offer(table) is None


@pytest.mark.parametrize("careful", ["no", "yes"])
def test_a_doubled_card_is_offered_in_mend_by_way_of_the_menu(table, careful):
    table.start("6nimmt", words=START + "11 99 31 51 12 32 52", careful=careful)
    table.press("99").play("menu row1")
    assert table.menu.lines[0] == "Did the 99 only brush the reader in trick 1?"
    assert stands_as(table.play("confirm confirm"), START + "11 31 51 12 32 52 99")


def test_a_plain_table_only_refuses_a_doubled_card_and_forgets_it(table):
    before = table.start("6nimmt", words=START + "11 99 31").json["id"]
    assert "Mend" not in table.press("31").refusal
    assert table.press("99").refusal.endswith("choose Mend.")
    assert "choose Mend." in said_in_full(table)
    assert (table.json["id"], "questioned" in table.json) == (before, False)
    assert "nothing to confirm" in table.press("confirm").refusal
    assert offer(table.play("51")) is None


@pytest.mark.parametrize("rounds", ["1", "2"])
@pytest.mark.parametrize(("left_over", "pointing"), [("34", "99"), ("99", "")])
def test_an_eleventh_trick_at_a_plain_table(table, rounds, left_over, pointing):
    table.start("6nimmt", words=numbers(1, 31) + "99 32 33", rounds=rounds)
    assert bool(table.press(left_over).refusal) == (rounds == "1")
    assert table.play("mend").menu.lines[0].startswith(f"Was the {left_over} played")
    moves = table.play(f"confirm {pointing} confirm").menu.lines
    assert not any("row 1" in line for line in moves if line.startswith("Move"))
    assert stands_as(table, numbers(1, 33) + left_over)


def test_cards_are_held_back_after_a_careful_rematch(table):
    table.start("6nimmt", words="totals=70/0/0 rematch", careful="yes")
    assert table.press("7").json["questioned"]
    assert stands_as(table.play("confirm 8"), "shuffle confirm 8")


@pytest.mark.parametrize("options", [{}, {"careful": "yes", "scoring": "piles"}])
def test_no_other_rematch_waits(table, options):
    assert table.start("6nimmt", words="totals=70/0/0 rematch", **options).menu is None


@pytest.mark.parametrize("careful", ["no", "yes"])
def test_redeal_in_a_count_takes_back_the_round_that_it_names(table, careful):
    table.start("6nimmt", words=ROUND + "join=Dev piles @Ana 55", careful=careful)
    counting = table.view
    assert table.play("redeal confirm").answer == "Round 1 starts afresh."
    assert stands_as(table, "join=Dev")
    assert table.play("undo").view == counting
    assert stands_as(table.play("again"), ROUND + "join=Dev")


@pytest.mark.parametrize(
    ("pile", "worst"),
    [("@Ben 55", []), ("@Ana 10 11 12 13 14", ["Ana took 11 bull heads"])],
)
def test_the_recap_keeps_only_takes_that_the_piles_bear_out(table, pile, worst):
    table.start("6nimmt", words=f"{TWO_TRICKS} 15 32 52 piles {pile}", rounds="1")
    highlights = table.play("confirm").view["recap"]["highlights"]
    takes = [each["text"] for each in highlights if each["title"] == "Worst take"]
    assert [take.partition(" with")[0] for take in takes] == worst


@pytest.mark.parametrize("typed", ["03", "０３"])
def test_a_zero_makes_a_typed_number_the_card(table, typed):
    table.start("6nimmt", words="1 2 3 7 mend")
    assert table.type(typed).menu.big == "Set-up: the 3"
    assert table.type("2").menu.title == "This will change"


@pytest.mark.parametrize(("game", "keys"), [("6nimmt", 1), ("inchiki", 2)])
def test_totals_have_a_minus_only_where_they_can_be_negative(table, game, keys):
    table.start(game, words="mend").choose("Close this round")
    assert len(table.menu.keypad.lines[-1]) == keys
