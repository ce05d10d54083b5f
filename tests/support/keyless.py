"""Hands that work a table with the first release's control cards, or with buttons."""

from dataclasses import replace

from companion.engine.errors import Explained
from companion.engine.inputs import Input, Origin, Source
from companion.engine.notation import parse
from companion.language.language import ENGLISH
from companion.scene.panel import BUTTONS
from companion.state.commands import MoveCursor, Several
from tests.support.driver import uid_of

ROWS = ("row1", "row2", "row3", "row4")
#: What an item means that can be chosen, and then says no.
REFUSED = object()


class Hand:
    """It gives the table nothing but its own `words`, and counts them."""

    words = ()
    yes = ""

    def __init__(self, table):
        self.table, self.inputs = table, 0

    def give(self, word):
        raise NotImplementedError

    def press(self, *words):
        for word in words:
            assert word in self.words, f"There is no card or button for {word}"
            self.inputs += 1
            self.give(word)
        return self

    def pick(self, item):
        ways = filter(None, (self._way(item, step) for step in ("row4", "pass")))
        way = min(ways, key=len, default=None)
        if not way and self.table.menu.items[item] == "Back":
            way = ["undo"]
        assert way, f"Nothing picks item {item} of {self.table.menu}"
        return self.press(*way)

    def choose(self, *beginnings):
        """By the items' English."""
        for beginning in beginnings:
            items = self.table.menu.items
            found = [at for at, item in enumerate(items) if item.startswith(beginning)]
            assert found, (beginning, items, self.table.refusal)
            self.pick(found[0])
        return self

    def spell(self, letters):
        """As the keypad says: the number beside the key, until the key is pressed."""
        for letter in letters:
            while True:
                keypad = self.table.scene.menu.keypad
                keys = [key for line in keypad.lines for key in line]
                [wanted] = [key for key in keys if ENGLISH.say(key.label) == letter]
                self.press(f"row{wanted.number}")
                if sum(key.number == wanted.number for key in keys) == 1:
                    break
        return self

    def enter(self, *entries):
        """Each at a keypad of its own."""
        for entry in entries:
            self.spell(str(entry)).press(self.yes)
        return self

    def _way(self, item, step):
        opened, steps = self.table.session.pages[-1], []
        menu = self.table.scene.menu
        for _ in menu.items:
            endings = [self.yes] if opened.cursor == item else []
            if number := replace(menu, cursor=opened.cursor).number_of(item):
                endings.append(f"row{number}")
            for ending in (*endings, step):
                meant = self._meaning(opened, ending)
                if meant is REFUSED and ending in endings:
                    return [*steps, ending]
                if (
                    isinstance(meant, Several)
                    and MoveCursor(item) in meant.commands[:1]
                ):
                    return [*steps, ending]
            if not isinstance(meant, MoveCursor):
                return None
            opened, steps = replace(opened, cursor=meant.item), [*steps, step]
        return None

    def _meaning(self, opened, word):
        try:
            return opened.navigate(self.table.session.state(), Input(parse(word)))
        except Explained:
            return REFUSED


class Cards(Hand):
    words = (
        *("confirm", "pass", "undo", *ROWS, "cheat", "honest", "menu"),
        *("newgame", "rematch", "redo", "mend", "shutdown"),
    )
    yes = "confirm"

    def give(self, word):
        self.table.tap(uid_of(word))
        if self.table.answer.endswith("Tap it again to use it."):
            self.table.tap(uid_of(word))


class Buttons(Hand):
    #: Holding the undo button gives `menu`.
    words = (*BUTTONS, "menu")
    yes = "honest"

    def give(self, word):
        self.table.router.press(Input(parse(word), Origin(Source.BUTTON)))
