"""Nothing overlaps, is cut or is too small, on a television or on a phone.

As it stands, this measures a sample of each game's steps. `COMPANION_TEST_GAMES=15`
measures every step of that many games, which is one for every number of players.
"""

import os
from dataclasses import replace
from itertools import cycle, islice
from random import Random

import pytest

from companion.engine.levels import Level
from companion.games.registry import GAMES
from companion.games.setup import make_setup
from companion.state.commands import Start
from companion.storage.store import open_store
from tests.support.browser import flaws, needs_browser
from tests.support.driver import NAMES, TableDriver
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
GAMES_IN_FULL = int(os.environ.get("COMPANION_TEST_GAMES", 0))
SAMPLED_STEPS = 12


def check(fed, scenes, code, ways):
    found = [
        f"{way}, {name}: {each[:4]}"
        for way in ways
        for name, each in fed.use(way, code).flaws(scenes).items()
    ]
    assert not found, "\n".join(found[:20])


def random_games():
    """The most and the fewest players first."""
    tables = [("6nimmt", 10), ("inchiki", 3), ("6nimmt", 2), ("inchiki", 8)]
    between = [(game, seats) for game in OPTIONS for seats in GAMES[game].seats[1:-1]]
    chosen = islice(cycle(tables + between), GAMES_IN_FULL or len(tables))
    for seed, (game, players) in enumerate(chosen):
        yield game, players, CODES[seed // 2 % len(CODES)], seed


@pytest.mark.parametrize(("game", "players", "code", "seed"), [*random_games()])
def test_the_steps_of_a_random_game(fed, table, game, players, code, seed):
    luck = Random(seed)
    options = {name: luck.choice(values) for name, values in OPTIONS[game].items()}
    table.start(game, luck.sample(LONG_NAMES, players), rounds="2", **options)
    table.play(f"totals={'/'.join('0' * players)}")
    while not table.scene.view.finished:
        slip = luck.choice(("undo", "row1", "cheat", "1"))
        table.press(slip if luck.random() < 0.05 else next_word(table.scene.view, luck))
    *steps, end = enumerate(table.scenes)
    if not GAMES_IN_FULL:
        steps = luck.sample(steps, min(SAMPLED_STEPS, len(steps)))
    check(fed, dict([*steps, end]), code, EVERY_WAY)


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
    computers = dict.fromkeys(LONG_NAMES[1:], Level.EASY)
    table.session.carry_out(Start(make_setup("6nimmt", LONG_NAMES, {}, computers, 1)))
    yield "nine computers", table.play(" ".join(map(str, range(1, 95)))).scene
    table.start("inchiki", LONG_NAMES[:8], "hands=20/1/1/1/1/1/1/1 i1" + " 1" * 19)
    yield "many backs", table.scene
    yield "long reveal", table.play("cheat").scene
    table.start("inchiki", LONG_NAMES[:8], "i1 1", careful="yes")
    yield "questioned", table.press("win").scene
    yield "hands to confirm", table.play("win").scene


@pytest.fixture(scope="module")
def moments(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("moments"), "play") as store:
        return dict(worst_moments(TableDriver(store)))


def ways_and_languages():
    """German has the longest words, and Japanese the fewest places to break a line."""
    if GAMES_IN_FULL:
        return [(way, code) for code in CODES for way in SCREENS]
    others = [("small television", "ja"), ("watching sideways", "ja")]
    return [*others, *((way, "de") for way in EVERY_WAY)]


@pytest.mark.parametrize(("way", "code"), ways_and_languages())
def test_the_worst_moments(fed, moments, way, code):
    check(fed, moments, code, [way])


def test_every_menu(fed):
    menus = [(name, scene) for name, scene in screens("most").items() if scene.menu]
    step = 1 if GAMES_IN_FULL else 2
    check(fed, dict(menus[::step]), "de", ["upright"])
    check(fed, dict(menus[step - 1 :: step]), "de", ["sideways"])


def test_the_rows_keep_their_size_and_five_takes_all_show(fed, table):
    fed.use("television", "de")
    slots = "(slots) => slots.map((slot) => slot.getBoundingClientRect().toJSON())"
    places = []
    for names, words in ((NAMES[:2], "10"), (LONG_NAMES, FIVE_TAKES)):
        fed.show(replace(table.start("6nimmt", names, words).scene, animated=False))
        places.append(fed.page.locator(".slot").evaluate_all(slots))
    assert places[0] == places[1]
    assert fed.page.locator(".taker:visible").count() == 5
    assert "Mohammed Mahmud" in fed.texts("#sheet .name")


def test_the_measure_notices_each_flaw(fed, table):
    fed.use("television", "de").show(table.start("6nimmt", words="10 20 30 40").scene)
    restyle = "(style) => { document.querySelector('#prompt').style.cssText = style }"
    for style, flaw in {
        "font-size: 17px": "17.0 px",
        "margin-left: 95vw; white-space: nowrap": "cut",
        "position: fixed; top: 0; left: 0": "overlap",
        "position: fixed; top: 280px; left: 80px": "covered",
        "position: fixed; top: 200vh": "out of view",
    }.items():
        fed.page.evaluate(restyle, style)
        found = flaws(fed.page, 18, "#prompt")
        fed.page.evaluate(restyle, "")
        assert flaw in [each.partition(":")[0] for each in found], style
