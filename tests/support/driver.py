"""A table with a real journal, driven in the test's own thread."""

from dataclasses import replace
from random import Random

from companion.demo.hands import TAGS, enrol_demo_decks
from companion.engine.inputs import Origin, Source
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.scene.as_json import scene_json, view_json
from companion.state.commands import Start
from companion.table.pace import Pace
from companion.table.router import InputRouter
from companion.table.session import Session
from tests.support.records import move
from tests.support.script import next_word

NAMES = ["Ana", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo"]


def uid_of(word, deck="6nimmt", copy=0):
    decks = (deck, "controls")
    return [tag.uid for tag in TAGS if tag.word == word and tag.deck in decks][copy]


def worded(menu, language=ENGLISH):
    """The menu with strings in place of its words."""
    say = language.say
    return replace(
        menu,
        title=say(menu.title),
        big=say(menu.big),
        lines=tuple(map(say, menu.lines)),
        grid=tuple(tuple(map(say, row)) for row in menu.grid),
        items=tuple(map(say, menu.items)),
    )


class FakeProcess:
    can_power_off = True
    web_url = phones = None
    left = False
    readers = ()

    def leave(self):
        self.left = True

    def use_readers(self, specs):
        self.readers = list(specs)


class TableDriver:
    """Its menus, views and answers are read in English, whatever the table speaks."""

    def __init__(self, store, language=ENGLISH):
        self.store, self.process, self.scenes = store, FakeProcess(), []
        self.timers = []
        self.now = 0.0
        pace = Pace(lambda: self.now)
        self.session = Session(store, self.process, language=language, pace=pace)
        self.router = InputRouter(self.session, self.scenes.append, self.later)

    def later(self, _seconds, job):
        self.timers.append(job)

    def pause(self, seconds):
        """Let that time pass, and then every timer ring."""
        self.now += seconds
        timers, self.timers[:] = list(self.timers), []
        for job in timers:
            job()
        return self

    @property
    def scene(self):
        return self.scenes[-1]

    @property
    def json(self):
        return scene_json(self.scene)

    @property
    def view(self):
        return view_json(self.scene.view)

    @property
    def menu(self):
        return self.scene.menu and worded(self.scene.menu)

    @property
    def answer(self):
        return ENGLISH.say(self.scene.answer.text)

    @property
    def refusal(self):
        is_refused = self.scene.fresh and self.scene.refusal is not None
        return self.answer if is_refused else None

    @property
    def timeline(self):
        return self.session.state().playing.timeline

    def start(self, game, players=NAMES[:3], words="", **options):
        self.session.carry_out(Start(make_setup(game, players, options)))
        self.router.show()
        return self.play(words)

    def with_decks(self):
        enrol_demo_decks(self.store.tags)
        return self

    def press(self, word):
        self.router.press(move(word))
        return self

    def play(self, words):
        for word in words.split():
            assert not self.press(word).refusal, (word, self.refusal)
        return self

    def tap(self, *uids):
        for uid in uids:
            self.router.tap(Origin(Source.READER, "rc522", uid))
        return self

    def type(self, line):
        self.router.type(line, Origin(Source.KEYBOARD))
        return self

    def choose(self, *beginnings):
        for beginning in beginnings:
            items = self.menu.items
            found = [at for at, item in enumerate(items) if item.startswith(beginning)]
            assert found, (beginning, items, self.refusal)
            self.router.pick(found[0])
        return self

    def play_until(self, reached, seed=1):
        luck = Random(seed)
        for _ in range(5000):
            if reached(self.scene.view):
                return self
            self.press(next_word(self.scene.view, luck))
        raise AssertionError("the game never got there")

    def finish(self, seed=1):
        return self.play_until(lambda view: view.finished, seed)
