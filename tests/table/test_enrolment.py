import pytest

from companion.games.decks import CONTROLS, DECKS
from companion.scene.menu import Progress
from tests.support.driver import TableDriver, uid_of


def tags(table, deck):
    return {tag.uid: tag.word for tag in table.store.tags.of_deck(DECKS[deck])}


def enrol(table, title):
    table.router.show()
    return table.choose("Decks", f"Enrol {title}")


def test_cards_are_asked_in_order_with_back_skip_and_pause(table):
    enrol(table, "6").tap("A1", "WRONG").play("undo").tap("A2").play("pass").tap("A4")
    assert (table.menu.big, table.menu.progress) == ("Tap the 5", Progress(3, 104))
    assert tags(table, "6nimmt") == {"A1": "1", "A2": "2", "A4": "4"}
    assert table.choose("Pause", "Enrol 6").menu.big == "Tap the 3"
    assert table.tap("A3").menu.big == "Tap the 5"


def test_a_tag_in_use_is_named_and_can_be_moved_and_moved_back(table):
    assert "That tag is the 1 of 6 nimmt!" in enrol(table, "6").tap("A1", "A1").refusal
    assert tags(table.play("confirm"), "6nimmt") == {"A1": "2"}
    assert tags(table.play("undo"), "6nimmt") == {"A1": "1"}


def test_inchiki_is_enrolled_by_kind_and_the_game_counts_its_cards(table):
    enrol(table, "Inchiki").play("pass").tap(*(f"ONE{n}" for n in range(12)))
    assert "already counted" in table.tap("ONE0").refusal
    assert table.play("pass").menu.big == "Tap every 2"
    table.tap("TWO").play("pass " * 8).tap("I1").play("pass " * 9)
    assert table.menu.grid[1:] == (
        ("number cards", "13", "35"),
        ("instruction cards", "1", "12"),
    )
    assert table.menu.lines[1:] == (
        "number cards: 1 (x12), 2 (x1)",
        "instruction cards: instruction 1 (x1)",
    )
    table.play("newgame").choose("Inchiki").type("Ana, Ben, Cho").play("confirm")
    assert table.view["options"]["cards"] == "13"


def test_a_name_card(table):
    enrol(table, "name").type("Mary Ann").tap("N1")
    assert tags(table, "controls") == {"N1": "@Mary Ann"}
    assert table.choose("Done").menu.lines == ("Done: Mary Ann",)
    assert table.play("undo").choose("Enrol name").menu.items[0] == "Mary Ann (done)"


def test_the_extra_control_cards_are_enrolled_on_request(table):
    enrol(table, "the control").tap(*(f"C{n}" for n in range(12)))
    assert table.menu.big == "All enrolled!"
    table.choose("Enrol the extra").tap(*(f"X{n}" for n in range(len(CONTROLS) - 12)))
    assert sorted(tags(table, "controls").values()) == sorted(CONTROLS)


def test_undo_gives_back_the_tag_that_a_move_displaced(table):
    enrol(table.with_decks(), "6")
    before = tags(table, "6nimmt")
    assert uid_of("1") not in tags(table.tap(uid_of("2")).play("confirm"), "6nimmt")
    assert tags(table.play("undo"), "6nimmt") == before


def test_a_card_of_the_wrong_kind_is_corrected(table):
    table.with_decks().router.show()
    table.choose("Decks", "Correct one").tap(uid_of("ant", "inchiki"))
    table.choose("One of the number", "2")
    counts = table.store.tags.counts(DECKS["inchiki"])
    assert (counts["ant"], counts["2"], table.menu.title) == (4, 11, "Decks")


def test_check_names_cards_and_lists_the_unseen(table):
    table.with_decks().router.show()
    table.choose("Decks", "Check Inchiki").tap(
        *(uid_of("ant", "inchiki", copy) for copy in range(4))
    )
    assert table.answer == "That is ant of Inchiki ha Nashi."
    assert "3 (x10), ant (x1), instruction 1 (x4)" in table.menu.lines[0]
    assert "in no deck" in table.tap("DEADBEEF").refusal


@pytest.mark.parametrize("entry", ["Check Inchiki", "Check 6", "Enrol 6"])
def test_nothing_names_a_tag_while_an_inchiki_round_is_under_way(table, entry):
    table.with_decks().start("inchiki", words="i1 menu").choose("Home", "Decks", entry)
    assert "secret cards" in table.refusal


@pytest.mark.parametrize(
    "say_which",
    [
        lambda table: table.type("ant"),
        lambda table: table.tap(uid_of("ant", "inchiki")),
        lambda table: table.choose("One of the number").play("row3 row2"),
    ],
)
def test_a_dead_sticker_is_replaced_without_naming_the_card(table, say_which):
    say_which(
        table.with_decks().start("inchiki", words="i1").tap("NEW").play("confirm")
    )
    assert table.answer == "The card has its new sticker. Tap it again to play it."
    assert table.tap("NEW").play("cheat").view["reveal"]["cards"] == ["ant"]
    assert table.store.tags.counts(DECKS["inchiki"])["ant"] == 5


def test_a_6nimmt_sticker_is_replaced_from_the_menu(table):
    table.with_decks().start("6nimmt").tap("NEW").play("menu")
    table.choose("Make the unknown").play("row2 row1 row2 row1")
    assert table.tap("NEW").view["rows"][0] == [44]


def test_control_cards_enrol_themselves_through_doubled_taps_a_restart_and_a_slip(
    table, store
):
    table.router.show()
    table.tap("CONFIRM", "CONFIRM", "PASS")
    again = TableDriver(store)
    again.router.show()
    again.tap("CONFIRM", "CONFIRM", "PASS", "UNDO", "CONFIRM", "CONFIRM")
    again.tap("WRONG", "UNDO", "ROW1", "PASS", "ROW3")
    assert tags(again, "controls") == {
        word.upper(): word for word in ("confirm", "pass", "undo", "row1", "row3")
    }


def test_a_full_count_needs_no_pass(table):
    kinds = {"ant": 5, "1": 10, "2": 10, "3": 10, "i1": 4, "i2": 4, "i3": 4}
    enrol(table, "Inchiki")
    passes = 0
    for word, copies in kinds.items():
        if table.menu.big != f"Tap every {word.replace('i', 'instruction ')}":
            table.play("pass")
            passes += 1
        table.tap(*(f"{word}-{copy}" for copy in range(copies)))
    assert (table.menu.big, passes) == ("All enrolled!", 5)
    assert table.store.tags.counts(DECKS["inchiki"]) == kinds


def test_a_name_card_ends_on_its_picture_which_can_be_changed(table):
    enrol(table, "name").type("Ana").tap("N1")
    badge = table.choose("Picture", "Moon", "Colour", "red").scene.roster.badge("ANA")
    assert (badge.picture.word, badge.colour.word) == ("moon", "red")
