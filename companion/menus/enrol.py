"""Teaching the companion which tag is which card. Each tap is stored at once, so pausing is just leaving."""

from dataclasses import dataclass
from functools import partial

from companion.engine.contract import CardGroup, Refused
from companion.engine.words import tidy
from companion.games.decks import (
    CONTROL_DECK,
    CONTROLS,
    DECKS,
    STEERING,
    Deck,
    Tag,
    is_control,
)
from companion.menus.desk import Desk, Entry, Page, holds_secrets
from companion.menus.new_game import known_names
from companion.menus.simple import Notice
from companion.scene.scene import Menu

SECRETS_IN_PLAY = "That would name secret cards, and a round is under way. Finish it, or start another game."


@dataclass(frozen=True)
class _Done:
    """One step, as `back` needs it."""

    place: int
    uid: str | None = None
    meant: tuple[Tag, ...] = ()


class Enrol(Page):
    def __init__(self, desk: Desk, deck: Deck) -> None:
        super().__init__(desk)
        if holds_secrets(desk.game) and desk.match.round.begun:
            raise Refused(SECRETS_IN_PLAY)
        self._deck = deck
        self._words = list(deck.cards)
        self._done: list[_Done] = []
        #: A tag that is in use, and waits to be moved here.
        self._contested: str | None = None
        counts = desk.store.tags.counts(deck)
        if deck.one_of_each:
            self._skipping = set(counts) if len(counts) < len(self._words) else set()
            self._place = self._next_place(-1)
        else:
            self._skipping = set()
            unfinished = counts.total() < deck.in_box
            begun = [place for place, word in enumerate(self._words) if counts[word]]
            self._place = begun[-1] if begun and unfinished else 0

    def menu(self) -> Menu:
        word, counts = self._words[self._place], self.desk.store.tags.counts(self._deck)
        label = self._deck.cards[word]
        if self._deck.one_of_each:
            big, line = (
                f"Tap {label}",
                "One tap for each card. Undo goes back, Pass skips.",
            )
        else:
            big, line = (
                f"Tap every {label}",
                f"{counts[word]} so far. Then go on: Pass. Undo takes one back.",
            )
        progress = (counts.total(), self._deck.in_box)
        return Menu(f"Enrol {self._deck.title}", big, (line,), progress=progress)

    def entries(self) -> list[Entry]:
        moving = (
            [Entry("Move the tag to this card", partial(self._enrol, self._contested))]
            if self._contested
            else []
        )
        return [
            *moving,
            Entry("Skip" if self._deck.one_of_each else "Go on", self._go_on, "pass"),
            Entry("Back one", self._step_back, "undo"),
            Entry("Pause: go on another time", self.back, "menu"),
        ]

    def on_tag(self, uid: str) -> bool:
        word, meant = self._words[self._place], self.desk.store.tags.with_uid(uid)
        if not meant or (
            self._deck.one_of_each and any(self._is_wanted(tag) for tag in meant)
        ):
            self._enrol(uid)
            return True
        if any(map(self._is_wanted, meant)):
            raise Refused(f"That {word} is already counted. Tap another, or go on.")
        tag = meant[0]
        if tag.word in (STEERING if self._deck is CONTROL_DECK else CONTROLS):
            is_doubled_tap = (
                self._done and self._done[-1].uid == uid and not self._contested
            )
            if is_doubled_tap:
                raise Refused(f"That one is enrolled. {self.menu().big}.")
            return False
        self._contested, self.cursor = uid, 0
        raise Refused(
            f"That tag is {DECKS[tag.deck].label(tag.word)}. Tap the right card, or Confirm to move it."
        )

    def _is_wanted(self, tag: Tag) -> bool:
        return tag.word == self._words[self._place] and (
            tag.deck == self._deck.name or is_control(tag.word)
        )

    def _enrol(self, uid: str) -> None:
        word, tags = self._words[self._place], self.desk.store.tags
        meant = tuple(tags.with_uid(uid))
        tags.assign(uid, [Tag(self._deck.name, uid, word)])
        self._done.append(_Done(self._place, uid, meant))
        self._move_to(
            self._next_place(self._place) if self._deck.one_of_each else self._place
        )
        self.desk.say(f"Enrolled: {self._deck.cards[word]}.")

    def _go_on(self) -> None:
        self._done.append(_Done(self._place))
        self._move_to(self._next_place(self._place))

    def _step_back(self) -> None:
        if not self._done and not self._place:
            self.back()
            return
        last = self._done[-1] if self._done else _Done(self._place - 1)
        if last.uid:
            self.desk.store.tags.assign(last.uid, last.meant)
            self.desk.say("The last tag was taken back.")
        del self._done[-1:]
        self._move_to(last.place)

    def _next_place(self, place: int) -> int:
        later = range(place + 1, len(self._words))
        return next(
            (at for at in later if self._words[at] not in self._skipping),
            len(self._words),
        )

    def _move_to(self, place: int) -> None:
        self._contested, self.cursor = None, 0
        if place < len(self._words):
            self._place = place
        else:
            self.desk.swap(Notice(self.desk, self._summary(), "Done"))

    def _summary(self) -> Menu:
        counts = self.desk.store.tags.counts(self._deck)
        rows = [
            (group.label, str(group.total_in(counts)), str(group.in_box))
            for group in self._deck.groups
        ]
        whole = all(
            group.total_in(counts) == group.in_box for group in self._deck.groups
        )
        lines = (
            ()
            if whole
            else (
                "The counts differ from a full set. Enrol again to add what is missing.",
            )
        )
        grid = (("Cards", "Enrolled", "In the box"), *rows)
        return Menu(
            f"Enrol {self._deck.title}",
            "All enrolled!" if whole else "Enrolled",
            lines,
            grid,
        )


class NameCards(Page):
    def menu(self) -> Menu:
        return Menu("Enrol name cards", "Whose card?", ask="A name")

    def entries(self) -> list[Entry]:
        return [
            *(
                Entry(name, partial(self._enrol, name))
                for name in known_names(self.desk)
            ),
            *super().entries(),
        ]

    def on_text(self, line: str) -> bool:
        if tidy(line).isdigit():
            return False
        self._enrol(line.strip().removeprefix("@"))
        return True

    def _enrol(self, name: str) -> None:
        word = CONTROL_DECK.word_for("@" + name)
        group = CardGroup("name cards", {word: f"{word[1:]}'s card"}, 1)
        self.desk.open(
            Enrol(self.desk, Deck(CONTROL_DECK.name, "a name card", (group,)))
        )
