"""Seat pads: laying a card is playing it."""

import pytest

from companion.formats.record import replay_record, write_record
from companion.formats.settings import read_settings
from companion.games.decks import CONTROL_DECK, Tag
from companion.language.language import ENGLISH
from companion.scene.as_json import view_json
from hardware.readers.lines import Lines
from hardware.readers.presence import Presence
from hardware.readers.reader import ReaderEvent, ReaderEventKind
from tests.support.driver import NAMES, uid_of
from tests.support.pads import MIDDLE, PadTable

ROWS = [[10], [30], [50], [70]]


@pytest.fixture
def seated(store):
    def start(kinds="LSL", game="6nimmt", words="10 30 50 70", **options):
        table = PadTable(store, kinds).with_decks()
        return table.start(game, NAMES[: len(kinds)], words, **options)

    return start


def owners(table):
    return {play["player"]: play["card"] for play in table.view["trick"]}


def is_ignored(table, player, word):
    scenes, inputs = len(table.scenes), table.store.journal.load().inputs
    table.touch(player, word)
    return (scenes, inputs) == (len(table.scenes), table.store.journal.load().inputs)


@pytest.mark.parametrize("order", ["seats", "any"])
def test_cards_are_laid_in_any_order_and_turned_up_together(seated, order):
    table = seated(order=order).put("Cho", 11).put("Ana", 51)
    assert (table.laid, table.view["rows"]) == (["Ana", "Cho"], ROWS)
    assert table.json["events"] == [
        {"kind": "card_laid", "player": "Ana", "replaces": False}
    ]
    assert table.view["prompt"] == "Ben, lay your card face down."
    assert table.put("Ben", 12).view["rows"] == ROWS
    assert table.wait().view["rows"] == [[10, 11, 12], [30], [50, 51], [70]]
    assert (table.laid, owners(table)) == ([], {"Ana": 51, "Ben": 12, "Cho": 11})


@pytest.mark.parametrize("lowest", [11, 2], ids=["placed", "waiting for a row"])
def test_the_events_of_a_reveal_name_every_card(seated, lowest):
    table = seated().put("Cho", 51).put("Ana", lowest).put("Ben", 31).wait()
    played = [
        (event["player"], event["card"])
        for event in table.json["events"]
        if event["kind"] == "card_played"
    ]
    assert played == [("Ana", lowest), ("Ben", 31), ("Cho", 51)]


def test_where_no_pad_senses_lifting_the_last_card_turns_them_up_at_once(seated):
    assert seated("SS").put("Ben", 11).put("Ana", 12).view["rows"][0] == [10, 11, 12]


def test_another_card_replaces_the_first_which_can_be_played_later(seated):
    table = seated().put("Ben", 11).lift("Ben", 11)
    assert table.laid == ["Ben"]
    table.put("Ben", 12).put("Ana", 31).put("Ana", 32).lift("Ana", 31)
    assert not any(scene.refusal for scene in table.scenes)
    assert owners(table.put("Cho", 51).wait()) == {"Ana": 32, "Ben": 12, "Cho": 51}
    table.trick(31, 11, 52)
    assert owners(table) == {"Ana": 31, "Ben": 11, "Cho": 52}


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("heard", "counted"),
    [("11 12 11 12 11 11 11 11", 11), ("11 12 11 12 12 12 12 12", 12), ("11 12", 12)],
    ids=["a brush", "a swap", "said once"],
)
def test_a_pad_that_repeats_its_card_outlasts_a_brush(seated, restarts, heard, counted):
    table = seated("SS").put("Ana", 11)
    if restarts:
        table = table.restarted()
    sketch = Presence(Lines.gone_after, 0, [uid_of("11")], Lines.repeats_within)
    for uids in [*([uid_of(card)] for card in heard.split()), *[[]] * 20]:
        for event, uid, later in sketch.hear(uids, seconds=0.1):
            table.report(event, table.pads["Ana"], uid=uid, outlasted_by=later)
    assert owners(table.put("Ben", 31)) == {"Ana": counted, "Ben": 31}


def test_a_lifted_card_is_withdrawn_and_no_undo_brings_it_back(seated):
    table = seated().put("Ana", 11).put("Ben", 12).put("Cho", 13).lift("Ana", 11)
    assert (table.wait().laid, table.view["rows"]) == (["Ben", "Cho"], ROWS)
    assert [table.press("undo").laid for _ in range(2)] == [["Ben"], []]
    assert table.press("undo").view["rows"][3] == []


