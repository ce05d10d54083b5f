"""What people do between Finish and its Confirm, and with cards that still wait."""

from tests.support.driver import NAMES, uid_of
from tests.support.pads import PadTable

START = "10 30 50 70 "
ANA_TAKES_3 = START + "2 31 51 row1 "


def careful(table, words, players=3):
    return table.with_decks().start("6nimmt", NAMES[:players], words, careful="yes")


def tapping(table, words):
    return table.tap(*map(uid_of, words.split()))


def test_a_repair_under_the_question_to_finish_stands(table):
    careful(table, ANA_TAKES_3 + "finish mend 2 @Ben confirm")
    table.play("finish confirm")
    assert table.view["scores"] == {"Ana": 0, "Ben": 3, "Cho": 0}


def test_piles_under_the_question_to_finish_keep_the_other_piles(table):
    tapping(careful(table, ANA_TAKES_3 + "finish"), "piles").play("@Ben 55 confirm")
    assert table.view["scores"] == {"Ana": 3, "Ben": 7, "Cho": 0}


def test_a_card_that_must_wait_says_no_to_finishing(table):
    tapping(careful(table, "totals=1/2/3 finish"), START + "confirm")
    assert not table.view["finished"]
    assert table.view["rows"] == [[10], [30], [50], [70]]


def test_again_after_finishing_takes_back_the_trick_and_play_goes_on(table):
    careful(table, START + "11 31 51 finish confirm again 12 32 52")
    assert table.view["rows"] == [[10, 12], [30, 32], [50, 52], [70]]


def test_a_repair_keeps_the_finish_or_removes_it_whole(table):
    careful(table, ANA_TAKES_3 + "finish confirm mend 2 @Ben confirm")
    assert table.view["winners"] == ["Ana", "Cho"]
    table.play("mend mend").choose("Set-up: Finish", "Remove it", "Yes")
    assert table.play("32 52 71").view["rows"][3] == [70, 71]


def test_finishing_asks_nothing_about_the_cards_that_waited(table):
    tapping(careful(table, ANA_TAKES_3 + "totals=1/2/3"), "20 40")
    assert table.play("finish confirm mend").menu.items[0].startswith("Again")


def test_the_offer_to_finish_can_be_accepted_after_finish(table):
    careful(table, START + "finish", players=2).press("leave=Ben")
    assert table.play("confirm confirm").view["finished"]


def test_cards_of_a_round_that_the_piles_closed_start_no_rows(table):
    tapping(careful(table, START + "2 31 51 71", players=4), "12 32 52 72 piles")
    assert table.play("@Ana 10 confirm confirm").view["rows"] == [[], [], [], []]


def test_start_cards_wait_through_a_recount_of_the_round_before(table):
    tapping(careful(table, ANA_TAKES_3 + "totals=3/0/0"), "20 40 60 80 piles")
    table.play("@Ben 55 confirm confirm")
    assert table.view["rows"] == [[20], [40], [60], [80]]


def test_a_hand_dealt_onto_a_mat_stays_secret_when_someone_leaves(store):
    table = careful(PadTable(store, "SSS"), "").put("Ana", 17, 18)
    table.press("leave=Cho")
    assert table.view["rows"] == [[], [], [], []]
    assert table.scene.view.waiting == (None, None)
    assert table.press("undo").answer == "Undone: Cho leaving."


def test_whoever_leaves_in_the_first_round_stays_among_the_scores(table):
    table.start("inchiki", ["Ana", "Ben", "Cho", "Dev"], "i1 pass leave=Ben")
    assert list(table.view["scores"]) == ["Ana", "Cho", "Dev", "Ben"]
