"""Whole games in a real process, on an RC522, a serial sketch and a Wi-Fi pad."""

import time
from contextlib import ExitStack
from random import Random

import pytest

from companion.demo.hands import TAGS, enrol_demo_decks
from companion.demo.players import whose_move
from companion.engine.notation import parse
from companion.games.setup import make_setup
from companion.scene.as_json import view_json
from companion.storage.store import open_store
from hardware.simulated.serial_devices import SimulatedSketch
from hardware.simulated.wifi_pad import SimulatedTapPad
from tests.support.driver import NAMES, uid_of
from tests.support.far_chip import FarRc522
from tests.support.mosquitto import Mosquitto
from tests.support.process import Running
from tests.support.script import script
from tests.support.waiting import wait_for

PLAYERS = NAMES[:3]
#: After this, every kind of reader takes a tag for one that has come anew.
AWAY_FOR = 2.0


class MixedTable:
    """Ana has the RC522, Ben the sketch and Cho the Wi-Fi pad. `None` is the middle."""

    def __init__(self, stack, home, folder):
        self._stack, self._home = stack, home
        broker = stack.enter_context(Mosquitto(folder / "broker"))
        self.readers = {
            "Ana": FarRc522(folder / "tags"),
            "Ben": stack.enter_context(
                SimulatedSketch(folder / "ben", repeats_every=1)
            ),
            "Cho": stack.enter_context(SimulatedTapPad(broker.port, "pads/cho")),
            None: stack.enter_context(SimulatedSketch(folder / "middle")),
        }
        self._options = [
            *("--headless", "--reader", f"lines:{folder}/middle", "--pad", "rc522"),
            *("--pad", f"lines:{folder}/ben", "--pad", self.readers["Cho"].spec),
        ]
        self.lying, self._lifted = [], {}
        with open_store(home, "write") as store:
            enrol_demo_decks(store.tags)

    def switch_on(self, *game):
        env = self.readers["Ana"].env
        running = Running(self._home, "play", *game, *self._options, env=env)
        self.process = self._stack.enter_context(running)
        self.view = self.process.next()

    def lose_power(self):
        before = self.view
        assert self.process.kill() == []
        self.switch_on("--resume")
        assert self.view | {"id": ""} == before | {"id": ""}

    def put(self, player, word):
        tags = [tag for tag in TAGS if tag.deck in (self.view["game"], "controls")]
        uids = [tag.uid for tag in tags if tag.word == word]
        free = [uid for uid in uids if uid not in dict(self.lying)]
        uid = min(free, key=lambda uid: self._lifted.get((uid, player), 0))
        away = time.monotonic() - self._lifted.get((uid, player), 0)
        time.sleep(max(0, AWAY_FOR - away))
        self.readers[player].place(uid)
        self.lying.append((uid, player))

    def play(self, player, word):
        self.put(player, word)
        return self.answer()

    def answer(self):
        self.view = self.process.next()
        assert "refused" not in self.view, self.view["refused"]
        return self.view

    def lift(self, keep=0):
        while len(self.lying) > keep:
            uid, player = self.lying.pop()
            self.readers[player].lift(uid)
            self._lifted[uid, player] = time.monotonic()

    def unplug(self, player):
        self._await_news(self.readers[player].unplug, ": lost.")

    def plug(self, player):
        self._await_news(self.readers[player].plug, ": ready.")

    def _await_news(self, cause, words):
        old_news = len(self.process.told)
        cause()
        wait_for(lambda: words in self.process.told[old_news:])


@pytest.fixture
def mixed(home, tmp_path):
    with ExitStack() as stack:
        yield MixedTable(stack, home, tmp_path)


def start(mixed, game, seed):
    """Gives the words of a game that one reader would hear, each after its view."""
    words, views = script(make_setup(game, PLAYERS, {"rounds": "1"}), seed)
    mixed.switch_on(game, "--players", ",".join(PLAYERS), "--option", "rounds=1")
    return list(zip(views, words, strict=False)), views[-1]


def assert_ends_alike(mixed, expected):
    assert expected.finished
    assert {**mixed.view, "id": "", "events": ""} == {
        **view_json(expected),
        "id": "",
        "events": "",
    }


def test_a_game_of_6_nimmt(mixed):
    moves, expected = start(mixed, "6nimmt", seed=1)
    spare = sorted(set(map(str, range(1, 105))) - {word for _, word in moves})
    trick, tricks, luck = {}, 0, Random(1)
    for view, word in moves:
        if view.prompt.player is None or view.prompt.question:
            mixed.play(view.prompt.player or luck.choice(PLAYERS), word)
            mixed.lift()
            continue
        trick[view.prompt.player] = word
        if len(trick) == len(PLAYERS):
            tricks += 1
            play_trick(mixed, tricks, trick, luck.sample(PLAYERS, 3), spare)
            trick = {}
    assert_ends_alike(mixed, expected)


def play_trick(mixed, number, cards, order, spare):
    readers = {player: player for player in order}
    if number == 2:  # everybody changes their mind
        assert mixed.play("Ana", spare[0])["laid"] == ["Ana"]
        mixed.lift()
        assert mixed.answer()["laid"] == []
        order = ["Ben", "Cho", "Ana"]
        mixed.play("Ben", spare[1])
        assert mixed.play("Cho", spare[2])["laid"] == ["Ben", "Cho"]
        mixed.lift()
    if number in (4, 6):
        lost = {4: "Ben", 6: "Cho"}[number]
        mixed.unplug(lost)
        readers[lost] = None
    if number == 8:
        order = PLAYERS
    for player in order:
        if number == 8 and player == "Cho":
            mixed.lose_power()
        assert player in mixed.play(readers[player], cards[player])["laid"]
    revealed = mixed.answer()
    assert {play["player"]: str(play["card"]) for play in revealed["trick"]} == cards
    mixed.lift()
    if number in (4, 6):
        mixed.plug(lost)


def test_a_game_of_inchiki(mixed):
    moves, expected = start(mixed, "inchiki", seed=4)
    lost, mishaps = None, ["swap", "power", "unplug"]
    for view, word in moves:
        player = whose_move(view, parse(word))
        if mixed.view["face_down"] and mishaps:
            match mishaps.pop(0):
                case "swap":
                    swap_the_last_card(mixed)
                case "power":
                    mixed.lose_power()
                case "unplug":
                    mixed.unplug(lost := "Cho")
        if not mixed.play(None if player == lost else player, word)["face_down"]:
            mixed.lift()
    assert not mishaps
    assert_ends_alike(mixed, expected)


def swap_the_last_card(mixed):
    """For another of its kind, while a neighbour's ant brushes their own pad."""
    uid, player = mixed.lying[-1]
    before = mixed.view["face_down"]
    assert mixed.play(None, "undo")["face_down"] == before - 1
    mixed.readers[mixed.view["judge"]].place(ant := uid_of("ant", "inchiki", copy=4))
    word = next(tag.word for tag in TAGS if tag.uid == uid)
    assert mixed.play(player, word)["face_down"] == before
    mixed.readers[mixed.view["judge"]].lift(ant)
