"""A computer learns nobody's secret, and nobody learns its hand."""

import pytest

from companion.engine.computer_hands import ComputerMove
from companion.engine.levels import Level
from companion.games.nimmt.computer import look_ahead
from companion.games.setup import make_setup
from companion.state.commands import Start
from companion.table.router import InputRouter
from tests.support.pads import PadTable
from tests.table.test_secrecy import both_tables, everything_emitted

START = "10 40 60 80"
HANDS = (
    "3 17 25 33 41 55 62 78 81 99",
    "5 9 23 38 47 51 69 74 90 104",
    "2 11 28 36 44 58 66 71 87 101",
)


def start(table, game, players, level=Level.STRONG, **options):
    names = players.split()
    computers = {name: level for name in names if name.startswith("R")}
    table.session.carry_out(Start(make_setup(game, names, options, computers, seed=5)))
    table.router.show()
    return table


@pytest.mark.parametrize("turns", ["together", "in-turn"])
def test_its_choice_is_the_same_whatever_another_computer_holds(table, turns):
    def first_event(others_hand):
        start(table, "6nimmt", "Robo Ana Rex", turns=turns)
        shown = len(table.play(f"{HANDS[0]} {others_hand} 10 40 60").scenes)
        return table.play("80").scenes[shown + 1].events[0]

    assert first_event(HANDS[1]) == first_event(HANDS[2])
    assert first_event(HANDS[1]).player == "Robo"


def test_its_choice_is_the_same_whatever_a_person_has_laid_or_tapped_early(store):
    table = PadTable(store, "SS").with_decks()
    table.router = InputRouter(
        table.session, table.scenes.append, table.later, pause=lambda _scene: 3600
    )

    def choice(card):
        start(table, "6nimmt", "Ana Ben Robo").play(f"{HANDS[0]} {START}")
        assert table.put("Ana", card).laid == ["Ana"]
        assert table.view["chosen"] == {}
        table.router.follow_computers(wait=True)
        return table.view["chosen"]

    assert choice(42) == choice(61) == choice(1) != {}


def test_its_position_holds_no_card_of_the_trick_that_it_has_yet_to_play_in(table):
    """After its hand was tapped again, it chooses with Ana's card already shown."""

    def choice(card):
        start(table, "6nimmt", "Ana Ben Robo", Level.STRONG)
        table.play(f"{HANDS[0]} {START} {card} mend").choose("Tap Robo's hand again")
        return table.play(HANDS[0]).view["chosen"]

    assert len({str(choice(card)) for card in (42, 56, 61, 1, 82)}) == 1


def test_its_call_is_the_same_whatever_lies_face_down(table):
    def calls(cards):
        start(table, "inchiki", "Ana Robo Rex").play("1 2 3 ant")
        table.play(f"{cards} i2 {cards[:3]} confirm")
        return table.view["reveal"]["call"]

    assert len({calls(cards) for cards in ("2 2 2 2", "2 1 1 1", "1 3 ant 2")}) == 1


STEPS = {
    "6nimmt": (
        "Ana Robo Ben",
        [
            *zip(HANDS[0].split()[:4], HANDS[1].split(), strict=False),
            *("undo", "redo", "mend", "back", "help", "back", "again", "undo"),
            *zip(HANDS[0].split()[4:], HANDS[1].split()[4:], strict=True),
            *START.split(),
            *("42", "mend", "mend", "menu", "redeal", "undo", "finish", "confirm"),
        ],
    ),
    "inchiki": (
        "Robo Ana Ben",
        [
            *[("1", "ant"), ("2", "2"), "undo", "redo", ("3", "1"), ("ant", "3")],
            *("i2", "mend", "mend", "menu", ("1", "2"), "again", "finish", "confirm"),
        ],
    ),
}


@pytest.mark.parametrize(("game", "code"), [("6nimmt", "de"), ("inchiki", "ja")])
def test_two_hands_give_the_same_outputs_but_for_the_places_named(
    game, code, monkeypatch
):
    """So that all else can be compared, both minds are made to name place 2."""
    monkeypatch.setattr("companion.table.thinking.question_for", second_place)
    players, steps = STEPS[game]
    with both_tables(code) as sides:
        for table, _web, _tapped in sides:
            start(table, game, players, careful="yes")
        for step in steps:
            emitted = []
            for side, (table, web, _tapped) in enumerate(sides):
                typed = step[side] if isinstance(step, tuple) else ""
                # As if it were still being typed, and then after Enter.
                typing = everything_emitted(table, web, typed)["typing"] if typed else 0
                shown = len(table.scenes)
                table.type(typed or step)
                count = len(table.scenes) - shown
                emitted.append((typing, count, everything_emitted(table, web, "")))
            assert emitted[0][:2] == emitted[1][:2], step
            assert emitted[0][2] == emitted[1][2], step
        assert sides[0][0].view["finished"]


def second_place(table, player):

    card = table.hands.of(table.match, player).held[1].card.action
    return lambda: ComputerMove(player, (card,))


def test_it_works_as_hard_and_pauses_as_long_with_any_hand(table, monkeypatch):
    tried, pauses = [], []
    try_choices = look_ahead.try_choices

    def counting(*arguments):
        taken = try_choices(*arguments)
        tried[-1].append(taken.shape)
        return taken

    monkeypatch.setattr(look_ahead, "try_choices", counting)
    for hand in (HANDS[0], "91 92 93 94 95 96 97 98 99 100"):
        tried.append([])
        pauses.append([])
        table.router = InputRouter(
            table.session,
            table.scenes.append,
            lambda seconds, _job: seconds and pauses[-1].append(seconds),
            pause=lambda _scene: 3600,
        )
        start(table, "6nimmt", "Ana Robo").play(f"{hand} {START}")
        assert table.view["thinking"] == "Robo"
        table.router.follow_computers(wait=True)

    assert tried[0] == tried[1] != []
    assert pauses[0] == pauses[1] != []
