import pytest

from companion.decks import DECKS, Tag
from companion.table.table import Table
from hardware.readers.reader import ReaderEvent
from tests.support.party import uid_of

START = "10 30 50 70 "


@pytest.mark.parametrize(
    ("uid", "reason"),
    [
        ("DEADBEEF", "tag is unknown"),
        (uid_of("3", "inchiki"), "belongs to Inchiki ha Nashi"),
    ],
)
def test_a_foreign_tag_is_refused_and_changes_nothing(party, uid, reason):
    before = party.with_decks().start("6nimmt", words="10").view
    assert reason in party.tap(uid).refusal
    assert (party.view, party.store.journal.load().inputs) == (before, 1)


def test_an_input_is_stored_before_any_output_sees_it(party, store):
    stored = []
    party.table = Table(
        party.desk,
        [party.scenes.append, lambda _: stored.append(store.journal.load().inputs)],
    )
    party.start("6nimmt", words="10 20")
    assert stored == [0, 1, 2]


def test_a_control_card_works_in_both_games_and_the_games_own_deck_wins(party):
    party.store.tags.replace_deck(
        DECKS["6nimmt"], [Tag("6nimmt", "AA", "undo"), Tag("6nimmt", "BB", "7")]
    )
    party.store.tags.replace_deck(DECKS["inchiki"], [Tag("inchiki", "BB", "i2")])
    assert party.start("inchiki").tap("BB").view["instruction"] == 2
    assert party.tap("AA").view["instruction"] is None
    assert party.start("6nimmt").tap("BB").view["rows"][0] == [7]


def test_a_typed_line_stops_at_its_first_refusal(party):
    party.start("6nimmt", ["Ana", "Mary Ann"]).type("10, 30 ５０ 30 70")
    assert party.view["rows"] == [[10], [30], [50], []]
    assert party.type("70").type("@mary ann").view["awaited"] == "Mary Ann"
    assert "longer than" in party.type("1" * 5000).refusal


def test_buttons_alone_say_whose_card_it_was(party):
    party.start("6nimmt", words=START + "2 31 51 row1", order="any")
    assert party.play("pass pass cheat honest").view["scores"] == {
        "Ana": 0,
        "Ben": 3,
        "Cho": 0,
    }


@pytest.mark.parametrize("word", ["newgame", "rematch", "shutdown"])
def test_abandoning_a_game_takes_a_second_tap(party, word):
    party.start("6nimmt", words=f"10 {word}")
    assert party.menu.title == "Are you sure?"
    assert party.play("20").view["rows"][:2] == [[10], [20]]
    party.play(f"{word} {word}")
    done = {
        "newgame": party.menu,
        "rematch": party.view["rows"][0] == [],
        "shutdown": party.host.left,
    }
    assert done[word]
    assert party.store.journal.load(1).inputs == 2


def test_buttons_alone_choose_seat_play_rematch_and_shut_down(party):
    party.table.show()
    party.play("row2 row2 row2 row2 row2 row1")
    assert (party.view["game"], party.view["seated"]) == (
        "inchiki",
        ["Player 1", "Player 2", "Player 3"],
    )
    party.finish().play("menu row2")
    assert (party.view["finished"], party.store.journal.latest_id()) == (False, 2)
    assert party.play("menu cheat honest row2").host.left


def test_options_and_name_cards_reach_the_game(party):
    party.store.tags.replace_deck(
        DECKS["controls"],
        [Tag("controls", "AA", "@Ana"), Tag("controls", "BB", "@Ben")],
    )
    party.play("newgame").choose(
        "6 nimmt", "Options", "Variant", "Variant", "Tap", "Done"
    ).tap("BB", "AA")
    assert "already has a seat" in party.tap("AA").refusal
    party.play("confirm")
    assert party.view["seated"] == ["Ben", "Ana"]
    assert (
        party.view["options"].items()
        >= {"variant": "professional", "order": "any"}.items()
    )


def test_a_card_tapped_into_a_menu_is_never_lost_in_silence(party):
    party.with_decks().start("6nimmt", words="help")
    assert party.tap(uid_of("10")).view["rows"][0] == [10]
    assert "A menu is open" in party.play("mend").tap(uid_of("20")).refusal


def test_history_shows_steps_through_saves_and_resumes(party, home):
    party.start("6nimmt", words=START + "11 31 51").start("inchiki").finish()
    party.play("menu").choose(
        "Home", "History", "Game 1", "Save its record", "Recap", "Save as", "Step"
    )
    assert party.play("pass").menu.view.as_json()["rows"][0] == [10, 11]
    assert "11 31 51" in (home / "game-1.txt").read_text()
    assert "<svg" in (home / "game-1.html").read_text()
    party.play("undo undo").choose("Resume")
    assert (party.menu, party.view["game"], party.store.journal.latest_id()) == (
        None,
        "6nimmt",
        1,
    )


def test_a_reader_is_added_on_screen_and_its_state_is_shown(party, home):
    party.table.show()
    party.choose("Set up a reader", "Use rc522")
    assert party.host.readers == ["rc522"]
    assert 'readers = ["rc522"]' in (home / "settings.toml").read_text()
    party.table.hear(ReaderEvent("lost", "rc522", 0, fault="No chip."))
    assert party.menu.lines[0] == "rc522: lost. No chip."
    assert "does not name a reader" in party.type("laser:1").refusal
    party.table.hear(ReaderEvent("ready", "rc522", 0))
    assert "Stop using rc522" not in party.menu.items


def test_confirm_starts_the_game_once_enough_guests_are_seated(party):
    assert party.play("newgame row1 row2 row2 confirm").view["seated"] == [
        "Player 1",
        "Player 2",
    ]


def test_what_is_typed_over_a_notice_is_played_or_refused(party):
    assert party.start("6nimmt", words="help").type("1").view["rows"][0] == [1]
    assert (
        "in the way" in party.start("inchiki", words="i3 3 help").type("cheat").refusal
    )


def test_typed_names_and_steering_words_are_told_apart(party):
    party.start("6nimmt").type("join=Mary Ann").type("join=Dev 10")
    assert (party.view["seated"][3:], party.view["rows"][0]) == (
        ["Mary Ann", "Dev"],
        [10],
    )
    assert party.play("undo mend").choose("Someone").type("back").menu.title == "Mend"
