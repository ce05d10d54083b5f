import pytest

from companion.engine.errors import BadInput
from companion.games.nimmt.board import bull_heads
from companion.games.nimmt.facts import Price
from tests.support import records

START = "10 30 50 70 "


def view(words, players="Ana, Ben", options=""):
    return records.view("6nimmt", words, players, options)


def test_bull_heads():
    assert [bull_heads(card) for card in (55, 11, 99, 10, 100, 5, 95, 1, 104)] == [
        7,
        5,
        5,
        3,
        3,
        2,
        2,
        1,
        1,
    ]
    assert sum(map(bull_heads, range(1, 105))) == 171


def test_a_trick_is_placed_lowest_first_once_it_is_whole():
    assert view(START + "35")["rows"] == [[10], [30], [50], [70]]
    assert view(START + "35 31")["rows"] == [[10], [30, 31, 35], [50], [70]]


def test_a_sixth_card_takes_the_five():
    shown = view(START + "11 12 13 14 16 15")
    assert shown["rows"][0] == [15, 16]
    assert shown["scores"] == {"Ana": 0, "Ben": 3 + 5 + 1 + 1 + 1}


@pytest.mark.parametrize("choice", ["row3", "50"])
def test_a_low_card_waits_for_its_player_to_choose(choice):
    waiting = view(START + "72 2")
    assert (waiting["awaited"], waiting["rows"][3]) == ("Ben", [70])
    shown = view(f"{START} 72 2 {choice}")
    assert (shown["rows"], shown["scores"]) == (
        [[10], [30], [2], [70, 72]],
        {"Ana": 0, "Ben": 3},
    )


def test_a_name_gives_the_next_card_away_and_the_rest_fill_the_lowest_seats():
    trick = view(START + "@cho 11 12 13", "Ana, Ben, Cho")["trick"]
    assert [(play["player"], play["card"]) for play in trick] == [
        ("Cho", 11),
        ("Ana", 12),
        ("Ben", 13),
    ]


def test_in_turn_places_at_once_and_moves_the_first_player_on():
    assert view(START + "35 31", options="turns=in-turn")["rows"] == [
        [10, 31],
        [30, 35],
        [50],
        [70],
    ]
    assert view("totals=1/2 " + START, options="turns=in-turn")["awaited"] == "Ben"


@pytest.mark.parametrize(
    ("totals", "options", "winners"),
    [
        ("66/3", "", []),
        ("67/3", "", ["Ben"]),
        ("66/3", "limit=65", ["Ben"]),
        ("70/70", "", ["Ana", "Ben"]),
        ("90/3", "rounds=2", []),
        ("1/3", "rounds=1", ["Ana"]),
    ],
)
def test_the_end(totals, options, winners):
    shown = view(f"totals={totals}", options=options)
    assert (shown["finished"], shown["winners"]) == (bool(winners), winners)


@pytest.mark.parametrize(
    ("words", "options", "reason"),
    [
        (START + "30", "", "already been played"),
        (START + "11 11", "", "already been played"),
        (START + "2 31 row1 10", "", "already been played"),
        (START + "105", "", "not a card of 6 nimmt!"),
        (START + "ant", "", "not a card of 6 nimmt!"),
        (START + "row1", "", "Nobody has to choose"),
        (START + "2 31 99", "", "The 2 is waiting"),
        (START + "@Ben", "turns=in-turn", "not Ben's turn"),
        (START + "11 @Ana", "", "Ana already has a card"),
        (START + "@Zed", "", "Nobody of that name"),
        ("@Ana", "", "start cards belong to nobody"),
        ("24 25", "variant=tactics", "Only 1 to 24"),
        ("undo", "", "nothing to undo"),
        ("totals=70/1 5", "", "game is over"),
        ("totals=170/2", "", "only 171"),
        ("10 join=Cho", "", "join between rounds"),
        ("leave=Ben", "", "2 to 10 players"),
    ],
)
def test_refusals(words, options, reason):
    with pytest.raises(BadInput, match=f"line 4: .*{reason}"):
        view(words, options=options)


