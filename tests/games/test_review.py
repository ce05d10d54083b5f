"""The review of both games, from records to figures and sentences."""

import json
from dataclasses import replace
from functools import cache

import pytest

from companion.engine.review import Account
from companion.engine.review_texts import account_in_words
from companion.games.nimmt.review.accounts import account_of
from companion.games.nimmt.review.judging import JudgedPlay
from companion.games.nimmt.review.trend import trend
from companion.games.reviews import closed_rounds, reviewer_of
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from tests.support.records import timeline
from tests.support.script import script

START = "10 30 50 70"
#: Ana's card, then Ben's. Her 15 is a sixth card, although her 51 was safe.
TRICKS = "11 12  13 14  15 31  51 32  52 33  71 34  72 53  90 54  91 73  92 100"


def reviewed(line, *others):
    reviewer = reviewer_of(line.match.setup.game.name)
    this, *rest = (
        [reviewer.study(closed) for closed in closed_rounds(each.match)]
        for each in (line, *others)
    )
    return reviewer.review(this, rest)


def figures(line):
    return json.loads(json.dumps(reviewed(line).figures, default=ENGLISH.say))


def nimmt(words, options="", players="Ana, Ben"):
    return timeline("6nimmt", words, players, options)


@cache
def a_round(seed=1, **options):
    setup = make_setup("6nimmt", ["Ana", "Ben", "Cho"], {"rounds": "1", **options})
    return " ".join(script(setup, seed)[0])


def judgements(words, options=""):
    plays = figures(nimmt(words, options))["plays"]
    return {p["card"]: (p["trick"], p["best"], p["loss"], p["mistake"]) for p in plays}


@pytest.mark.parametrize("options", ["", "turns=in-turn"])
def test_what_the_others_played_later_changes_no_judgement(options):
    before = judgements(f"{START} {TRICKS}", options)
    # From the third trick on, Ben holds other cards. Ana's hand is the same.
    other = "11 12  13 14  15 16  51 17  52 18  71 19  72 20  90 21  91 35  92 36"
    after = judgements(f"{START} {other}", options)
    assert [after[card] for card in (11, 13, 15)] == [before[c] for c in (11, 13, 15)]
    assert before[15][2] > 0
    assert after[12] != before[12], "Ben's own hand is what he knew"


def test_a_sixth_card_is_a_mistake_and_is_told_why():
    review = reviewed(nimmt(f"{START} {TRICKS}"))
    play = review.plays_of("Ana")[2]
    assert ENGLISH.say(play.heading) == "Round 1, trick 3: Ana played the 15"
    assert ENGLISH.say(play.verdict) == "Mistake"
    assert ENGLISH.say(play.why).startswith("Row 1 was full, and the ")
    assert [card.face for card in play.table[0].cards] == [10, 11, 12, 13, 14]
    assert [card.face for card in play.hand.cards] == [15, 51, 52, 71, 72, 90, 91, 92]


def test_a_dear_row_is_a_mistake_and_a_take_that_no_card_avoids_is_forced():
    tricks = "1 96 row1  2 97  3 98  4 99  5 100  6 101  7 102  8 103  9 104  12 95"
    line = nimmt(f"55 31 51 71 {tricks}")
    first, second, *_ = (p for p in figures(line)["plays"] if p["player"] == "Ana")
    assert (first["forced"], second["forced"]) == (True, False)
    assert (first["row"], first["mistake"]) == (1, True)
    assert first["loss"] >= first["row_loss"] > 3
    assert "Row 1 cost 7 bull heads, and row" in ENGLISH.say(
        reviewed(line).plays[0].why
    )


@pytest.mark.parametrize(
    "options",
    [{}, {"turns": "in-turn", "variant": "tactics"}, {"variant": "professional"}],
)
def test_the_parts_add_up_to_the_score(options):
    spelt = " ".join(f"{key}={value}" for key, value in options.items())
    line = nimmt(a_round(**options), spelt, "Ana, Ben, Cho")
    found = figures(line)
    assert (len(found["plays"]), found["skipped"]) == (30, [])
    for name, own in found["players"].items():
        losses = [play["loss"] for play in found["plays"] if play["player"] == name]
        assert min(losses) >= 0
        assert own["taken"] == line.match.totals[name]
        assert own["choices"] == pytest.approx(sum(losses), abs=1e-4)
        parts = own["deal"] + own["choices"] + own["luck"]
        assert parts == pytest.approx(own["taken"], abs=1e-4)


