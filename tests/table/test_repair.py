import pytest

from companion.formats.record import replay_record, write_record
from companion.scene.as_json import view_json
from tests.support import records
from tests.support.driver import uid_of

START = "10 30 50 70 "


def same_as(table, words, players="Ana, Ben, Cho", options=""):
    """It is what the right taps give: now, after a restart and after an export."""
    right = records.view(table.view["game"], words, players, options)
    stored = table.store.journal.load().timeline
    exported = replay_record(write_record(stored).splitlines())
    assert (
        table.view
        == view_json(stored.match.view())
        == view_json(exported.match.view())
        == right
    )


def test_a_changed_tap_is_previewed_then_says_which_cards_to_move(table):
    table.start("6nimmt", words=START + "11 31 51 12 32 52 mend mend")
    before = table.view
    table.choose("Trick 1: the 31 (Ben)", "Change").type("71")
    assert table.view == before
    assert "Move 31 from row 2 off the table." in table.menu.lines
    table.choose("Yes")
    assert table.menu.lines == (
        "Move 31 from row 2 off the table.",
        "Move 71 to row 4.",
    )
    same_as(table, START + "11 71 51 12 32 52")


def test_a_missed_tap_shifts_later_cards_back_to_their_owners_and_asks_what_is_new(
    table,
):
    table.start("6nimmt", words=START + "11 51 12 32 mend mend").choose(
        "Trick 1: the 51", "Insert"
    ).type("2")
    assert table.menu.lines == ("Ben, your 2 is too low. Choose a row to take.",)
    table.play("row4")
    assert table.menu.lines[0] == "Scores: Ben 0 -> 3"
    same_as(table.choose("Yes"), START + "11 2 51 row4 12 32")


def test_a_row_choice_follows_its_card_and_is_dropped_with_it(table):
    table.start("6nimmt", words=START + "99 11 2 row4 51 mend mend").choose(
        "Trick 1: the 99", "Remove", "Yes"
    )
    same_as(table, START + "11 2 51 row4")
    same_as(
        table.play("confirm mend mend")
        .choose("Trick 1: the 2", "Change")
        .type("33")
        .choose("Yes"),
        START + "11 33 51",
    )


@pytest.mark.parametrize(
    ("turns", "right"),
    [("together", "51 31 2 row1"), ("in-turn", "51 31 2 row1")],
)
def test_a_card_is_given_to_another_player(table, turns, right):
    words = "2 31 51 row1" if turns == "together" else "2 row1 31 51"
    table.start("6nimmt", words=f"{START} {words} mend mend", turns=turns)
    table.choose("Trick 1: the 2", "Give", "Cho", "Yes")
    assert table.view["scores"] == {"Ana": 0, "Ben": 0, "Cho": 3}
    same_as(table, START + right, options=f"turns={turns}")


def test_a_tap_that_no_longer_fits_is_put_to_the_table(table):
    table.start("6nimmt", words=START + "11 31 51 12 mend mend").choose(
        "Trick 1: the 11", "Change"
    ).type("12")
    assert "The 12 has already been played" in table.menu.lines[1]
    same_as(table.choose("Remove", "Yes"), START + "12 31 51")


def test_a_repair_is_undone_and_redone_whole(table):
    table.start("6nimmt", words=START + "11 31 51 mend mend").choose(
        "Set-up: the 30", "Change"
    ).type("20")
    table.choose("Yes", "Done").play("undo")
    assert table.answer == "Undone: the repair."
    same_as(table, START + "11 31 51")
    same_as(table.play("redo"), "10 20 50 70 11 31 51")


def test_a_wrong_call_is_mended_under_a_face_down_play(table):
    table.start("inchiki", words="i1 ant honest i2 2 mend mend").choose(
        "Turn 1: No cheating", "Change", "Cheating", "Yes"
    )
    assert table.menu.lines[0].startswith("Ana should hold 6")
    same_as(table.play("confirm honest"), "i1 ant cheat i2 2 honest")


def test_the_round_before_can_be_mended_after_the_game(table):
    table.start("inchiki", words="i1 1 1 1 1 i2 2 2 2 2 mend mend").choose(
        "The round before", "Turn 1: instr"
    )
    table.choose("Change").type("i3")
    assert "Scores: Ana 4 -> -5, Ben 4 -> 9" in table.menu.lines[0]


