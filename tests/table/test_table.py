import pytest

from companion.games.decks import DECKS, Tag
from companion.scene.as_json import view_json
from companion.table.router import InputRouter
from hardware.faults import DeviceFault
from hardware.readers.reader import ReaderEvent, ReaderEventKind
from tests.support.driver import uid_of

START = "10 30 50 70 "


@pytest.mark.parametrize(
    ("uid", "reason"),
    [
        ("DEADBEEF", "tag is unknown"),
        (uid_of("3", "inchiki"), "belongs to Inchiki ha Nashi"),
    ],
)
def test_a_foreign_tag_is_refused_and_changes_nothing(table, uid, reason):
    before = table.with_decks().start("6nimmt", words="10").view
    assert reason in table.tap(uid).refusal
    assert (table.view, table.store.journal.load().inputs) == (before, 1)


def test_an_input_is_stored_before_any_output_sees_it(table, store):
    stored = []

    def output(scene):
        table.scenes.append(scene)
        stored.append(store.journal.load().inputs)

    table.router = InputRouter(table.session, output, table.later)
    table.start("6nimmt", words="10 20")
    assert stored == [0, 1, 2]


def test_a_control_card_works_in_both_games_and_the_games_own_deck_wins(table):
    table.store.tags.replace_deck(
        DECKS["6nimmt"], [Tag("6nimmt", "AA", "undo"), Tag("6nimmt", "BB", "7")]
    )
    table.store.tags.replace_deck(DECKS["inchiki"], [Tag("inchiki", "BB", "i2")])
    assert table.start("inchiki").tap("BB").view["instruction"] == 2
    assert table.tap("AA").view["instruction"] is None
    assert table.start("6nimmt").tap("BB").view["rows"][0] == [7]


def test_a_typed_line_stops_at_its_first_refusal(table):
    table.start("6nimmt", ["Ana", "Mary Ann"]).type("10, 30 ５０ 30 70")
    assert table.view["rows"] == [[10], [30], [50], []]
    assert table.type("70").type("@mary ann").view["awaited"] == "Mary Ann"
    assert "longer than" in table.type("1" * 5000).refusal


def test_buttons_alone_say_whose_card_it_was(table):
    table.start("6nimmt", words=START + "2 31 51 row1", order="any")
    assert table.play("pass pass cheat honest").view["scores"] == {
        "Ana": 0,
        "Ben": 3,
        "Cho": 0,
    }


@pytest.mark.parametrize("word", ["newgame", "rematch", "shutdown"])
def test_abandoning_a_game_takes_a_second_tap(table, word):
    table.start("6nimmt", words=f"10 {word}")
    assert table.menu.title == "Are you sure?"
    assert table.play("20").view["rows"][:2] == [[10], [20]]
    table.play(f"{word} {word}")
    done = {
        "newgame": table.menu,
        "rematch": table.view["rows"][0] == [],
        "shutdown": table.process.left,
    }
    assert done[word]
    assert table.store.journal.load(1).inputs == 2


def test_buttons_alone_choose_seat_play_rematch_and_shut_down(table):
    table.router.show()
    table.play("row2 row2 row2 row2 row2 row1")
    assert (table.view["game"], table.view["seated"]) == (
        "inchiki",
        ["Player 1", "Player 2", "Player 3"],
    )
    table.finish().play("menu row1")
    assert (table.view["finished"], table.store.journal.latest_id()) == (False, 2)
    assert table.play("menu row4 row4 row2 row2").process.left


def test_options_and_name_cards_reach_the_game(table):
    table.store.tags.replace_deck(
        DECKS["controls"],
        [Tag("controls", "AA", "@Ana"), Tag("controls", "BB", "@Ben")],
    )
    table.play("newgame").choose(
        "6 nimmt", "Options", "Variant", "Variant", "Tap", "Done"
    ).tap("BB", "AA")
    assert "already has a seat" in table.tap("AA").refusal
    table.play("confirm")
    assert table.view["seated"] == ["Ben", "Ana"]
    assert (
        table.view["options"].items()
        >= {"variant": "professional", "order": "any"}.items()
    )


def test_a_card_tapped_into_a_menu_is_never_lost_in_silence(table):
    table.with_decks().start("6nimmt", words="help")
    assert table.tap(uid_of("10")).view["rows"][0] == [10]
    assert "A menu is open" in table.play("newgame newgame").tap(uid_of("20")).refusal


def test_history_shows_steps_through_saves_and_resumes(table, home):
    table.start("6nimmt", words=START + "11 31 51").start("inchiki").finish()
    table.play("menu").choose(
        "Home", "History", "Game 1", "Save its record", "Recap", "Save as", "Step"
    )
    assert view_json(table.play("pass").menu.view)["rows"][0] == [10, 11]
    assert "11 31 51" in (home / "game-1.txt").read_text()
    assert "<svg" in (home / "game-1.html").read_text()
    table.play("undo undo").choose("Resume")
    assert (table.menu, table.view["game"], table.store.journal.latest_id()) == (
        None,
        "6nimmt",
        1,
    )


def test_a_reader_is_added_on_screen_and_its_state_is_shown(table, home):
    table.router.show()
    table.choose("Set up a reader", "Use rc522")
    assert table.process.readers == ["rc522"]
    assert 'readers = ["rc522"]' in (home / "settings.toml").read_text()
    table.router.hear(
        ReaderEvent(
            ReaderEventKind.LOST, "rc522", 0, fault=DeviceFault("No chip.", "Wire it.")
        )
    )
    assert table.menu.lines[0].startswith("rc522: lost. A device cannot be used.")
    assert "name is wrong" in table.type("laser:1").refusal
    table.router.hear(ReaderEvent(ReaderEventKind.READY, "rc522", 0))
    assert "No reader can be spared" in table.choose("Stop using").refusal


def test_confirm_starts_the_game_once_enough_guests_are_seated(table):
    assert table.play("newgame row1 row2 row2 confirm").view["seated"] == [
        "Player 1",
        "Player 2",
    ]


def test_what_is_typed_over_a_notice_is_played_or_refused(table):
    assert table.start("6nimmt", words="help").type("1").view["rows"][0] == [1]
    assert (
        "in the way" in table.start("inchiki", words="i3 3 help").type("cheat").refusal
    )


def test_typed_names_and_steering_words_are_told_apart(table):
    table.start("6nimmt").type("join=Mary Ann").type("join=Dev 10")
    assert (table.view["seated"][3:], table.view["rows"][0]) == (
        ["Mary Ann", "Dev"],
        [10],
    )
    assert table.play("undo menu").choose("Someone").type("back").menu.title == "Menu"


def test_a_table_that_turned_the_questions_off_is_remembered(table):
    table.start("6nimmt", words="totals=70/0/0 newgame confirm", careful="yes")
    table.choose("Options", "Watch for slips: yes", "Done", "Start")
    table.play("totals=70/0/0 newgame confirm confirm")
    assert not table.timeline.match.setup.careful
