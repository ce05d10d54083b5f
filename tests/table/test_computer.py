"""A computer's seat at the table: its deal, its moves, and the slips around them."""

from random import Random

import pytest

from companion.engine.errors import Refused
from companion.engine.inputs import Origin, Source
from companion.engine.levels import Level
from companion.formats.record import replay_record, write_record
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.scene.as_json import scene_json, view_json
from companion.state.commands import Start
from companion.table.router import InputRouter
from tests.support.dealer import Dealer
from tests.support.pads import PadTable
from tests.support.script import next_word
from tests.support.speech import speech_for

HAND = "11 12 13 14 15 16 17 18 19 21"
START = "10 40 60 80"


def seat(table, game, players, words="", level=Level.NORMAL, **options):
    """Those whose names begin with R are computers."""
    names = players.split()
    computers = {name: level for name in names if name.startswith("R")}
    table.session.carry_out(Start(make_setup(game, names, options, computers, seed=1)))
    table.router.show()
    return table.play(words)


def nimmt(table, words=f"{HAND} {START}", **options):
    return seat(table, "6nimmt", "Ana Robo Ben", words, **options)


def inchiki(table, words, players="Robo Ana Ben", **options):
    return seat(table, "inchiki", players, words, **options)


def play_on(table, dealer, until=lambda view: view["finished"]):
    while not until(table.view):
        before = len(table.scenes)
        table.tap(dealer.next_tag(table.view).uid)
        for scene in table.scenes[before:]:
            assert scene.refusal is None, table.answer
            dealer.see(scene_json(scene))


def resumed(table):
    return view_json(table.store.journal.load().timeline.view())


@pytest.mark.parametrize(
    ("game", "players", "level", "options"),
    [
        ("6nimmt", "Robo Ana Ben", "normal", "careful=yes rounds=2"),
        ("6nimmt", "Ana Robo", "strong", "variant=tactics+professional rounds=1"),
        ("6nimmt", "Ana Robo Rex", "easy", "turns=in-turn rounds=1"),
        ("inchiki", "Ana Robo Rex", "strong", "careful=yes rounds=2"),
        ("inchiki", "Robo Ana Ben", "easy", "rounds=2"),
    ],
)
def test_a_whole_game_plays_the_cards_on_the_named_places_and_replays(
    table, game, players, level, options
):
    chosen = dict(option.split("=") for option in options.split())
    seat(table, game, players, level=Level(level), **chosen)
    table.with_decks()
    dealer = Dealer(game, highest=24 if "tactics" in options else 104)

    play_on(table, dealer)

    assert dealer.cards_checked >= 4
    assert resumed(table) == table.view
    exported = replay_record(write_record(table.timeline).splitlines())
    assert view_json(exported.view()) | {"happened": []} == table.view | {
        "happened": []
    }
    assert table.store.journal.summaries()[0].computers == table.view["computers"]


def test_its_hand_comes_first_and_people_tap_past_it(table):
    nimmt(table, "11 12")
    assert table.view["dealing"] == {"player": "Robo", "place": 3}
    assert "lay it on place 3" in table.view["prompt"]

    table.play(f"{HAND[6:]} {START}")
    [place] = table.view["chosen"]["Robo"]
    assert table.view["dealing"] is None
    assert f"Robo's place {place} forward" in table.view["prompt"]
    assert table.view["awaited"] == "Ana"

    assert table.play("41").view["awaited"] == "Ben"
    trick = {play["player"]: play["card"] for play in table.play("61").view["trick"]}
    assert trick == {"Ana": 41, "Ben": 61, "Robo": int(HAND.split()[place - 1])}


def test_in_any_order_its_card_still_has_its_name(table):
    nimmt(table, order="any").play("41 61")

    assert [play["player"] for play in table.view["trick"]] == [None, None, "Robo"]


def test_undo_takes_its_moves_back_with_the_input_before_and_it_repeats_them(table):
    nimmt(table, level=Level.EASY).play("41")
    before = table.view
    after = table.play("61").view

    assert table.play("undo").view == before
    assert table.play("redo").view == after
    assert table.play("undo 61").view == after
    assert table.play("undo undo undo").view["chosen"] == {}
    assert table.play("undo undo undo undo").view["dealing"]["place"] == 10
    assert table.answer == "Undone: a face-down card."