@pytest.mark.parametrize(
    ("words", "rows", "taken"),
    [
        ("28 2", [[2, 10], [28, 30], [50], [70]], 0),
        ("20 90 row2", [[10], [20, 30], [50], [70, 90]], 0),
        ("20 90 row1", [[10, 20], [30], [50], [70, 90]], 0),
        ("11 12 13 14 9 90", [[9], [30], [50], [70, 90]], 11),
    ],
)
def test_professional_uses_the_nearest_end(words, rows, taken):
    shown = view(START + words, options="variant=professional")
    assert (shown["rows"], shown["scores"]["Ana"]) == (rows, taken)


def test_professional_offers_only_the_tied_rows():
    assert view(START + "20 90", options="variant=professional")["choosing"] == [1, 2]


def test_of_two_tied_rows_only_a_full_one_has_a_price():
    tied = records.timeline(
        "6nimmt", START + "11 12 13 14 22", options="variant=professional turns=in-turn"
    )
    assert [choice.note for choice in tied.match.prompt().choices] == [
        Price(11),
        Price(0),
    ]


def test_in_any_order_nobody_owns_two_cards_of_a_trick():
    with pytest.raises(BadInput, match=r"Ana .*already"):
        view(START + "@Ana 31 2 row1 @Ana", options="order=any")


def test_in_professional_a_card_that_fits_at_no_end_takes_a_chosen_row():
    words, options = (
        "40 41 42 43 10 90 20 30 35 37",
        "variant=professional turns=in-turn",
    )
    assert view(words, options=options)["choosing"] == [1, 2, 3, 4]
    shown = view(words + " row2", options=options)
    assert (shown["rows"], shown["scores"]["Ben"]) == (
        [[10, 40], [37], [30, 42], [35, 43, 90]],
        4,
    )


def test_any_order_asks_for_the_owner_only_of_a_card_that_takes():
    assert view(START + "31 11", options="order=any")["awaited"] is None
    assert "Whose" in view(START + "31 2 row1", options="order=any")["prompt"]
    assert view(START + "31 2 row1 @Ana", options="order=any")["scores"] == {
        "Ana": 3,
        "Ben": 0,
    }


def test_players_join_and_leave_between_rounds():
    shown = view(
        "totals=5/9/1 leave=Cho join2=Dev totals=1/3/2", "Ana, Ben, Cho", "rounds=2"
    )
    assert shown["seated"] == ["Ana", "Dev", "Ben"]
    assert (shown["scores"], shown["winners"]) == (
        {"Ana": 6, "Dev": 3, "Ben": 11, "Cho": 1},
        ["Dev"],
    )


def test_the_recap():
    tricks = "11 12 13 14 16 15 " + " ".join(map(str, range(71, 85)))
    recap = view(f"totals=9/0 {START} {tricks}", options="rounds=2")["recap"]
    assert recap["chart"] == {"Ana": [9, 9 + 7], "Ben": [0, 11 + 10]}
    assert [item["text"] for item in recap["highlights"]] == [
        "Ben led after round 1, then Ana after round 2.",
        "Ben took 11 bull heads with the 15 in round 2.",
        "0 bull heads: Ben in round 1.",
    ]


def test_tactics_says_which_cards_to_deal():
    assert view("", options="variant=tactics")["prompt"].startswith(
        "Use only cards 1 to 24."
    )


@pytest.mark.parametrize(
    ("ending", "cleanest"),
    [
        ("finish confirm", "4 bull heads: Ben in round 1."),
        ("totals=2/7 finish confirm", "2 bull heads: Ana in round 2."),
    ],
)
def test_a_round_that_bedtime_cut_short_is_not_the_cleanest(ending, cleanest):
    recap = view(f"totals=9/4 {START} 11 31 {ending}")["recap"]
    assert recap["highlights"][-1]["text"] == cleanest


def test_a_round_scored_by_its_piles_can_be_the_cleanest():
    words = f"totals=9/4 {START} 11 31 piles @Ana 1 @Ben 55 confirm finish confirm"
    cleanest = view(words)["recap"]["highlights"][-1]
    assert cleanest["text"] == "1 bull head: Ana in round 2."
