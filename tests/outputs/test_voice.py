import os
import wave
from contextlib import closing, suppress

import pytest

from companion.outputs.voice import speaker as voice
from companion.outputs.voice.speech import speech_for
from tests.support.process import Running
from tests.support.waiting import wait_for

START = "10 30 50 70 "


def said(table):
    return speech_for(table.scene, table.scenes[-2])


def test_what_is_said(table):
    table.start("6nimmt", words=START + "11 51", turns="in-turn")
    assert said(table) == "Ben, 51, row 3. Cho's card."
    assert said(table.play("2")).startswith(
        "Cho, 2. Cho, your 2 is too low. Choose a row to take. Row 1 costs 8."
    )
    assert said(table.play("row1")) == "Cho, 2, row 1. Cho takes 8. Ana's card."
    assert said(table.play("undo")).startswith("Undone: row 1. Cho, your 2")
    assert (
        said(table.start("inchiki", words="i1 2 cheat"))
        == "Caught! The cards go back. Ana draws 2. Ben: instruction."
    )


def test_menus_are_spoken(table):
    assert said(table.start("6nimmt", words="menu")) == "Menu. Back to the game."
    assert said(table.play("pass")) == "Mend a tap, the scores or the seats."


def test_a_name_is_only_ever_words(table):
    table.start(
        "6nimmt", ["[[h@l'oU]]", "<audio/>", "山田", "さくら"], START + "11 12 13 14"
    )
    assert not set("[]<>") & set(said(table))
    picture = table.scene.roster.badge("山田").picture.word.capitalize()
    assert f"{picture}, 13, row 1. Sakura, 14" in said(table)


@pytest.mark.skipif(not voice.is_installed(), reason="espeak-ng is not installed")
def test_real_audio_is_rendered_and_a_name_is_no_option(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    audio = tmp_path / "said.wav"

    def seconds():
        with suppress(OSError, EOFError, wave.Error), wave.open(str(audio)) as sound:
            frames = sound.readframes(10**7)
            return len(set(frames)) > 100 and len(frames) / 2 / sound.getframerate()
        return 0

    with closing(voice.Voice(["-w", str(audio)])) as speaker:
        speaker.show(
            table.start("6nimmt", ["-w stolen.wav", "Ben"], START + "44").scene
        )
        wait_for(lambda: seconds() > 2)
    assert not (tmp_path / "stolen.wav").exists()


def test_a_new_tap_cuts_off_the_old_speech(table, tmp_path, monkeypatch):
    (program := tmp_path / "espeak-ng").write_text(
        f'#!/bin/sh\necho "$$ $(cat)" >> {tmp_path}/log\nexec sleep 60\n'
    )
    program.chmod(0o755)
    (log := tmp_path / "log").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with closing(voice.Voice()) as speaker:
        speaker.show(table.start("6nimmt", words="10").scene)
        first = wait_for(log.read_text)
        speaker.show(table.play("undo").scene)
        wait_for(lambda: "Undone" in log.read_text())
        with pytest.raises(ProcessLookupError):
            os.kill(int(first.split()[0]), 0)


def test_without_espeak_it_says_how_to_get_it_and_plays_on(home, capfd):
    with Running(
        home,
        "play",
        "6nimmt",
        "--players",
        "A,B",
        "--headless",
        "--voice",
        env={"PATH": ""},
    ) as table:
        table.next()
        assert table.ask("10")["rows"][0] == [10]
    assert "apt install espeak-ng" in capfd.readouterr().err
