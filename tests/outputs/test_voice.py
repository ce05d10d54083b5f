"""What the voice says. `test_voice_aloud` has the engines and the devices."""

from dataclasses import replace
from gettext import NullTranslations

import pytest

from companion.engine.errors import Refused
from companion.formats.record import write_record
from companion.formats.settings import read_settings
from companion.formats.sound_devices import devices_in
from companion.language.catalogues import load_language
from companion.language.language import ENGLISH, Language
from companion.language.text import Average, Name, Text
from companion.outputs.voice.pronunciation import Pronunciation
from companion.scene.roster import Roster
from tests.support.driver import TableDriver
from tests.support.frames import screen_text
from tests.support.pads import PadTable
from tests.support.records import move
from tests.support.speech import speech_for
from tests.support.voices import said, said_after_all, said_in_full
from tests.support.wired import WiredTable

START = "10 30 50 70 "
TAKE = START + "11 12 13 14 31 51 15 32 52"
LISTING = """\
null
    Discard all samples (playback) or generate zero samples (capture)
hw:CARD=Headphones,DEV=0
    bcm2835 Headphones, bcm2835 Headphones
    Direct hardware device without any conversions
sysdefault:CARD=Headphones
    bcm2835 Headphones, bcm2835 Headphones
    Default Audio Device
sysdefault:CARD=vc4hdmi1
    vc4-hdmi-1, MAI PCM i2s-hifi-0
    Default Audio Device
sysdefault:CARD=Device
    USB Audio Device, USB Audio
    Default Audio Device
"""


def aloud(words, locale="en_GB", roster=None):
    language = Language(locale, NullTranslations())
    return Pronunciation(language, roster or Roster()).sentence(words)


def test_by_default_only_takes_choices_and_verdicts_are_said(table):
    assert said(table.start("6nimmt", words=START)) == ""
    assert said(table.play("11 31 51")) == ""
    assert said(table.play("12 32 2")) == "Cho: which row?"
    assert said(table.play("row4")) == "Row 4."
    assert said(table.play("undo")) == "Undone: row 4. Cho: which row?"
    assert said(table.start("inchiki", words="i1 2")) == ""
    assert said(table.play("cheat")) == "Caught! The cards go back. Ana draws 2."


def test_only_the_take_that_was_just_chosen_goes_without_its_name(table):
    table.start("6nimmt", words=START + "11 12 13 14 31 51 15 32 2")
    assert said(table.play("row4")) == "Row 4. Ana takes row 1."
    table.start("6nimmt", words=START + "11 12 13 14 31 51 15 32 52", order="any")
    assert said(table.play("@Ben")) == "Ben takes row 1."


def test_a_round_ends_with_its_scores_and_a_game_with_its_recap(table):
    table.start("6nimmt", words="totals=7/0/3")
    assert said(table).endswith("Ana 7, Ben 0, Cho 3. Deal round 2.")
    assert "Ben wins! Changes of lead: None" in said(table.play("totals=60/0/3"))


def test_in_full_every_card_and_turn_is_said(table):
    table.start("6nimmt", words=START + "11 51", turns="in-turn")
    assert said_in_full(table) == "Ben, 51, row 3. Cho's card."
    assert said_in_full(table.play("2")).startswith(
        "Cho, 2. Cho, your 2 is too low. Choose a row to take. Row 1 costs 8."
    )
    assert said_in_full(table.play("row1")) == (
        "Cho takes row 1 with the 2: 8 bull heads. Ana's card."
    )
    assert said_in_full(table.start("inchiki", words="i1")) == "Ana: play ones."
    table.play("1 ant cheat")
    assert said_in_full(table).startswith("Caught! Ana played 1 and ant.")


def test_the_table_can_ask_and_nothing_is_stored(table):
    table.start("6nimmt", words=TAKE + " 16")
    stored = table.session.state().playing.inputs, write_record(table.timeline)
    assert said(table.play("scores")) == "The scores, best first: Ben 0, Cho 0, Ana 11."
    assert said(table.play("turn")) == "Ben, tap your card."
    assert said(table.play("rows")).startswith(
        "Row 1 ends with 15: 1 card, 2 bull heads. Row 2 ends with 32: 3 cards,"
    )
    table.play("repeat")
    assert (table.store.journal.load().inputs, write_record(table.timeline)) == stored
    with pytest.raises(Refused):
        table.timeline.apply(move("scores"))


def test_again_is_the_last_thing_said_in_the_game(table):
    take = "Ana takes row 1. Ben, tap your card."
    table.start("6nimmt", words=TAKE + " 16 repeat repeat")
    assert said_after_all(table.scenes) == take
    table.play("menu").choose("Voice", "Say it again")
    assert said_after_all(table.scenes) == take
    table.press("row1").play("repeat")
    assert said_after_all(table.scenes) == said(table.press("row1"))
    table.play("turn").start("inchiki", words="repeat")
    assert said_after_all(table.scenes).startswith("Ana, turn over")


def test_again_in_a_menu_says_what_each_card_chooses(table):
    table.start("6nimmt", words="menu pass repeat")
    assert said(table).startswith("Menu. Row 1: Mend a tap or the scores. Row 2: Some")
    assert said(table).endswith("Confirm chooses: Someone joins or leaves.")


