"""Games that differ only in their face-down cards look, sound and export alike."""

import json
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.club.history import report_of
from companion.club.member.publisher import view_payload
from companion.formats.history import scores_csv
from companion.formats.recap_page import write_recap_page
from companion.formats.record import write_record
from companion.language.catalogues import load_language
from companion.language.language import ENGLISH
from companion.outputs.dashboard.masking import TypedText, masked
from companion.outputs.panel.cues import cue_for
from companion.outputs.plain import recap_text, view_text
from companion.outputs.voice.readings import reading
from companion.scene.as_json import scene_json
from companion.scene.scene import Stamp
from companion.scene.voice import REQUESTS
from companion.storage.store import open_store
from tests.support.driver import TableDriver, uid_of
from tests.support.frames import everything_drawn
from tests.support.keyless import Cards
from tests.support.phones import listening_phones
from tests.support.speech import speech_for
from tests.support.voices import in_full
from tests.support.walk import Walk

TAGS = (uid_of("1", "inchiki", 3), uid_of("ant", "inchiki"))
CARDS = ["1", "2", "3", "ant"]
secrets = st.tuples(
    st.sampled_from(["tap", "type"]), st.sampled_from(CARDS), st.sampled_from(CARDS)
)
public = st.sampled_from(
    [
        *(
            "undo",
            "redo",
            "pass",
            "i2",
            "44",
            "@Ana",
            "totals=0/0/0",
            "hands=4/4/4",
            "help",
            "tap again",
            "win",
            "finish",
        ),
        *(
            "mend mend",
            "mend mend row1",
            "mend mend row1 row1",
            "mend mend row1 row3",
            "mend mend row2 row2",
        ),
        *(
            "mend mend row3 row2 confirm",
            "menu row4",
            "back",
            "confirm",
            "menu",
            "stranger",
        ),
    ]
)
evenings = st.lists(secrets | public, min_size=4, max_size=14)


def everything_emitted(table, web, typed):
    scene, game = (
        replace(
            table.scene,
            stamp=Stamp("the same", 0, 0),
            id=table.scene.id.partition("-")[2],
        ),
        table.store.journal.load(),
    )
    match = game.timeline.match
    return {
        "scene": scene,
        "json": json.dumps(scene_json(scene)),
        "screen": everything_drawn(scene),
        "typing": masked(TypedText(typed, len(typed)), scene),
        "club": (
            view_payload(scene),
            replace(report_of(table.store.journal.summaries()[0]), id=""),
        ),
        "panel": cue_for(scene),
        "voice": (
            speech_for(scene, table.scenes[-2]),
            speech_for(in_full(scene), table.scenes[-2]),
            [reading(request, scene.view) for request in REQUESTS],
        ),
        "web": web(scene),
        "status": view_text(game.timeline.view(), scene.language),
        "export": write_record(game.timeline),
        "recap": (
            recap_text(match.view(), match.recap(), scene.language),
            write_recap_page(match.view(), match.recap(), scene.language),
        ),
        "steps": [chapter.view() for chapter in game.timeline.chapters()],
        "history": scores_csv(
            [
                replace(summary, time=0, uuid="")
                for summary in table.store.journal.summaries()
            ]
        ),
    }


def asks_for_a_count(table):
    """With nothing face down, a 2 typed at a keypad is a number, and no card."""
    return table.menu and table.menu.keypad and not table.view["face_down"]


def act(table, action, side, tapped):
    if isinstance(action, tuple) and action[0] == "type":
        table.type(action[1 + side])
    elif isinstance(action, tuple):
        # A fresh tag each time: whether a tag is the same as another is no secret.
        tapped.append(f"{len(tapped):08X}")
        tag = table.store.tags.with_uid(uid_of(action[1 + side], "inchiki"))[0]
        table.store.tags.assign(
            tapped[-1], [replace(tag, uid=tapped[-1], replacement=True)]
        )
        table.tap(tapped[-1])
    elif action == "tap again":
        table.tap(*tapped[-1:])
    elif action == "stranger":
        table.tap(f"FF{len(table.scenes):06X}").type("confirm")
    else:
        table.type(
            "menu" if table.menu and action not in ("confirm", "back") else ""
        ).type(action)