def test_totals_hands_and_seats_are_entered(table):
    table.start("inchiki", words="mend").choose("Correct").type("4, 5, 6")
    table.play("mend").choose("Close").type("9 −4 -5")
    table.play("menu").choose("Someone").type("Mary Ann").choose("After Ana")
    same_as(
        table.play("menu").choose("Someone", "Cho leaves"),
        'hands=4/5/6 totals=9/-4/-5 join2="Mary Ann" leave=Cho',
    )
    assert table.store.journal.summaries()[0].rounds[0]["entered"]


def test_entered_totals_are_changed_like_any_tap(table):
    table.start("6nimmt", words="totals=5/0/9 10 mend mend").choose(
        "The round before", "Set-up", "Change"
    )
    same_as(table.type("totals=5/1/9").choose("Yes"), "totals=5/1/9 10")


def test_a_row_choice_cannot_be_given_away(table):
    table.start("6nimmt", words=START + "2 31 51 row1 mend mend").choose(
        "Trick 1: row 1", "Give", "Ben"
    )
    assert "Only a played card" in table.refusal


def test_a_repair_keeps_entered_totals(table):
    table.start("6nimmt", words=START + "2 31 51 totals=5/0/9 20 40 mend mend")
    table.choose("The round before", "Trick 1: the 2", "Change").type("12")
    same_as(table.choose("Yes"), START + "12 31 51 totals=5/0/9 20 40")
    assert table.view["scores"] == {"Ana": 5, "Ben": 0, "Cho": 9}


def test_a_card_selects_its_tap_and_another_card_replaces_it(table):
    table.start("6nimmt", words=START + "11 31 51 12 mend 31")
    assert table.menu.big == "Trick 1: the 31 (Ben)"
    same_as(table.play("71 confirm"), START + "11 71 51 12")


def test_a_name_card_answers_whose_in_mend(table):
    table.start("6nimmt", words=START + "11 31 51 mend 31").choose("Give")
    same_as(table.play("@cho confirm"), START + "11 51 31")


def test_a_card_that_was_never_counted_is_offered_its_trick(table):
    table.start("6nimmt", words=START + "11 31 51 12 52 13 33 mend 32 @Ben")
    assert table.menu.lines[0] == "Trick 2: Ben played the 32."
    table.choose("It was in another trick", "Trick 1", "Yes")
    same_as(table, START + "11 32 31 51 12 52 13 33")


def test_a_players_card_is_never_mended_into_a_missing_start_card(table):
    table.start("6nimmt", words="10 30 mend 44")
    assert "fits in no trick" in table.choose("Ana").refusal
    assert table.view["rows"] == [[10], [30], [], []]


def test_a_start_card_that_was_never_counted_gets_its_row(table):
    table.start("6nimmt", words="10 50 70 11 31 mend 30").choose("A start", "Row 2")
    same_as(table.choose("Yes"), START + "11 31")


def test_a_failed_check_finds_the_trick_of_a_missed_card(table):
    table.start("6nimmt", words=START + "11 31 51 12 32 check 12 32 51 71 mend")
    same_as(table.choose("Trick 2: Cho", "Yes"), START + "11 31 51 12 32 71")


def test_a_failed_check_finds_a_stray_card(table):
    table.start("6nimmt", words=START + "11 99 31 51 check 11 31 51 70")
    assert table.menu.items[1] == "Mend it: Nobody played the 99."
    same_as(table.play("mend confirm"), START + "11 31 51")


@pytest.mark.parametrize(("stray", "pointing"), [("34", ""), ("99", "99")])
def test_an_eleventh_trick_offers_to_drop_a_stray_card(table, stray, pointing):
    nine_tricks = "1 2 3 4 " + " ".join(map(str, range(5, 32)))
    table.start("6nimmt", words=f"{nine_tricks} {stray} 32 33", careful="yes")
    assert (
        table.press("34").play("mend").menu.lines[0] == "Was the 34 played in round 1?"
    )
    table.play(f"confirm {pointing} confirm")
    same_as(table, nine_tricks + " 32 33 34", options="careful=yes")


def test_a_row_that_was_pointed_at_is_mended_like_any_choice(table):
    table.start(
        "6nimmt", words=START + "2 31 51 70 10 confirm mend mend", careful="yes"
    )
    table.choose("Trick 1: row 1", "Change", "Row 3", "Yes")
    same_as(table, START + "2 31 51 row3", options="careful=yes")


def test_the_preview_of_a_swap_says_who_played_what(table):
    table.with_decks().start("6nimmt", words="10 30 50 70 11 31 51")
    table.press("mend").tap(uid_of("11")).press("@Ben")
    assert {"Ben played the 11.", "Ana played the 31."} < set(table.menu.lines)