def test_a_card_that_only_brushes_the_last_pad_turns_nothing_up(seated):
    table = seated().put("Ana", 11).put("Ben", 12).touch("Cho", 13).wait()
    assert (table.laid, table.view["rows"]) == (["Ana", "Ben"], ROWS)


def test_two_cards_on_a_pad_are_a_question(seated):
    table = seated().put("Ben", 12).put("Cho", 13).put("Ana", 11, 14).wait()
    assert table.answer == "Ana, two cards lie on your mat. Take one back."
    assert table.laid == ["Ben", "Cho"]
    assert ENGLISH.say(table.scene.pads[0].crowding) == table.answer
    assert not table.timers
    table.lift("Ana", 11).wait()
    assert (owners(table)["Ana"], table.scene.pads[0].crowding) == (14, None)


@pytest.mark.parametrize("heard", [(11, 13), (13, 11), (11,)])
def test_a_card_that_a_neighbours_pad_hears_too_is_asked_about(seated, heard):
    table = seated().put("Ana", 11).put("Ben", 12).put("Cho", *heard).wait()
    assert (
        table.answer
        == "Ana and Cho, your pads hear the same card. Move your cards apart."
    )
    assert table.laid == ["Ben"]
    table.lift("Cho", 11).put("Cho", 13).wait()
    assert owners(table) == {"Ana": 11, "Ben": 12, "Cho": 13}


def test_a_card_counts_again_when_the_pad_that_overheard_it_is_lost(seated):
    table = seated().put("Ana", 11).put("Ben", 12).put("Cho", 13, 11).wait()
    table.unplug("Cho").wait().tap_card(13).wait()
    assert owners(table) == {"Ana": 11, "Ben": 12, "Cho": 13}


def test_a_card_that_moves_to_another_mat_is_that_seats(seated):
    table = seated().put("Ben", 11).put("Ana", 11)
    assert table.laid == ["Ana"]
    assert table.touch("Cho", 11).laid == ["Ana"]


def test_played_cards_on_a_mat_are_ignored_and_are_no_second_card(seated):
    table = seated().trick(11, 12, 13).trick(14, 15, 16)
    assert table.view["scores"]["Ben"] > 0
    assert is_ignored(table, "Ben", 10)
    assert is_ignored(table, "Ana", 30)
    assert table.put("Ana", 10, 11, 31).wait().laid == ["Ana"]


def test_cards_left_on_a_mat_do_not_count_in_the_next_round(seated):
    table = seated().put("Ana", 11).put("Ben", 12).put("Cho", 13).wait()
    table.play("totals=1/2/3 20 40 60 80").wait()
    assert (table.view["round"], table.laid) == (2, [])


def test_the_last_take_of_a_round_is_no_start_card(seated):
    table = seated("SS", words="1 2 3 4")
    for card in range(5, 25, 2):
        table.trick(card, card + 1)
    (taker,) = [play for play in table.view["trick"] if play["taken"]]
    assert table.view["round_over"]
    assert is_ignored(table, taker["player"], taker["taken"][0])
    assert table.put("Ana", 99).view["rows"][0] == [99]


def test_start_cards_count_on_any_reader(seated):
    table = seated(words="").put("Cho", 10).put("Ben", 30).tap_card(50).put("Cho", 70)
    assert (table.wait().view["rows"], table.laid) == (ROWS, [])


@pytest.mark.parametrize("choice", [30, "row2"])
@pytest.mark.parametrize("where", ["own pad", "middle"])
def test_a_row_is_chosen_on_the_choosers_pad_or_in_the_middle(seated, choice, where):
    table = seated().trick(51, 2, 52)
    assert is_ignored(table, "Ana", choice)
    table.put("Ben", choice) if where == "own pad" else table.tap_card(choice)
    assert table.view["rows"][1] == [2]


def test_a_card_laid_during_a_row_choice_waits_for_its_trick(seated):
    table = seated().trick(2, 51, 52).put("Ben", 53).put("Cho", 54).touch("Ana", 55)
    assert table.laid == []
    assert table.put("Ana", "row1").laid == ["Ben", "Cho"]


