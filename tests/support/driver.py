"""A table with a real journal, driven in the test's own thread."""

from random import Random

from companion.demo.hands import TAGS, enrol_demo_decks
from companion.demo.players import next_word
from companion.games.setup import make_setup
from companion.menus.desk import Desk
from companion.table.router import InputRouter

NAMES = ["Ana", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo"]


def uid_of(word, deck="6nimmt", copy=0):
    return [
        tag.uid for tag in TAGS if tag.word == word and tag.deck in (deck, "controls")
    ][copy]


class ProcessControl:
    can_power_off = True
    web_url = None
    left = False
    readers = ()

    def leave(self):
        self.left = True

    def use_readers(self, specs):
        self.readers = specs


class TableDriver:
    def __init__(self, store):
        self.store, self.host, self.scenes = store, ProcessControl(), []
        self.desk = Desk(store, self.host)
        self.router = InputRouter(self.desk, [self.scenes.append])

    @property
    def scene(self):
        return self.scenes[-1]

    @property
    def view(self):
        return self.scene.view.as_json()

    @property
    def menu(self):
        return self.scene.menu

    @property
    def refusal(self):
        return self.scene.as_json().get("refused")

    def start(self, game, players=NAMES[:3], words="", **options):
        self.desk.start(make_setup(game, players, options))
        self.router.show()
        return self.play(words)

    def with_decks(self):
        enrol_demo_decks(self.store.tags)
        return self

    def play(self, words):
        for word in words.split():
            self.router.press(word)
            assert not self.refusal, (word, self.refusal)
        return self

    def tap(self, *uids):
        for uid in uids:
            self.router.tap(uid)
        return self

    def type(self, line):
        self.router.type(line)
        return self

    def choose(self, *beginnings):
        for beginning in beginnings:
            found = [
                at
                for at, item in enumerate(self.menu.items)
                if item.startswith(beginning)
            ]
            assert found, (beginning, self.menu.items, self.refusal)
            self.router.pick(found[0])
        return self

    def play_until(self, reached, seed=1):
        luck = Random(seed)
        for _ in range(5000):
            if reached(self.scene.view):
                return self
            self.router.press(next_word(self.scene.view, luck))
        raise AssertionError("the game never got there")

    def finish(self, seed=1):
        return self.play_until(lambda view: view.finished, seed)