def test_the_table_s_deals_and_choices_are_what_its_cards_could_expect():
    """Had every card been the habit's, they would be the first expectations alone."""
    [closed] = closed_rounds(nimmt(a_round(), players="Ana, Ben, Cho").match)
    plays = [
        JudgedPlay(
            p.occasion, replace(p.card, expected=p.card.by_habit, loss=0.1), None
        )
        for p in reviewer_of("6nimmt").study(closed).plays
    ]
    accounts = [account_of([plays], name) for name in closed.scores]
    total = sum(account.deal + account.choices for account in accounts)
    assert total == pytest.approx(sum(play.card.by_habit for play in plays[:3]))


@pytest.mark.parametrize(
    ("words", "options", "reason"),
    [
        ("totals=3/4", "", "were not tapped"),
        ("totals=3/4", "scoring=totals", "were not tapped"),
        ("@Ana 55 confirm", "scoring=piles", "were not tapped"),
        (f"{START} 11 12 finish confirm", "", "Not all ten"),
        (f"{START} {TRICKS} rescore=1/2", "", "corrected"),
        (f"{START} {TRICKS} piles @Ben 55 confirm", "", "corrected"),
    ],
)
def test_a_round_whose_hands_are_not_known_is_left_out(words, options, reason):
    found = figures(nimmt(words, options))
    [skipped] = found.pop("skipped")
    assert found == {"plays": [], "players": {}}
    assert skipped["round"] == 1
    assert reason in skipped["reason"]


def test_cards_in_any_order_are_reviewed_only_if_their_owners_are_known():
    unnamed = nimmt(a_round(order="any"), "order=any", "Ana, Ben, Cho")
    assert "owners are unknown" in figures(unnamed)["skipped"][0]["reason"]
    first, *others = (trick.split() for trick in TRICKS.split("  "))
    named = f"@Ana {first[0]} {first[1]} "
    named += " ".join(f"@Ben {ben} @Ana {ana}" for ana, ben in others)
    in_seat_order = figures(nimmt(f"{START} {TRICKS}"))
    assert figures(nimmt(f"{START} {named}", "order=any")) == in_seat_order


def test_a_leaver_s_round_is_left_out_and_the_round_in_play_is_not_spoken_of():
    whole = f"{START} {TRICKS}"
    words = f"{whole} join=Cho {START} leave=Cho {TRICKS} {START} 11 12"
    found = figures(nimmt(words))
    assert found["plays"] == figures(nimmt(whole))["plays"]
    assert list(found["players"]) == ["Ana", "Ben"]
    reason = "Nobody saw the rest of the hand of Cho."
    assert found["skipped"] == [{"round": 2, "reason": reason}]


@pytest.mark.parametrize(
    ("costs", "said"),
    [
        ([9, 8, 2, 1, 1, 1, 1], "Too few rounds"),
        (
            [9, 8, 7, 8, 2, 3, 1, 2],
            "8.0 bull heads a round at first, and 2.0 lately. Get",
        ),
        ([9, 1, 7, 3, 2, 8, 1, 5], "No clear change"),
        ([2, 3, 1, 2, 9, 8, 7, 8], "The earlier rounds were better"),
    ],
)
def test_a_trend_is_named_only_when_it_is_clear(costs, said):
    assert said in ENGLISH.say(trend("Ana", costs))


def test_inchiki_s_habits_are_counted_over_all_games():
    # Ben catches Ana's bluff of two cards, and the others pass.
    turns = "i1 1 2 cheat i1 pass i1 pass " * 5
    game = timeline("inchiki", f"{turns} finish confirm")
    alone = [ENGLISH.say(note) for note in reviewed(game).notes]
    assert alone[0] == "Ana: Too few plays to tell (5 so far)."
    assert "Sees through Ana: caught 5 of 5 bluffs." in alone[1]
    assert ENGLISH.say(reviewed(game, game).notes[0]).startswith(
        "Ana: Bluffed in 10 of 10 plays. A bluff has 2.0 cards on average."
    )


def test_the_recap_claims_no_more_than_the_ends_of_rounds_and_names_a_player_once():
    line = nimmt("totals=0/1 " * 14, "limit=13")
    lead, cleanest = (ENGLISH.say(each.text) for each in line.match.recap().highlights)
    assert lead == "None between rounds. Ana led after each."
    assert cleanest == "0 bull heads: Ana in 14 rounds."


@pytest.mark.parametrize(
    ("taken", "ending"),
    [(14, "good luck saved 1."), (15, "no difference."), (16, "bad luck added 1.")],
)
def test_luck_is_called_good_or_bad_only_if_it_came_to_a_bull_head(taken, ending):
    account = Account(taken, deal=5.05, choices=10.25)

    assert ENGLISH.say(account_in_words("Mia", account)).endswith(ending)
