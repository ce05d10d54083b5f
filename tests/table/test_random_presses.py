"""A small child at the table: no press, tap or line may crash it or lose a game."""

from random import Random

import pytest

from companion.demo.hands import TAGS
from companion.formats.record import replay_record, write_record
from companion.games.decks import CONTROLS
from companion.outputs.panel.cues import cue_for
from tests.support.frames import cut_off, frame_for, lines_of
from tests.support.screens import HARD_NAMES, SIZES
from tests.support.script import next_word
from tests.support.speech import speech_for

WORDS = [
    *CONTROLS,
    "confirm",
    "undo",
    "mend",
    "help",
    "phones",
    "back",
    "below",
    "above",
]
LINES = [
    *(
        "3",
        "ant",
        "44",
        "i2",
        "@Bo",
        "@",
        "Zed",
        "Ana, Ben, Cho",
        "5 0 -5",
        "1 2",
        "totals=1/2",
        "hands=1/1/9",
    ),
    *(
        "join=Eli",
        "join9=X",
        "join=",
        "leave=Bo",
        "finish",
        "recount",
        "shuffle",
        "rescore=1/2/3",
        '"',
        "#",
        "\x1b[2J",
        "row9",
        "lines:",
        "😀",
        "ａ" * 60,
    ),
]


def press_at_random(table, luck):
    scene, chance = table.scene, luck.random()
    if scene.menu and chance < 0.55:
        table.router.pick(
            luck.choice([0, 0, luck.randrange(len(scene.menu.items) + 1)])
        )
    elif not scene.menu and not scene.view.finished and chance < 0.75:
        table.press(next_word(scene.view, luck))
    elif (chance := luck.random()) < 0.5:
        table.press(luck.choice(WORDS))
    elif chance < 0.8:
        table.type(luck.choice(LINES))
    else:
        table.tap(luck.choice([luck.choice(TAGS).uid, f"{luck.getrandbits(32):08X}"]))


TABLES = [
    ("6nimmt", {"careful": "yes"}),
    ("6nimmt", {"order": "any", "careful": "yes"}),
    ("6nimmt", {"turns": "in-turn"}),
    ("6nimmt", {"scoring": "piles"}),
    ("inchiki", {}),
    ("inchiki", {"careful": "yes"}),
]


@pytest.mark.parametrize(("game", "options"), TABLES, ids=str)
def test_random_presses(table, game, options):
    luck = Random(f"{game} {options}")
    table.with_decks().start(
        game, luck.sample(HARD_NAMES, luck.randint(3, 8)), **options
    )
    for _ in range(350):
        press_at_random(table, luck)
        size = luck.choice(SIZES[:2])
        frame = frame_for(table.scene, size, console=luck.random() < 0.5)
        assert cut_off(frame, size) == [], "\n".join(lines_of(frame))
        assert not set("[]<>") & set(speech_for(table.scene, table.scenes[-2]))
        assert cue_for(table.scene).beats
    stored = table.store.journal.load().timeline
    assert stored.view() == table.scene.view
    assert (
        replay_record(write_record(stored).splitlines()).match.view()
        == stored.history.public().match.view()
    )