@pytest.mark.parametrize(
    ("code", "careful"), [("en", "yes"), ("de", "yes"), ("ja", "no")]
)
@example(actions=[("tap", "1", "1"), "mend mend row1 row3", ("tap", "1", "2"), "undo"])
@example(actions=[("tap", "1", "2"), "help", ("type", "1", "ant"), "win", "finish"])
@example(actions=[("tap", "1", "ant"), "undo", "redo", ("type", "2", "1"), "mend mend"])
@example(actions=[("tap", "1", "ant"), "finish confirm", "undo", "again", "redo"])
@settings(max_examples=6)
@given(actions=evenings)
def test_face_down_cards_change_no_output(code, careful, actions):
    with both_tables(code, careful=careful) as sides:
        for action in actions:
            if isinstance(action, tuple) and asks_for_a_count(sides[0][0]):
                continue
            if may_reveal(sides[0][0], action):
                continue
            emitted = []
            for side, (table, web, tapped) in enumerate(sides):
                act(table, action, side, tapped)
                typed = action[1 + side] if isinstance(action, tuple) else ""
                emitted.append(everything_emitted(table, web, typed))
            assert emitted[0] == emitted[1]
            assert not emitted[0]["scene"].view.board.verdicts


def may_reveal(table, action):
    """The two answers by which the table itself agrees to see a card."""
    asks = table.json.get("question") or (table.menu and table.menu.big) or ""
    is_asked = asks.startswith("May everyone see") or table.scene.question
    return bool(is_asked) and action in ("confirm", "win")


@contextmanager
def both_tables(code, words="hands=30/30/30 i1", **options):
    """With big hands, so that no run of cards goes out and is revealed."""
    with ExitStack() as stack:
        sides = []
        for _ in range(2):
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            store = stack.enter_context(open_store(home, "play"))
            table = TableDriver(store, load_language(code)).with_decks()
            table.start("inchiki", words=words, cards="99", **options)
            sides.append((table, stack.enter_context(listening_phones()), []))
        yield sides


@pytest.mark.parametrize("words", ["i1 1 honest i2", "i1 1 honest i2 2"])
def test_no_menu_tells_two_cards_apart_that_the_next_player_lays(store, words):
    """Outputs see only the scene, so in each menu there is, that is compared."""

    def lay(table):
        table.start("inchiki", words=words, careful="yes")

    def tap_both(as_it_was):
        for way, cards in (("tap", TAGS), ("type", ("1", "ant"))):
            shown = []
            for card in cards:
                table = as_it_was()
                if way == "type" and asks_for_a_count(table):
                    return
                before, scene = table.scene, getattr(table, way)(card).scene
                # The walk has changed settings, which a table laid afresh has not.
                alike = {"voice": None, "animated": True, "stamp": None}
                shown.append(replace(scene, id=scene.id == before.id, **alike))
            assert shown[0] == shown[1], (way, before.menu.title)

    TableDriver(store).with_decks()
    walk = Walk(store, ENGLISH, Cards, on_each_page=tap_both)
    walk.through(lay)
    assert len(walk.pages) > 15


def test_the_next_round_stays_secret_while_it_waits():
    with both_tables("en", "i1 1 1 1 1 win", careful="yes") as sides:
        for action in [
            "i2",
            ("tap", "2", "ant"),
            "mend mend row1 row2",
            "menu",
            "undo",
        ]:
            emitted = []
            for side, (table, web, tapped) in enumerate(sides):
                act(table, action, side, tapped)
                emitted.append(everything_emitted(table, web, ""))
            assert emitted[0] == emitted[1]


def test_the_reveal_is_where_they_first_differ(table):
    ends = [
        table.start("inchiki", words=f"i1 {card} cheat").json for card in ("1", "ant")
    ]
    assert [end["reveal"]["cards"] for end in ends] == [["1"], ["ant"]]


def test_a_repair_cannot_turn_up_a_face_down_card(table):
    table.start("inchiki", words="i1 ant 1 1 mend mend").choose(
        "Turn 1: a face-down card", "Insert"
    ).type("1").play("confirm")
    assert "still face down" in table.menu.lines[1]
    assert "ant" not in json.dumps(table.json)