@pytest.mark.parametrize("kinds", ["L-L", "LSL"])
def test_a_seat_with_no_pad_or_a_lost_one_taps_in_the_middle(seated, kinds):
    table = seated(kinds)
    if kinds == "LSL":
        assert table.unplug("Ben").scene.pads[1].state == "lost"
    assert "Ben, tap your card face down on the table's reader" in table.view["prompt"]
    assert table.tap_card(11).laid == ["Ben"]
    assert table.tap_card(11).refusal == "That card is laid already."
    table.tap_card(12).put("Ana", 31).put("Cho", 51).wait()
    assert owners(table) == {"Ana": 31, "Ben": 12, "Cho": 51}


def test_seats_without_pads_tap_in_seat_order_or_after_their_names(seated):
    table = seated("L---").play("@Cho @dev 14 12 13")
    assert "Whose card" in table.press("15").refusal
    table.play("@Ben 16").put("Ana", 11).wait()
    assert owners(table) == {"Ana": 11, "Ben": 16, "Cho": 13, "Dev": 14}


def test_a_neighbours_pad_serves_after_a_name_card(seated):
    table = seated().put("Ana", 11).unplug("Ben")
    table.store.tags.assign("AA", [Tag(CONTROL_DECK.name, "AA", "@Ben")])
    table.put_tag("Ana", "AA").touch("Ana", 12).put("Cho", 13).wait()
    assert owners(table) == {"Ana": 11, "Ben": 12, "Cho": 13}


def test_a_card_stays_while_its_pad_is_lost_unless_it_is_gone_afterwards(seated):
    table = seated().put("Ana", 11).put("Cho", 13).unplug("Ana").unplug("Cho")
    assert table.laid == ["Ana", "Cho"]
    table.lying[table.pads["Ana"]].clear()
    assert table.plug("Ana").plug("Cho").laid == ["Cho"]


def test_laid_cards_survive_a_restart_and_can_still_be_lifted_or_doubled(seated):
    before = seated().put("Ana", 11).put("Ben", 12)
    table = before.restarted()
    assert table.view == before.view
    assert "two cards" in table.put("Ana", 14).wait().answer
    assert table.lift("Ana", 14).restarted().lift("Ana", 11).laid == ["Ben"]


def test_a_restart_just_before_the_reveal_turns_the_cards_up(seated):
    table = seated().put("Ana", 11).put("Ben", 12).put("Cho", 13).restarted().wait()
    assert table.view["rows"][0] == [10, 11, 12, 13]


def test_one_undo_takes_back_the_reveal_with_the_last_card(seated):
    table = seated().trick(11, 12, 13).press("undo")
    assert table.answer == "Undone: a face-down card."
    assert (table.wait().laid, table.view["rows"]) == (["Ana", "Ben"], ROWS)
    table.put("Ana", 14).put("Cho", 13).wait()
    assert owners(table) == {"Ana": 14, "Ben": 12, "Cho": 13}
    assert table.play("undo redo").view["rows"][0] == [10, 12, 13, 14]


def test_a_card_that_is_not_in_the_game_is_refused_unnamed(seated):
    table = seated(words="1 2 3 4", variant="tactics").put("Ben", 99)
    assert table.refusal == "Ben, that card cannot be played now. Lay another."


def test_one_card_typed_for_two_seats_is_found_at_the_reveal(seated):
    table = seated("--S").play("11 11").put("Cho", 12)
    assert (table.laid, table.view["rows"]) == (["Cho"], ROWS)
    assert "Ana and Ben" in table.view["happened"][0]


def test_the_export_is_an_ordinary_record_without_what_is_laid(seated):
    table = seated().put("Cho", 13).put("Ben", 12).put("Ana", 11).wait()
    record = write_record(table.put("Ana", 99).timeline)
    assert record.endswith("10 30 50 70\n11 12 13\n")
    replayed = view_json(replay_record(record.splitlines()).view())
    assert replayed["rows"] == table.view["rows"]


def test_an_earlier_trick_is_mended_under_laid_cards(seated):
    table = seated().trick(11, 12, 13).put("Ana", 31).touch("Ben", "mend")
    table.choose("Choose the wrong tap", "Trick 1: the 12", "Change it")
    assert "stays secret" in table.put("Cho", 51).refusal
    table.put("Ben", 14).choose("Yes", "Done")
    assert (table.view["rows"][0], table.laid) == ([10, 11, 13, 14], ["Ana", "Cho"])


def test_in_turn_only_the_awaited_pad_counts(seated):
    table = seated(turns="in-turn")
    assert is_ignored(table, "Ben", 12)
    table.put("Ana", 11).tap_card(12).put("Cho", 13)
    assert owners(table) == {"Ana": 11, "Ben": 12, "Cho": 13}