def test_again_and_redeal_work_in_its_deal_and_in_its_turn(table):
    nimmt(table, "11 12 13")
    assert table.play("again").view["dealing"]["place"] == 1
    assert table.play("undo").view["dealing"]["place"] == 4
    assert table.play("redeal confirm").view["dealing"]["place"] == 1

    first = table.play(f"{HAND} {START}").view
    assert table.play("41 again").view["chosen"] == first["chosen"]
    again = table.play("41 61 again").view
    assert (again["chosen"], again["rows"]) == (first["chosen"], first["rows"])
    assert "goes back to place" in again["prompt"]

    assert table.play("redeal confirm").view["dealing"]["place"] == 1
    assert resumed(table) == table.view
    assert table.play("undo").view["chosen"] == first["chosen"]


def test_a_card_that_is_counted_in_its_hand_leads_to_tapping_that_hand_again(table):
    nimmt(table).play("41 61")
    played = str(table.view["trick"][-1]["card"])
    misread, *others = (card for card in HAND.split() if card != played)

    assert "the deal was misread" in table.press(misread).refusal
    assert table.play("confirm").view["dealing"] == {"player": "Robo", "place": 1}
    assert "cannot be in Robo's hand" in table.press("41").refusal
    assert "counted in Robo's hand" in table.play("99").press("99").refusal
    table.play(" ".join(others))

    assert table.view["dealing"] is None
    assert table.play(misread).view["trick"][0]["card"] == int(misread)


def test_the_wrong_place_turned_over_is_mended_as_any_wrong_card(table):
    nimmt(table).play("41 61 42 62")
    first = str(table.timeline.match.round.tricks[0][-1].card)

    table.play(f"mend {first} 21").choose("Yes, mend it")

    assert 21 in table.view["rows"][0]
    assert int(first) not in table.view["rows"][0]
    assert f"goes back to place {HAND.split().index(first) + 1}" in table.view["prompt"]


def test_a_persons_missed_card_is_put_in_and_its_cards_stay_in_their_tricks(table):
    nimmt(table).play("41 42 62")  # Ben's 61 was not read
    its_cards = [table.timeline.match.round.tricks[0][-1].card]
    its_cards.append(int(HAND.split()[table.view["chosen"]["Robo"][0] - 1]))

    table.play("mend 61 @Ben")
    if not table.menu.items[0].startswith("Yes"):
        table.choose("Trick 1")
    table.choose("Yes, mend it")

    tricks = [
        [play.card for play in trick] for trick in table.timeline.match.round.tricks
    ]
    assert tricks == [[41, 61, its_cards[0]], [42, 62, its_cards[1]]]


def test_at_a_careful_table_no_card_waits_in_sight_before_its_hand_is_dealt(table):
    nimmt(table, careful="yes").play("totals=1/2/3")

    assert table.press("77").refusal
    assert "77" not in str(table.json | {"id": ""})  # which is random
    assert table.play("confirm").view["dealing"] == {"player": "Robo", "place": 1}


def test_a_card_that_comes_while_it_thinks_waits_and_then_counts(table):
    table.router = InputRouter(
        table.session, table.scenes.append, table.later, pause=lambda _scene: 3600
    )
    nimmt(table)
    assert table.view["chosen"] == {}

    shown = len(table.scenes)
    table.press("41")
    assert table.scenes[shown].view.waiting == ("41",)
    table.router.follow_computers(wait=True)

    assert table.view["chosen"]
    assert [play["card"] for play in table.view["trick"]] == [41]


def test_it_remarks_on_a_heavy_take(table):
    hand = "91 92 93 94 95 96 97 98 100 101"
    seat(table, "6nimmt", "Ana Ben Cho Dev Robo", f"{hand} 1 2 3 55", turns="in-turn")

    table.play("60 66 70 77")

    assert table.view["scores"]["Robo"] == 23
    assert table.view["happened"][-1].startswith('Robo: "')


