"""The real engines and the real aplay, on sound devices that are files."""

import time
from array import array
from contextlib import closing
from dataclasses import replace
from gettext import NullTranslations
from itertools import count, groupby

import pytest

from companion.cli.voice_checks import examine_voice
from companion.formats.settings import Settings, read_settings
from companion.games.nimmt.presentation import NimmtPresentation
from companion.language.language import ENGLISH, Language
from companion.language.text import Name
from companion.outputs.voice.engines import OPEN_JTALK, Engine, cast, espeak, pico
from companion.outputs.voice.playing import Loudspeaker, Recording
from companion.outputs.voice.pronunciation import Pronunciation
from companion.outputs.voice.script import ScriptLine
from companion.outputs.voice.sound import Sound
from companion.outputs.voice.troubles import Unspeakable
from companion.outputs.voice.voice import Voice, sentences_of
from companion.scene.roster import Roster
from companion.state.commands import ChangeSetting
from tests.support.process import Running
from tests.support.voices import needs_engines, only_programs, sound_system
from tests.support.waiting import wait_for

pytestmark = needs_engines
START = "10 30 50 70 "
BEFORE_A_TAKE = START + "11 12 13 14 31 51 15 32"
PLAY = ("play", "6nimmt", "--players", "A,B", "--headless", "--voice")


def speaking(code):
    return Language(code, NullTranslations())


class Listener:
    """A table whose voice is on."""

    def __init__(self, table, voice, troubles, folder):
        self.table, self.voice, self.troubles = table, voice, troubles
        self.folder = folder
        table.session.carry_out(ChangeSetting("voice", True))

    def hear(self, **changes):
        self.voice.show(replace(self.table.scene, **changes))

    def play(self, word):
        self.table.play(word)
        self.hear()

    def played_on(self, device):
        path = self.folder / f"{device}.raw"
        return path.read_bytes() if path.exists() else b""


@pytest.fixture
def listener(table, tmp_path, monkeypatch):
    for name, value in sound_system(tmp_path, "default", "pulse").items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("companion.outputs.voice.sound_stream.WAKES_IN", 0)
    troubles = []
    voice = Voice(lambda words: troubles.append(ENGLISH.say(words)), has_screen=True)
    with closing(voice):
        yield Listener(table, voice, troubles, tmp_path)


