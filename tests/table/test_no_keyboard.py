"""Numbers, names and new games, with cards, with buttons and by touch."""

import pytest

from companion.language.language import ENGLISH
from companion.scene.roster import Roster
from tests.support.driver import TableDriver, uid_of
from tests.support.keyless import Buttons, Cards
from tests.support.speech import speech_for


@pytest.fixture(params=[Cards, Buttons])
def hand(request, table):
    table.with_decks().router.show()
    return request.param(table)


def totals(hand, game="6nimmt"):
    hand.table.start(game)
    return hand.press("menu").choose("Mend", "Close this round")


def ask_for_a_name(hand):
    return hand.choose("New game", "6 nimmt!", "A new name")


def entered(table):
    return table.menu.keypad.entered


def test_totals_take_two_presses_a_digit(hand, table):
    before = totals(hand).inputs
    hand.enter(23, "", 7).press(hand.yes)
    assert table.view["rounds"] == [
        {"scores": {"Ana": 23, "Ben": 0, "Cho": 7}, "entered": True}
    ]
    assert hand.inputs - before == 2 * 3 + 4


def test_totals_may_be_negative(hand, table):
    totals(hand, "inchiki").enter(-3, 13, -10).press(hand.yes)
    assert table.view["scores"] == {"Ana": -3, "Ben": 13, "Cho": -10}


def test_a_numbered_card_is_a_whole_number_and_a_name_card_says_whose(table):
    table.with_decks().start("6nimmt", words="mend").choose("Close this round")
    table.play("@cho").tap(uid_of("104"), uid_of("5"), uid_of("9"))
    table.play("@Ben").tap(uid_of("12")).play("confirm")
    assert table.view["scores"] == {"Ana": 5, "Ben": 12, "Cho": 104}


def test_a_secret_card_is_no_number(table):
    table.with_decks().start("inchiki", words="mend").choose("Close this round")
    answers = [table.tap(uid_of(card, "inchiki")).json for card in ("3", "ant")]
    assert answers[0] == answers[1]
    assert entered(table) == "0"


def test_hands_are_corrected(hand, table):
    table.start("inchiki")
    hand.press("menu").choose("Mend", "Correct how many")
    hand.choose("Ana").enter(5).choose("Cho").enter(10).press(hand.yes)
    assert table.view["hands"] == {"Ana": 5, "Ben": 4, "Cho": 10}


def test_totals_that_the_rules_refuse_are_kept_to_change(hand, table):
    totals(hand).enter(170, 2, 3).press(hand.yes)
    assert table.refusal
    hand.choose("Ana: 170").enter(4).press(hand.yes)
    assert table.view["scores"] == {"Ana": 4, "Ben": 2, "Cho": 3}


def test_undo_takes_back_a_press_then_a_digit_then_the_page(hand, table):
    totals(hand).spell("41").press("row3", "undo")
    assert (entered(table), table.menu.items[0]) == ("41", "1, 2, 3")
    assert entered(hand.press("undo").table) == "4"
    assert hand.press("undo", "undo").table.menu.title == "Mend"


@pytest.mark.parametrize("lines", [["5 0 9"], ["5", "0", "9", "confirm"]])
def test_totals_can_still_be_typed(table, lines):
    table.start("6nimmt", words="mend").choose("Close this round")
    for line in lines:
        table.type(line)
    assert table.view["scores"] == {"Ana": 5, "Ben": 0, "Cho": 9}


def test_confirm_pass_and_undo_are_enough(table):
    table.start("6nimmt", words="mend").choose("Close this round")
    assert entered(table.play("pass pass confirm pass confirm")) == "5"


def test_any_limit(hand, table):
    hand.choose("New game", "6 nimmt!", "Seat a guest", "Seat a guest", "Options")
    hand.choose("Limit", "Another number").enter(150).choose("Done", "Start")
    assert table.view["limit"] == 150


def test_a_number_out_of_range_is_refused_and_kept(hand, table):
    hand.choose("New game", "Inchiki", "Options", "Rounds", "Another").enter(0)
    assert "from 1 to 10000" in table.refusal
    hand.spell("99999")
    assert (entered(table), bool(table.refusal)) == ("9999", True)


@pytest.mark.parametrize(
    ("alphabet", "keys", "name"),
    [
        (0, "JÜRGEN", "Jürgen"),
        (0, "ÖZ_GROß-O'N", "Öz Groß-O'N"),
        (0, "E^MILE^^^^", "Émilë"),
        (1, "はつ小とり", "はっとり"),
        (1, "し゛ゆ小んへ゜い", "じゅんぺい"),
        (2, "ルーシー", "ルーシー"),
        (2, "ウ゛イ小ト", "ヴィト"),
    ],
)
def test_names(hand, table, alphabet, keys, name):
    before = ask_for_a_name(hand).choose(*["Change to"] * alphabet).inputs
    hand.spell(keys)
    assert hand.inputs - before <= 3 * len(keys)
    assert hand.press(hand.yes).table.answer == f"{name} has seat 1."