def test_in_inchiki_it_plays_draws_and_takes_its_cards_back(table):
    inchiki(table, "2 1 2 3", level=Level.EASY, careful="yes").play("i2")
    places = table.view["chosen"]["Robo"]
    assert {1, 3} <= set(places)
    assert "without help" in table.press("1").refusal

    table.play("honest")
    assert table.view["chosen"] == {}
    table.play("i1 pass i1 1")
    assert "without help" in table.press("cheat").refusal
    assert table.view["face_down"] == 1
    assert table.play("confirm").view["reveal"]["judge"] == "Robo"

    assert table.play("undo").view["face_down"] == 1


def test_in_inchiki_again_takes_back_what_it_drew(table):
    inchiki(table, "2 2 2 2 hands=1/4/4 i1")
    assert table.view["dealing"] == {"player": "Robo", "place": 2}

    table.play("3 again")

    assert "card on Robo's place 2 back on the pile" in table.view["prompt"]
    assert table.play("i2").view["reveal"]["verdict"] == "win"


def test_a_computer_joins_between_rounds_and_the_last_person_cannot_leave(table):
    seat(table, "6nimmt", "Ana Ben", "totals=1/2 join1-strong=Robo join-easy=Rex")

    assert table.view["computers"] == {"Robo": "strong", "Rex": "easy"}
    assert table.view["dealing"] == {"player": "Robo", "place": 1}
    assert "must be a person's" in table.play("leave=Ben").press("leave=Ana").refusal
    assert table.play("leave=Robo").view["dealing"]["player"] == "Rex"
    exported = replay_record(write_record(table.timeline).splitlines())
    assert view_json(exported.view())["computers"] == table.view["computers"]


@pytest.mark.parametrize(
    ("computers", "options", "why"),
    [
        ("Ana Ben", {}, "must be a person's"),
        ("Cho", {}, "not among the players"),
        ("Ben", {"scoring": "piles"}, "must see every card"),
        ("Ben", {"scoring": "totals"}, "must see every card"),
    ],
)
def test_a_table_that_no_computer_can_sit_at_is_refused(computers, options, why):
    levels = dict.fromkeys(computers.split(), Level.EASY)
    with pytest.raises(Refused, match=why):
        make_setup("6nimmt", ["Ana", "Ben"], options, levels)


def test_an_odd_name_survives_the_records_heading(table):
    seat(table, "6nimmt", 'Ana R=2,"x"#')

    exported = replay_record(write_record(table.timeline).splitlines())

    assert exported.match.computers == table.timeline.match.computers


def test_on_pads_it_is_dealt_in_the_middle_and_its_card_is_turned_up_with_all(store):
    table = PadTable(store, "LLS").with_decks()
    nimmt(table, "")
    assert table.touch("Ana", 50).view["dealing"]["place"] == 1
    assert table.touch("Ben", 11).view["dealing"]["place"] == 2  # Robo's pad
    table.tap_card(*HAND.split()[1:], *START.split())

    assert "misread" in table.put("Ana", 12).refusal
    table.lift("Ana", 12).put("Ana", 41).put("Cho", 61).wait()

    assert [play["player"] for play in table.view["trick"]] == ["Ana", "Ben", "Robo"]
    assert table.view["chosen"]


def test_too_few_players_are_offered_a_computer_which_comes_back_next_time(table):
    table.with_decks().press("newgame").choose("Inchiki", "Seat a guest", "Start")
    assert "A computer can take a seat" in table.menu.lines[0]
    table.choose("Robo (strong)", "Seat a computer", "Another name").type("Hal")
    table.choose("Hal (easy)")
    assert "3. Hal (easy)" in table.menu.lines[1]

    table.choose("Start")
    assert table.view["computers"] == {"Robo": "strong", "Hal": "easy"}

    table.play("totals=0/0/0 menu").choose("Someone joins", "A computer joins")
    table.choose("Beep (normal)", "After Robo")
    assert table.view["seated"] == ["Player 1", "Robo", "Beep", "Hal"]

    computers = table.play("finish confirm").view["computers"]
    assert table.play("rematch").view["computers"] == computers
    table.play("finish confirm newgame").choose("6 nimmt!", "Start")
    assert table.view["computers"] == computers


