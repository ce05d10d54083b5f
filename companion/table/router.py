"""Turns each input into a word, hands it to the open page or the game, and publishes one scene."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from companion.engine.contract import Refused
from companion.engine.errors import BadInput
from companion.engine.names import find_name
from companion.engine.words import ROWS, split_words, tidy
from companion.games.decks import DECKS, is_control
from companion.menus.desk import Desk, Page
from companion.menus.home import GameMenu, Home
from companion.menus.mend import mend
from companion.menus.navigation import (
    PICKS,
    STEPS,
    drawn,
    is_navigation,
    navigate,
    pick,
)
from companion.menus.new_game import new_game, rematch
from companion.menus.simple import how_to_play, phones, shut_down
from companion.menus.sticker import NewSticker
from companion.scene.scene import Answer, Output, ReaderState, Scene, Stamp
from hardware.faults import DeviceFault
from hardware.readers.reader import ReaderEvent

LONGEST_LINE = 2000
#: Control cards that work from any page.
_ANYWHERE = {"newgame": new_game, "rematch": rematch, "shutdown": shut_down}
_PAGES: dict[str, Callable[[Desk], Page]] = {
    "menu": GameMenu,
    "mend": mend,
    "phones": phones,
    "help": lambda desk: how_to_play(desk, desk.match.setup.game),
}


class InputRouter:
    """Not for two threads at once: `Inbox` lines inputs up."""

    def __init__(self, desk: Desk, outputs: Sequence[Output]) -> None:
        self.desk = desk
        self._outputs = outputs
        self._pointed = 0

    def tap(self, uid: str) -> None:
        with self._answering():
            if not (self.desk.pages and self.desk.pages[-1].on_tag(uid)):
                self._handle(self._word_of(uid), uid)

    def press(self, word: str) -> None:
        with self._answering():
            self._handle(word)

    def pick(self, item: int) -> None:
        if self.desk.pages:
            with self._answering():
                pick(self.desk.pages[-1], item)

    def type(self, line: str) -> None:
        """The words of a line, up to the first that is refused."""
        if len(line) > LONGEST_LINE:
            with self._answering():
                raise Refused(
                    f"That line is longer than {LONGEST_LINE} characters. Type less at once."
                )
            return
        words = self._words_in(line)
        if words and self.desk.pages and not self._only_notices_open():
            with self._answering():
                self._type_in_menu(line, words)
            return
        for word in words:
            self.press(word)
            if self.desk.answer and self.desk.answer.kind == "refused":
                break

    def hear(self, event: ReaderEvent) -> None:
        if event.event == "arrived" and event.uid:
            self.tap(event.uid)
        elif event.event in ("ready", "lost") and event.reader in self.desk.readers:
            state = ReaderState(event.reader, event.event, event.fault)
            if self.desk.readers[event.reader] != state:
                self.desk.readers[event.reader] = state
                self.show()

    def show(self, fresh: bool = False) -> None:
        desk, game = self.desk, self.desk.game
        if not game and not desk.pages:
            desk.open(Home(desk))
        scene = Scene(
            view=game.timeline.match.view() if game else None,
            menu=drawn(desk.pages[-1]) if desk.pages else None,
            answer=desk.answer,
            fresh=fresh,
            readers=tuple(desk.readers.values()),
            pointed=self._pointed if self._names_to_choose() else None,
            stamp=Stamp(game.uuid, game.started, game.ended) if game else None,
            web_url=desk.host.web_url,
        )
        for output in self._outputs:
            output(scene)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        self.desk.say("")
        try:
            yield
        except (Refused, BadInput, DeviceFault) as refusal:
            self.desk.answer = Answer("refused", str(refusal))
        self.show(fresh=True)

    def _word_of(self, uid: str) -> str:
        desk, tag = self.desk, self.desk.tag_for(uid)
        if tag is None and desk.pages:
            raise Refused("This tag is unknown. Enrol it under Decks.")
        if tag is None:
            desk.unknown_uid = uid
            raise Refused(
                "This tag is unknown. Type the card, or Confirm to make the tag its new sticker."
            )
        if (
            not is_control(tag.word)
            and desk.game
            and tag.deck != desk.match.setup.game.name
        ):
            raise Refused(
                f"That card belongs to {DECKS[tag.deck].title}, another game. Put it aside."
            )
        return tag.word

    def _words_in(self, line: str) -> list[str]:
        """On a line of its own, a name with spaces needs no quotes."""
        whole, words = tidy(line), split_words(line)
        if not self.desk.game:
            return words
        match = self.desk.match
        named = whole.startswith("@") and find_name(whole[1:], match.seated)
        reseats = (
            re.match(r"(join[0-9]*|leave)=[^=#]*$", whole)
            and not match.setup.game.cards.keys() & words
        )
        return [whole] if named or reseats else words

    def _only_notices_open(self) -> bool:
        """With nothing to choose from, a typed 1 is the card."""
        return self.desk.unfinished and all(
            page.yields_to_play and len(page.entries()) == 1 for page in self.desk.pages
        )

    def _type_in_menu(self, line: str, words: Sequence[str]) -> None:
        desk, page = self.desk, self.desk.pages[-1]
        # A page would answer a 3 and an ant differently, so it gets neither unless it asks for them.
        secret = desk.unfinished and any(map(desk.match.setup.game.is_secret, words))
        could_be_counts = (
            len(words) > 1 and desk.unfinished and not desk.match.round.face_down
        )
        steers = len(words) == 1 and is_navigation(words[0])
        if (
            not steers
            and (not secret or could_be_counts or page.menu().hidden)
            and page.on_text(line)
        ):
            return
        if secret:
            raise Refused(
                "A menu is open. Choose with the arrows and Enter, or go back with Esc."
            )
        for word in words:
            self._handle(f"row{word}" if desk.pages and f"row{word}" in ROWS else word)

    def _handle(self, word: str, uid: str | None = None) -> None:
        desk = self.desk
        if desk.pages and navigate(desk.pages[-1], word):
            return
        if word in _ANYWHERE:
            _ANYWHERE[word](desk).act()
        elif word == "menu" and desk.pages:
            desk.pages.clear()
        elif word in _PAGES:
            desk.open(_PAGES[word](desk))
        elif not desk.pages or (
            desk.game and all(page.yields_to_play for page in desk.pages)
        ):
            self._play(word, uid)
        else:
            raise Refused("A menu is open. Choose from it, or go back with Undo.")

    def _play(self, word: str, uid: str | None) -> None:
        desk, names = self.desk, self._names_to_choose()
        if names and word in STEPS:
            self._pointed = (self._pointed + STEPS[word]) % len(names)
            desk.say(f"{names[self._pointed][1:]}?")
            return
        if word == "confirm" and desk.unknown_uid:
            desk.open(NewSticker(desk))
            return
        if word == "confirm" and not names:
            if desk.unfinished:
                raise Refused(
                    f"There is nothing to confirm. {desk.match.prompt().text}"
                )
            desk.open(GameMenu(desk))
            return
        if word == "undo":
            desk.undo(uid)
        elif word == "redo":
            desk.redo(uid)
        else:
            desk.play(names[self._pointed] if names and word in PICKS else word, uid)
        self._pointed = 0

    def _names_to_choose(self) -> list[str]:
        choices = self.desk.match.prompt().choices if self.desk.game else ()
        names = [choice.word for choice in choices if choice.word.startswith("@")]
        self._pointed = min(self._pointed, max(len(names) - 1, 0))
        return names