def test_a_finger_presses_any_key_at_once(table):
    table.router.show()
    table.choose("New game", "6 nimmt!", "A new name").play("row4")
    keys = {key.label: key.item for line in table.menu.keypad.lines for key in line}
    for letter in "BOX":
        table.router.pick(keys[letter])
    assert table.choose("Delete", "Done").answer == "Bo has seat 1."


def test_a_name_that_is_refused_stays_to_be_changed(hand, table):
    ask_for_a_name(hand).press(hand.yes)
    assert table.refusal
    assert "letter first" in hand.spell("^").table.refusal
    hand.press("undo").enter("BO").choose("A new name").enter("BO")
    assert ("already has a seat" in table.refusal, entered(table)) == (True, "Bo")


def test_the_voice_names_each_choice_and_what_is_entered(table):
    def said():
        return speech_for(table.scene, table.scenes[-2])

    table.start("6nimmt", words="mend").choose("Close this round")
    assert "How many for Ana?" in said()
    assert "Row 2: 4, 5, 6." in said()
    assert (table.play("row2") and said()) == "Row 1: 4. Row 2: 5. Row 3: 6."
    assert (table.play("row3") and said()).startswith("So far: 6.")


def test_a_newcomer_joins(hand, table):
    table.start("6nimmt")
    hand.press("menu").choose("Someone joins", "A new name").enter("ZOE")
    assert table.play("@ANA").view["seated"] == ["Ana", "Zoe", "Ben", "Cho"]


def test_a_seated_players_name_card_points_at_leaving(table):
    table.start("6nimmt", words="menu").choose("Someone joins").play("@Ben")
    assert table.play("confirm").view["seated"] == ["Ana", "Cho"]


def test_new_game_remembers_players_and_options_over_a_restart(store):
    table = TableDriver(store)
    table.router.show()
    table.choose("New game", "6 nimmt!").type("Zoe, Yan, Xia").choose("Options")
    table.choose("Limit", "66 or more", *["Variant"] * 3, "Done", "Start")
    chosen = table.view["options"]
    assert (chosen["limit"], chosen["variant"], chosen["careful"]) == (
        "65",
        "tactics+professional",
        "yes",
    )
    later = TableDriver(store).play("newgame confirm")
    assert "66 or more" in later.menu.lines[-1]
    view = later.play("confirm").view
    assert (view["seated"], view["options"]) == (["Zoe", "Yan", "Xia"], chosen)
    view = later.play("newgame newgame").choose("Inchiki").play("confirm").view
    assert (view["seated"], view["options"]["careful"]) == (
        ["Zoe", "Yan", "Xia"],
        "yes",
    )


def test_name_cards_seat_anew_and_the_list_changes_last_times_seats(table):
    table.start("6nimmt", words="newgame newgame confirm @Cho @Ana confirm")
    assert table.view["seated"] == ["Cho", "Ana"]
    table.play("newgame newgame confirm").choose("Seat Ben", "Unseat Cho", "Start")
    assert table.view["seated"] == ["Ana", "Ben"]


def test_the_menu_keeps_its_numbers_after_an_undo_in_the_game(table):
    before = table.start("6nimmt", words="10 30").play("menu").menu.items
    assert table.play("menu undo menu").menu.items == before


def test_a_players_badge_and_reading_last_from_seating_on(store):
    table = TableDriver(store)
    table.router.show()
    table.choose("New game", "6 nimmt!").type("佐々木, José, Jose, 山田")
    seated = table.scene.roster
    badges = [seated.badge(name) for name in ("佐々木", "José", "Jose", "山田")]
    assert len({each.picture for each in badges}) == 4
    assert len({each.colour for each in badges}) == 4
    table.play("confirm menu").choose("Home", "Decks", "Pictures").play("@佐々木")
    Buttons(table).choose("Give the voice", "Change to").enter("ささき")
    later = TableDriver(store).start("6nimmt", ["佐々木", "山田"], "10 30 50 70")
    assert "Sasaki" in speech_for(later.play("turn").scene, None)
    roster = later.scene.roster
    assert (roster.badge("佐々木"), roster.spoken("佐々木")) == (badges[0], "ささき")
    assert [
        roster.in_plain_letters(name, ENGLISH) for name in ("佐々木", "José", "山田")
    ] == [
        "Sasaki",
        f"Jose ({ENGLISH.say(badges[1].picture.name)})",
        ENGLISH.say(badges[3].picture.name),
    ]


def test_a_misspelt_name_can_be_forgotten_and_a_players_cannot(table):
    table.start("6nimmt", words="newgame newgame confirm").type("Anq").play("menu menu")
    table.choose("Home", "Decks", "Pictures", "Ana", "Forget")
    assert "played lately" in table.refusal
    table.play("undo").choose("Anq", "Forget", "Pictures")
    assert table.menu.items == ("Ana", "Ben", "Cho", "A new name")


def test_labels_stay_apart_when_the_pictures_run_out():
    names = [chr(ord("山") + number) for number in range(30)]
    roster = Roster().including(names)
    assert len({roster.in_plain_letters(name, ENGLISH) for name in names}) == 30
