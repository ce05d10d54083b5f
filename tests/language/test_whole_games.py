"""A game in each language, with cards alone, on the simulated chip."""

import threading
from dataclasses import replace
from itertools import cycle

import pytest

from companion.demo.hands import DemoHands, enrol_demo_decks
from companion.games.registry import GAMES
from companion.language.catalogues import available_languages, load_language, own_name
from companion.language.language import ENGLISH
from companion.outputs.voice.pronunciation import Pronunciation
from companion.storage.store import open_store
from tests.support.driver import uid_of
from tests.support.frames import cut_off, frame_for, screen_text
from tests.support.tapper import Tapper
from tests.support.voices import said_after_all

SMALLEST = (80, 24)
DEADLINE = 90


def play_a_round(home, code, game):
    with open_store(home, "play") as store:
        enrol_demo_decks(store.tags)
    table = Tapper(home)
    hands = DemoHands(table.chip, seed=3, pace=0)
    deadline = threading.Timer(DEADLINE, hands.stop)
    with table.switched_on(hands.show):
        table.choose("Language", own_name(code))
        table.tap(uid_of("newgame"))
        table.choose(ENGLISH.say(game.title), *["Seat a guest"] * 3)
        table.choose("Options", "Rounds", "1", "Done", "Start")
        deadline.start()
        hands.play(on_finish=hands.stop)
        deadline.cancel()
    return table.scenes


@pytest.mark.parametrize(
    ("code", "game"), list(zip(available_languages()[1:], cycle(GAMES)))
)
def test_from_the_choice_of_language_to_the_winner(home, code, game):
    scenes, language = play_a_round(home, code, GAMES[game]), load_language(code)
    for scene in scenes:
        assert cut_off(frame_for(scene, SMALLEST), SMALLEST) == []
    end = scenes[-1]
    assert end.view.finished
    winner = end.view.prompt.ask
    assert language.say(winner) != ENGLISH.say(winner)
    assert language.say(winner) in screen_text(end, SMALLEST)
    heard = Pronunciation(language, end.roster).sentence(winner)
    assert heard in said_after_all([replace(end, fresh=True)])