def test_inchiki_takes_cards_from_the_player_and_the_call_from_the_judge(seated):
    table = seated(game="inchiki", words="").put("Cho", "i1")
    assert is_ignored(table, "Ben", 1)
    assert is_ignored(table, "Cho", "ant")
    assert table.put("Ana", 1).tap_card(2).view["face_down"] == 2
    assert is_ignored(table, "Ben", 3)
    assert is_ignored(table, "Ana", "honest")
    assert is_ignored(table, "Cho", "cheat")
    assert table.put("Ben", "cheat").view["verdicts"] == ["caught"]


def test_the_pad_of_an_empty_seat_lays_nothing(store):
    table = PadTable(store, "SSS").with_decks()
    assert is_ignored(table.start("6nimmt", NAMES[:2], "10 30 50 70"), "Cho", 11)


def test_pads_are_bound_on_screen_and_remembered(seated, home):
    table = seated()
    table.play("menu").choose("Home", "Readers", "Make every pad")
    assert table.scene.pads == ()
    table.choose("Give each seat")
    assert table.menu.big == "Ana, lay any card on your mat"
    table.put("Cho", 44)
    assert table.put("Cho", 45).refusal == "That is the mat of Ana. Ben, use your own."
    table.choose("Ben has no pad")
    table.report(ReaderEventKind.ARRIVED, table.pads["Ben"], uid="DEADBEEF")
    assert "44" not in " ".join(
        ENGLISH.say(each.answer.text) for each in table.scenes[1:] if each.answer
    )
    settings = read_settings(home)
    assert settings.pads == (table.pads["Cho"], "", table.pads["Ben"])
    assert settings.readers == (MIDDLE, table.pads["Ana"])
    assert (table.menu, table.laid) == (None, [])
    assert table.put_tag("Ben", uid_of("11")).laid == ["Cho"]


def test_gathering_the_cards_does_not_answer_a_redeal(seated):
    table = seated().trick(11, 12, 13).put("Ana", 31).play("redeal").lift("Ana", 31)
    assert table.press("32").refusal
    assert (table.play("confirm").view["rows"][0], table.laid) == ([], [])


def test_again_takes_back_the_laid_cards_alone(seated):
    table = seated().trick(11, 12, 13).put("Ben", 31).play("again")
    assert (table.laid, table.view["rows"][0]) == ([], [10, 11, 12, 13])


def test_in_a_count_of_the_piles_a_card_joins_its_pads_pile(seated):
    table = seated(words="", scoring="piles")
    assert is_ignored(table, "Ana", 10)
    table.play("pass").touch("Cho", 55).touch("Ana", 10).touch("Cho", 1).play("confirm")
    assert table.view["scores"] == {"Ana": 3, "Ben": 0, "Cho": 8}


def test_the_table_is_told_when_a_change_of_seats_moves_someone(seated):
    table = seated(words="").play("join=Dev leave=Dev")
    assert not any(scene.answer and scene.answer.text for scene in table.scenes)
    assert "A pad belongs to its seat" in table.play("leave=Ben").answer


def test_a_phone_on_a_mat_is_named_with_the_mat_and_lays_nothing(seated):
    table = seated().report(ReaderEventKind.NO_STICKER, "lines:Ben")
    assert table.refusal.startswith("The pad of Ben: That is a phone")
    assert table.laid == []


def test_alike_usb_adapters_are_added_at_once_and_bound_before_any_game(
    table, home, tmp_path, monkeypatch
):
    monkeypatch.setattr("companion.menus.settings.readers.SERIAL_PORTS", tmp_path)
    for link, device in {"by-id/same": 1, "by-path/a": 1, "by-path/b": 2}.items():
        (tmp_path / link).parent.mkdir(exist_ok=True)
        (tmp_path / link).symlink_to(tmp_path / f"ttyUSB{device}")
    first, second = (f"lines:{tmp_path}/by-path/{socket}" for socket in "ba")
    table.store.tags.assign("AA", [Tag(CONTROL_DECK.name, "AA", "@Ben")])
    table.router.show()
    table.choose("Set up a reader", "Use all 2 USB ports as lines", "Give each seat")
    assert table.menu.big == "Seat 1, lay any card on your mat"
    for reader in (first, second):
        table.router.hear(ReaderEvent(ReaderEventKind.ARRIVED, reader, 0, "AA"))
    assert read_settings(home).pads == (first, second)
    table.choose("Add a reader")
    assert not any(item.startswith("Use lines") for item in table.menu.items)
