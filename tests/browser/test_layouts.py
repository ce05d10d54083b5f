"""Nothing overlaps, is cut or is too small, on a television or on a phone.

`COMPANION_TEST_GAMES=20` plays that many more random games, on every screen.
"""

import os
from dataclasses import replace
from random import Random

import pytest

from companion.games.registry import GAMES
from tests.support.browser import flaws, needs_browser
from tests.support.driver import NAMES
from tests.support.fed_page import SCREENS
from tests.support.screens import HARD_NAMES, screens
from tests.support.script import next_word

pytestmark = needs_browser
LONG_NAMES = [
    *HARD_NAMES[:2],
    "Mohammed Mahmud",
    "Alexandra",
    "Alexander",
    "Anna-Lena Müller-Lüdenscheidt",
    "WWWWWWWWWWWWWWWWWWWW",
    "佐々木小次郎",
    "佐々木小太郎",
    "ヴィクトリア・アレクサンドラ・さくらこちゃん",
]
FIVE_TAKES = (
    "20 40 60 80 21 22 23 24 41 42 43 44 61 62 63 64 81 82 83 84 10 11 12 13 row1 "
    "1 2 3 4 5 14 45 65 85 86 row1"
)
CODES = ("de", "ja", "en")
EVERY_WAY = ("television", "upright", "sideways")
OPTIONS = {
    "6nimmt": {
        "order": ("seats", "any"),
        "variant": ("standard", "tactics+professional"),
        "careful": ("no", "yes"),
    },
    "inchiki": {"careful": ("no", "yes"), "cards": ("45",)},
}
MORE_GAMES = int(os.environ.get("COMPANION_TEST_GAMES", 0))


def check(fed, scenes, code, ways):
    found = [
        f"{way}, {name}: {each[:4]}"
        for way in ways
        for name, each in fed.use(way, code).flaws(scenes).items()
    ]
    assert not found, "\n".join(found[:20])


def random_games():
    """The most and the fewest players first."""
    yield from (
        ("6nimmt", 10, "de", 1, EVERY_WAY),
        ("inchiki", 3, "de", 2, EVERY_WAY),
        ("6nimmt", 2, "ja", 3, EVERY_WAY),
        ("inchiki", 8, "ja", 4, EVERY_WAY),
    )
    for number in range(MORE_GAMES):
        game = ("6nimmt", "inchiki")[number % 2]
        seats = GAMES[game].seats
        players = seats[number // 2 % len(seats)]
        yield game, players, CODES[number % 3], 100 + number, tuple(SCREENS)


@pytest.mark.parametrize(("game", "players", "code", "seed", "ways"), [*random_games()])
def test_every_step_of_a_random_game(fed, table, game, players, code, seed, ways):
    luck = Random(seed)
    options = {name: luck.choice(values) for name, values in OPTIONS[game].items()}
    table.start(game, luck.sample(LONG_NAMES, players), rounds="2", **options)
    table.play(f"totals={'/'.join('0' * players)}")
    while not table.scene.view.finished:
        slip = luck.choice(("undo", "row1", "cheat", "1"))
        table.press(slip if luck.random() < 0.05 else next_word(table.scene.view, luck))
    steps = dict(enumerate(table.scenes))
    check(fed, steps, code, ways)


def worst_moments(table):
    yield "five takes", table.start("6nimmt", LONG_NAMES, FIVE_TAKES).scene
    table.start("6nimmt", LONG_NAMES, "10 20 30 40 9 8 7 6 5 4 3 2 1 104")
    yield "too low", table.scene
    yield "refused", table.press("cheat").scene
    table.start(
        "6nimmt", LONG_NAMES, "10 20 30 40 9 8 7 6 5 4 3 2 1 104", careful="yes"
    )
    for card in range(91, 104):
        table.press(str(card))
    yield "waiting", table.scene
    table.start("6nimmt", LONG_NAMES, "10 20 30 40 9", careful="yes")
    yield "a question", table.press("30").scene
    yield "refused beside a question", table.press("cheat").scene
    table.start(
        "6nimmt", LONG_NAMES, f"totals={'/'.join('7' * 10)} " * 3, scoring="totals"
    )
    yield "score pad", table.scene
    table.start("6nimmt", LONG_NAMES, limit="999")
    twelve_rounds = f"totals={'/'.join(['15'] * 10)} " * 12
    yield "round 13", table.play(f"{twelve_rounds} 10 20 30 40").scene
    yield "points left", replace(table.scene, points_left=True)
    pile = " ".join(map(str, range(1, 105)))
    yield "piles", table.play(f"piles @Alexander {pile}").scene
    table.start("6nimmt", LONG_NAMES, f"totals={'/'.join('9' * 10)}", rounds="1")
    yield "all win", table.scene
    table.start("6nimmt", NAMES, "totals=1/2/3/4/5/6/7/8/9/9 leave=Jo join=Kim")
    yield "one has left", table.play("totals=70/2/3/4/5/6/7/8/9/9").scene
    table.start("6nimmt", LONG_NAMES[:5], "totals=1/2/3/4/5 " * 9 + "55 66 77 104")
    yield "a chart beside five", table.scene
    table.start("inchiki", LONG_NAMES[:8], "hands=20/1/1/1/1/1/1/1 i1" + " 1" * 19)
    yield "many backs", table.scene
    yield "long reveal", table.play("cheat").scene
    table.start("inchiki", LONG_NAMES[:8], "i1 1", careful="yes")
    yield "questioned", table.press("win").scene
    yield "hands to confirm", table.play("win").scene


@pytest.mark.parametrize("code", CODES)
def test_the_worst_moments(fed, table, code):
    moments = dict(worst_moments(table))
    ways = SCREENS if code == "de" or MORE_GAMES else EVERY_WAY
    check(fed, moments, code, ways)


@pytest.mark.parametrize(
    ("way", "code"), [("upright", "en"), ("television", "de"), ("sideways", "ja")]
)
def test_every_screen_of_the_table(fed, way, code):
    check(fed, screens("most"), code, [way])


def test_the_rows_keep_their_size_and_five_takes_all_show(fed, table):
    fed.use("television")
    slots = "(slots) => slots.map((slot) => slot.getBoundingClientRect().toJSON())"
    places = []
    for names, words in ((NAMES[:2], "10"), (LONG_NAMES, FIVE_TAKES)):
        fed.show(replace(table.start("6nimmt", names, words).scene, animated=False))
        places.append(fed.page.locator(".slot").evaluate_all(slots))
    assert places[0] == places[1]
    assert fed.page.locator(".taker:visible").count() == 5
    assert "Mohammed Mahmud" in fed.texts("#sheet .name")


@pytest.mark.parametrize(
    ("style", "flaw"),
    [
        ("font-size: 17px", "17.0 px: Ana, tap your card."),
        ("margin-left: 95vw; white-space: nowrap", "cut: Ana, tap your card."),
        ("position: fixed; top: 0; left: 0", "overlap: 6 nimmt! / Ana, tap your card."),
        ("position: fixed; top: 280px; left: 80px", "covered: Ana, tap your card."),
        ("position: fixed; top: 200vh", "out of view: prompt"),
    ],
)
def test_the_measure_notices_each_flaw(fed, table, style, flaw):
    fed.use("television").show(table.start("6nimmt", words="10 20 30 40").scene)
    restyle = "(prompt, style) => { prompt.style.cssText = style }"
    fed.page.locator("#prompt").evaluate(restyle, style)
    found = flaws(fed.page, 18, "#prompt")
    fed.page.locator("#prompt").evaluate(restyle, "")
    assert flaw in found
