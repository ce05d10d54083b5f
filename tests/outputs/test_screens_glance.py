"""What a child must be able to read at a glance."""

import re
from dataclasses import replace

import pytest
from textual import events

from companion.language.catalogues import available_languages, load_language
from companion.language.text import Name
from companion.outputs.dashboard.prompt import headlines_for
from companion.outputs.dashboard.staging import shots_for
from companion.painting.lettering import lettered
from companion.painting.look import Look
from companion.scene.badges import BADGES, SQUARE, Badge
from companion.scene.roster import Profile, Roster
from companion.storage.profiles import load_roster, save_roster
from tests.support.frames import cut_off, frame_for, on_screen, screen_text
from tests.support.screens import screens

START = "10 30 50 70"
NOTATION = re.compile(r"\b[RD]\d+\b|→\d(?!\))|\d[▼*]|(?<!\S)[+]\d|-\d+ -\d")
KEY_NAMES = re.compile(r"\b(F[1-8]|Esc|Enter\)|PgDn)|type a card")


def board_lines(frame, columns=slice(None)):
    rows = frame.body.board.sheet.rows
    return ["".join(glyph for glyph, _ in row[columns]) for row in rows]


def beside_the_table(scene):
    """Below the prompt."""
    return "\n".join(board_lines(frame_for(scene), slice(63, None))[5:])


def has_large(text, lines):
    shape = lettered(str(text), 12, 4, console=False, like="100")
    return all(any(part in line for line in lines.splitlines()) for part in shape)


@pytest.mark.parametrize("language", available_languages())
def test_every_prompt_is_in_large_letters(language):
    in_games = [s for s in screens("four").values() if not s.menu and not s.view.recap]
    assert len(in_games) > 15
    for scene in in_games:
        scene = replace(scene, language=load_language(language), answer=None)
        frame = frame_for(scene)
        prompt, banner = scene.view.prompt, "\n".join(board_lines(frame)[:5])
        wordings = [
            each for each in headlines_for(prompt) if not isinstance(each, Name)
        ]
        shapes = [
            lettered(frame.look.text(words), 98, high, console=False)
            for words in wordings
            for high in (4, 5)
        ]
        assert any(
            all(line in banner for line in shape) for shape in shapes if shape
        ), frame.look.text(prompt.ask)


def test_no_screen_has_notation_or_names_a_key_that_nobody_has():
    for name, scene in screens("four").items():
        text = screen_text(scene)
        assert NOTATION.findall(text) == KEY_NAMES.findall(text) == [], name


def test_key_names_and_the_typing_line_come_with_the_first_key():
    async def script(screen):
        await screen.show(screens("four")["nimmt-choose"])
        before = screen.text()
        screen.app.post_message(events.Key("4", "4"))
        await screen.settle()
        return before, screen.text()

    before, after = on_screen(script)
    assert [part in before for part in (">", "F2", "F5")] == [False] * 3
    assert [part in after for part in ("> 4", "F2", "F5")] == [True] * 3


def test_the_one_large_number_is_the_total_or_the_points_left(table, home):
    table.start("6nimmt", words="totals=17/0/0")
    assert has_large(17, beside_the_table(table.scene))
    table.play("menu").choose("Scores: totals").play("menu")
    shown = beside_the_table(table.scene)
    assert (has_large(49, shown), has_large(17, shown)) == (True, False)
    assert "Points left" in shown
    assert "points_left = true" in (home / "settings.toml").read_text()


def test_a_trick_that_is_over_has_left_the_seats(table):
    table.start("6nimmt", words=f"{START} 55 12")
    assert re.findall(r"\d+", beside_the_table(table.scene)) == ["55", "12"]
    assert re.findall(r"\d+", beside_the_table(table.play("31").scene)) == []


def test_cards_in_any_order_are_shown_although_they_are_nobodys(table):
    table.start("6nimmt", words=f"{START} 55 12", order="any")
    assert re.findall(r"\d+", beside_the_table(table.scene)) == ["55", "12"]


def test_a_row_says_what_it_costs(table):
    text = screen_text(table.start("6nimmt", words="10 30 55 71").scene)
    assert re.findall(r"costs (\d+)", text) == ["3", "3", "7", "1"]


def test_the_title_stays_with_the_play_that_is_judged(table):
    scene = table.start("inchiki", words="i1 ant cheat").scene
    for shot in shots_for(scene):
        title = frame_for(scene, shot=shot).title.lines[0].text
        assert ("Ana" in title, "Ben" in title) == (True, False)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Joe👍🏽", "Joe👍"),
        ("A👩‍🚀", "A👩🚀"),
        ("Bo❤️", "Bo❤"),
        ("1️⃣", "1"),
        ("🇩🇪", "DE"),
    ],
)
def test_a_name_has_no_sign_whose_width_terminals_dispute(name, shown):
    assert Look(console=False, players=[name]).label(name) == shown


def test_a_joined_emoji_leaves_the_total_in_its_place(table):
    names = ["Joe👍🏽", "B", "C", "D", "E", "F"]
    frame = frame_for(
        table.start("6nimmt", names, "totals=17/0/0/0/0/0").scene, (80, 24)
    )
    assert cut_off(frame, (80, 24)) == []
    assert any("Joe👍 " in line and line.endswith("17 ") for line in board_lines(frame))


def test_nobody_is_given_the_square_but_its_owner_keeps_it(store):
    assert SQUARE not in {badge.picture for badge in BADGES}
    badge = Badge(SQUARE, BADGES[-1].colour)
    save_roster(store.notes, Roster().with_profile(Profile("Ana", badge)))
    assert load_roster(store.notes).badge("Ana") == badge


def test_a_score_pad_shows_the_rounds_in_place_of_empty_rows(table):
    table.start("6nimmt", words="totals=5/0/9 totals=1/12/3", scoring="totals")
    lines = [line.split() for line in board_lines(frame_for(table.scene), slice(60))]
    assert [line[1:] for line in lines if "Ben" in line] == [["Ben", "0", "12"]]
    assert "Trick" not in screen_text(table.scene)


def test_the_last_screen_says_why_the_best_total_did_not_win(table):
    words = "totals=5/9/1 leave=Cho finish confirm"
    table.start("6nimmt", words=words, scoring="totals")
    assert table.view["winners"] == ["Ana"]
    assert "Left early: Cho" in screen_text(table.scene)


def test_the_large_words_do_not_accuse_the_judge(table):
    scene = table.start("inchiki", words="i3 3").scene
    text = frame_for(scene).look.text
    assert "Ben: your call" in map(text, headlines_for(scene.view.prompt))