@pytest.fixture
def heard(listener, monkeypatch):
    """Each sentence becomes a minute of one level. Gives those that were played."""
    levels = count(1)

    def render(_engine, _text):
        return Sound(array("h", [next(levels)] * 480_000).tobytes(), rate=8000)

    def played():
        sound = listener.played_on("default")
        samples = array("h", sound[: len(sound) // 2 * 2])
        return [level for level, _ in groupby(samples) if level]

    monkeypatch.setattr(Engine, "render", render)
    return played


@pytest.mark.parametrize(
    ("code", "program"),
    [
        ("en", "pico2wave"),
        ("de", "pico2wave"),
        ("ja", "open_jtalk"),
        ("nl", "espeak-ng"),
    ],
)
def test_each_language_has_an_engine_that_speaks(code, program):
    casting = cast(speaking(code))
    assert (casting.engine.program, casting.trouble) == (program, None)
    assert 0.5 < casting.engine.render("44").seconds < 2


def test_a_language_without_an_engine_is_spoken_in_english(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", only_programs(tmp_path, "espeak-ng"))
    assert cast(speaking("de")).engine == espeak("de")
    assert cast(speaking("zu")).language is ENGLISH
    casting = cast(speaking("ja"))
    assert (casting.engine, casting.language) == (espeak("en"), ENGLISH)
    assert "apt install open-jtalk " in ENGLISH.say(casting.trouble.words)


@pytest.mark.parametrize(
    ("words", "read"),
    [
        (Name("佐々木"), "ササキ"),
        (Name("Ana"), "アナ"),
        ("は", "ハ"),
        ("-3", "ミヌスサン"),
    ],
)
def test_what_open_jtalk_makes_of_it(words, read, tmp_path):
    class Japanese(NullTranslations):
        def pgettext(self, _context, message):
            return {"minus": "ミヌス"}.get(message, message)

    text = Pronunciation(Language("ja", Japanese()), Roster()).sentence(words)
    trace = tmp_path / "trace"
    replace(OPEN_JTALK, options=(*OPEN_JTALK.options, "-ot", trace)).render(text)
    analysis = trace.read_text().split("\n\n")[0].splitlines()[1:]
    readings = "".join(line.split(",")[9] for line in analysis)
    assert readings.replace("、", "").replace("’", "") == read


def test_open_jtalk_gets_a_long_text_whole_and_a_mute_one_is_no_fault(table):
    scene = table.start("6nimmt").scene
    pieces = sentences_of([ScriptLine("山" * 700)], scene, cast(speaking("ja")))
    assert "".join(piece.text for piece in pieces) == "山" * 700 + "。"
    assert max(len(piece.text.encode()) for piece in pieces) < 1023
    assert OPEN_JTALK.render("ー。").seconds == 0


@pytest.mark.parametrize("engine", [pico("en"), espeak("en"), OPEN_JTALK])
def test_a_text_is_no_option(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert engine.render("-w x -ow x").seconds > 0.5
    assert not (tmp_path / "x").exists()


def test_a_broken_engine_is_named():
    broken = Engine("espeak-ng", ("-v", "nobody"), "-w", ("espeak-ng",))
    with pytest.raises(Unspeakable) as failure:
        broken.render("Hello")
    assert "voice does not exist" in ENGLISH.say(failure.value.trouble.words)


def test_a_take_reaches_the_device_in_the_language_of_the_moment(listener):
    listener.table.start("6nimmt", words=BEFORE_A_TAKE + " 52")
    for code, text in (("en", "Ana takes row 1."), ("de", "Ana takes row 1 .")):
        listener.hear(language=speaking(code))
        samples = pico(code).render(text).samples
        wait_for(lambda samples=samples: samples in listener.played_on("default"))
    assert listener.troubles == []


def test_a_device_is_chosen_from_the_list_and_remembered(listener):
    table = listener.table.start("6nimmt", words="menu")
    assert table.choose("Voice", "Sound device").menu.items[1:] == (
        "The pulse file",
        "Back",
    )
    table.choose("The pulse")
    listener.hear()
    wait_for(lambda: listener.played_on("pulse"))
    assert not listener.played_on("default")
    assert read_settings(table.store.home).voice_device == "pulse"


def test_one_stream_stays_open_and_begins_with_silence_for_hdmi(listener, monkeypatch):
    monkeypatch.setattr("companion.outputs.voice.sound_stream.WAKES_IN", 0.5)
    sound = Sound(b"\1\1" * 800, rate=8000)
    loudspeaker = Loudspeaker()
    for _ in range(2):
        assert loudspeaker.play(Recording("", pico("en"), "default", sound)).finish()
        until = len(listener.played_on("default")) + 6000
        wait_for(lambda until=until: len(listener.played_on("default")) > until)
    loudspeaker.let_go()
    before, between, _after = listener.played_on("default").split(sound.samples)
    assert len(before) >= 8000
    assert set(before) == set(between) == {0}


def test_a_take_outlasts_the_next_card_but_not_an_undo(listener, heard):
    listener.table.start("6nimmt", words=BEFORE_A_TAKE)
    listener.play("52")
    [take] = wait_for(heard)
    listener.play("16")
    until = len(listener.played_on("default")) + 8000
    wait_for(lambda: len(listener.played_on("default")) > until)
    assert heard() == [take]
    assert listener.played_on("default")[-2:] != bytes(2)
    listener.play("undo")
    wait_for(lambda: len(heard()) == 2)


def test_a_question_ends_with_its_answer(listener, heard):
    listener.table.start("6nimmt", words=START + "11 31")
    listener.play("2")
    wait_for(heard)
    listener.play("row1")
    wait_for(lambda: len(heard()) == 2)


def test_a_verdict_waits_for_the_screen_unless_play_goes_on(
    listener, heard, monkeypatch
):
    monkeypatch.setattr("companion.games.inchiki.timing.HELD_BREATH", 100)
    listener.table.start("inchiki", words="i1 2")
    listener.play("cheat")
    time.sleep(0.5)
    assert not heard()
    listener.play("i2")
    wait_for(heard)


@pytest.mark.parametrize(
    ("programs", "why"),
    [
        ((), "apt install espeak-ng"),
        (("pico2wave",), "apt install alsa-utils"),
        (("espeak-ng", "aplay"), "sound device default (audio open error"),
    ],
)
def test_when_nothing_can_be_played_it_says_why_once(
    programs, why, listener, tmp_path, monkeypatch
):
    sound_system(tmp_path)
    monkeypatch.setenv("PATH", only_programs(tmp_path, *programs))
    listener.table.start("6nimmt", words="10")
    for word in ("undo", "redo"):
        listener.play(word)
        wait_for(lambda: listener.troubles)
    listener.voice.close()
    assert [why in trouble for trouble in listener.troubles] == [True]


def test_a_table_with_no_voice_says_so_and_plays_on(home, tmp_path):
    with Running(home, *PLAY, env={"PATH": only_programs(tmp_path)}) as table:
        table.next()
        wait_for(lambda: "apt install espeak-ng" in table.told)
        assert table.ask("10")["rows"][0] == [10]


@pytest.mark.parametrize(
    ("device", "verdict"),
    [("pulse", "A sentence was played on pulse"), ("gone", "device gone (audio open")],
)
def test_doctor_plays_a_sentence(device, verdict, listener):
    findings = examine_voice(Settings(voice=True, voice_device=device), ENGLISH)
    report = " ".join(finding.text for finding in findings)
    assert verdict in report
    assert "pulse (The pulse file)" in report
    assert bool(listener.played_on("pulse")) == (device == "pulse")


def test_the_voice_goes_on_if_a_game_cannot_say_how_long_to_wait(
    listener, monkeypatch, output_faults
):
    monkeypatch.setattr(NimmtPresentation, "seconds_of_suspense", lambda *_: 1 / 0)
    listener.table.start("6nimmt", words="10 20 30 40 5 41 42")
    listener.play("row1")
    wait_for(lambda: listener.played_on("default"))
    assert output_faults
    output_faults.clear()