def test_the_voice_names_each_place_once_and_tells_no_trick_twice(table):
    def said():
        pairs = zip(table.scenes[shown:], table.scenes[shown - 1 :], strict=False)
        return [speech_for(*pair) for pair in pairs]

    shown = len(nimmt(table, "11").scenes)
    table.play("12")
    assert said() == ["For Robo: place 3."]

    shown = len(table.play(f"{HAND[6:]} {START} 41").scenes)
    table.play("1 row4")
    [place] = table.view["chosen"]["Robo"]
    assert said()[-1] == f"Robo plays place {place}."
    assert " ".join(said()).count("Ben takes") + said().count("Row 4.") == 1


ODD_WORDS = (
    *("undo", "undo", "redo", "again", "redeal", "confirm", "confirm", "mend", "menu"),
    *("row1", "row2", "row3", "row4", "pass", "cheat", "honest", "win", "piles"),
    *("@Ana", "@Robo", "leave=Rex", "leave=Ben", "join-easy=Rex", "hands=2/3/1/5"),
    *("totals=0/0/0/0", "finish"),
)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("6nimmt", {"careful": "yes", "order": "any", "variant": "tactics"}),
        ("6nimmt", {"turns": "in-turn"}),
        ("inchiki", {"careful": "yes"}),
    ],
)
def test_after_any_presses_no_computer_is_stuck_and_resume_agrees(table, game, options):
    luck = Random(0)
    seat(table, game, "Ana Robo Ben Rex", level=Level.EASY, **options)
    for _ in range(150):
        view = table.scene.view
        if view.finished:
            table.play("menu" if table.menu else "").play("undo")
        elif table.menu or luck.random() < 0.15:
            table.press(luck.choice([*ODD_WORDS, next_word(view, luck)]))
        else:
            table.press(next_word(view, luck))
        assert table.menu or table.view["thinking"] is None

    assert resumed(table) == table.view
    replay_record(write_record(table.timeline).splitlines())


@pytest.mark.parametrize(
    ("scoring", "is_offered"), [("tricks", True), ("piles", False)]
)
def test_a_computer_is_offered_wherever_the_rules_admit_one(table, scoring, is_offered):
    table.with_decks().start("6nimmt", scoring=scoring)
    table.play("finish confirm").press("newgame").choose("6 nimmt!")
    assert ("Seat a computer" in table.menu.items) == is_offered


def test_no_card_of_its_next_hand_waits_in_sight_for_the_last_row_choice(table):
    start = "101 102 103 104"
    seat(table, "6nimmt", "Ana Robo", f"{HAND} {start}", careful="yes")
    for card in range(10, 1, -1):
        table.play(f"{card} row1")
    assert table.play("1").view["choosing"]

    assert table.press("77").refusal
    assert "waiting" not in table.json
    pointed_at = table.view["rows"][1][0]
    assert table.play(f"{pointed_at} confirm").view["round_over"]


@pytest.mark.parametrize("order", ["seats", "any"])
def test_a_record_may_name_its_card_before_the_peoples(order):
    headings = ["game: 6nimmt", "players: Ana, Robo, Ben", "computers: Robo"]
    record = [*headings, f"options: order={order}", START, "@Robo 11 41 61"]

    trick = view_json(replay_record(record).view())["trick"]

    people = ["Ana", "Ben"] if order == "seats" else [None, None]
    assert [play["player"] for play in trick] == ["Robo", *people]


def test_it_moves_before_a_scripts_word_even_if_a_tap_made_it_due(table):
    table.router = InputRouter(
        table.session, table.scenes.append, table.later, pause=lambda _scene: 3600
    )
    shown = len(nimmt(table).scenes)

    table.router.type("41", Origin(Source.KEYBOARD), as_script=True)

    kinds = [scene_json(scene)["events"][0]["kind"] for scene in table.scenes[shown:]]
    assert kinds == ["places_chosen", "card_played"]


def test_a_fault_in_its_mind_is_told_once_and_the_table_goes_on(
    table, monkeypatch, output_faults
):
    monkeypatch.setattr("companion.games.nimmt.computer.levels.choose", None)
    nimmt(table).type("41")

    [fault] = output_faults
    assert ENGLISH.say(fault.words).startswith("Robo could not work out a move.")
    output_faults.clear()
    table.play("undo leave=Robo 41 61")
    assert [play["card"] for play in table.view["trick"]] == [41, 61]