def test_with_no_game_only_the_menu_can_be_repeated(table):
    assert "No game" in table.press("scores").refusal
    assert "New game" in said(table.play("repeat"))


def test_a_careful_question_outlives_a_request_and_can_be_heard_again(store):
    table = WiredTable(store).seat("6nimmt", START).taps("30")
    question = "Did the 30 only brush the reader at the start?"
    assert said(table) == question
    table.play("scores rows turn repeat")
    assert said_after_all(table.scenes) == question


def test_two_cards_on_a_pad_are_told_once_and_stay_on_the_screen(store):
    table = PadTable(store).with_decks().start("6nimmt", words=START)
    since = len(table.put("Ana", 11, 12).scenes)
    heard = map(speech_for, table.wait().scenes[since:], table.scenes[since - 1 :])
    assert " ".join(heard).count("two cards") == 1
    assert screen_text(table.scene).count("two cards") == 1
    assert screen_text(table.put("Ben", 31).scene).count("two cards") == 1


def test_pads_need_no_screen(store):
    table = PadTable(store).with_decks().start("6nimmt", words=START)
    assert said(table.put("Ana", 11)) == ""
    assert said(table.unplug("Ben")).startswith("Ben, your pad is lost.")
    assert said(table.plug("Ben")) == "Ben, your pad is back."
    since = len(table.scenes)
    table.put("Ben", 31).put("Cho", 51).wait()
    heard = map(speech_for, table.scenes[since:], table.scenes[since - 1 :])
    assert " ".join(heard).strip() == "Turn up!"


def test_records_recaps_and_repairs_are_spoken(table):
    table.start("6nimmt", words=TAKE + " mend 15 @Ben")
    assert "Ana 11 to 0, Ben 0 to 11" in said(table)
    assert "1 to 10 times players plus 4" in said(table.play("menu help"))
    table.start("inchiki", words="totals=5/-2/-3", rounds="1")
    assert "Ben minus 2, Cho minus 3. Changes of lead" in said(
        table.play("menu").choose("Recap")
    )
    table.play("undo").choose("Home", "History", "Players")
    assert "Ana won 1 of 1 game of Inchiki ha Nashi: average 5, best 5." in said(table)


def test_the_menu_switches_the_voice_and_remembers(table):
    table.start("6nimmt", words="menu").choose("Voice", "Say every")
    assert said(table) == "The voice says every card and every turn."
    settings = read_settings(table.store.home)
    assert (settings.voice, settings.voice_mode) == (True, "full")
    assert not table.choose("Switch the voice off").scene.voice.is_on


def test_each_sound_card_is_offered_once():
    assert [(each.name, ENGLISH.say(each.label)) for each in devices_in(LISTING)] == [
        ("default", "The system's choice"),
        ("sysdefault:CARD=Headphones", "The headphone jack"),
        ("sysdefault:CARD=vc4hdmi1", "HDMI 1"),
        ("sysdefault:CARD=Device", "USB Audio Device"),
    ]


@pytest.mark.parametrize("locale", ["en_GB", "de", "ja"])
@pytest.mark.parametrize(
    "text", ["[[h@l'oU]]", "<play file='x'/>", "\x01999S", "a\nb", "＜b＞", "🙂"]
)
def test_somebodys_text_is_never_markup(text, locale):
    assert aloud(Name(text), locale)
    for words in (Name(text), text):
        assert not set("[]<>＜/@\x01\n") & set(aloud(words, locale))


@pytest.mark.parametrize(
    ("words", "locale", "heard"),
    [
        (Name("はっとり"), "de", "Hattori."),
        (Name("Jürgen"), "de", "Jürgen."),
        (Name("Tina"), "ja", "ティナ。"),
        (Name("山田はな"), "ja", "山田はな。"),
        (Name("Оля"), "ru", "Оля."),
        ("は", "ja", "ハ。"),
        ("ant (x5)", "en", "ant, times 5."),
        ("山の 3列目 1 2", "ja", "山の3列目1 2。"),
        ("山田の 番（2列目）", "ja", "山田の番, 2列目。"),
        (Text("Row {row}. {who}.", row=2, who=Name("Mia")), "de", "Row 2 . Mia."),
        (Average(12.5), "de", "12,5 ."),
        ("2026-12-24 19:30", "de", "24. Dezember 2026, 19:30 ."),
    ],
)
def test_pronunciation(words, locale, heard):
    assert aloud(words, locale) == heard


def test_one_of_a_thing_is_no_numeral_in_german(store):
    table = TableDriver(store, load_language("de")).start("6nimmt", words="12 rows")
    assert said(table).endswith("eine Karte, ein Hornochse.")


def test_a_name_that_cannot_be_read_is_its_reading_or_else_its_picture():
    roster = Roster().including(["佐々木"])
    profile = roster.profile("佐々木")
    picture = ENGLISH.say(profile.badge.picture.name)
    assert aloud(Name("佐々木"), roster=roster) == f"{picture}."
    roster = roster.with_profile(replace(profile, reading="ささき"))
    assert aloud(Name("佐々木"), "de", roster) == "Sasaki."
    assert aloud(Name("佐々木"), "ja", roster) == "ササキ。"
