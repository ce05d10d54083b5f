"""The decks' page, and check mode."""

from collections import Counter
from functools import partial

from companion.engine.contract import Refused
from companion.games.decks import CONTROL_DECK, DECKS, Deck, is_control
from companion.menus.desk import Desk, Entry, Page, holds_secrets
from companion.menus.enrol import SECRETS_IN_PLAY, Enrol, NameCards
from companion.scene.scene import Menu


class Decks(Page):
    def menu(self) -> Menu:
        rows = []
        for deck in DECKS.values():
            counts = self.desk.store.tags.counts(deck)
            for group in deck.groups:
                label = (
                    group.label
                    if deck is CONTROL_DECK
                    else f"{deck.title} {group.label}"
                )
                rows.append((label, str(group.total_in(counts)), str(group.in_box)))
        return Menu("Decks", grid=(("Deck", "Enrolled", "Of"), *rows))

    def entries(self) -> list[Entry]:
        return [
            *(
                self.opens(f"Enrol {deck.title}", partial(Enrol, deck=deck))
                for deck in DECKS.values()
            ),
            self.opens("Enrol name cards", NameCards),
            *(
                self.opens(f"Check {deck.title}", partial(Check, deck=deck))
                for deck in DECKS.values()
            ),
            Entry("Back", self.back),
        ]


class Check(Page):
    """Names any tapped card, and lists those not yet seen."""

    def __init__(self, desk: Desk, deck: Deck) -> None:
        super().__init__(desk)
        if holds_secrets(desk.game):
            raise Refused(SECRETS_IN_PLAY)
        self._deck = deck
        self._tags = [
            tag for tag in desk.store.tags.of_deck(deck) if tag.word in deck.cards
        ]
        self._enrolled = desk.store.tags.counts(deck)
        self._seen: set[str] = set()
        self._last = ""

    def menu(self) -> Menu:
        seen = Counter(tag.word for tag in self._tags if tag.uid in self._seen)
        missing = self._enrolled - seen
        unseen = [
            word if left == 1 else f"{word} (x{left})" for word, left in missing.items()
        ]
        lines = [
            "Not yet seen: " + ", ".join(unseen)
            if unseen
            else "Every enrolled card has been seen."
        ]
        if self._deck.one_of_each and (
            bare := [word for word in self._deck.cards if not self._enrolled[word]]
        ):
            lines.append("Not enrolled: " + ", ".join(bare))
        total = self._enrolled.total()
        progress = (total - missing.total(), total)
        return Menu(
            f"Check {self._deck.title}",
            self._last or "Tap any card",
            tuple(lines),
            progress=progress,
        )

    def on_tag(self, uid: str) -> bool:
        tags = self.desk.store.tags.with_uid(uid)
        if not tags:
            raise Refused("This tag is in no deck. Enrol it, or try the next card.")
        tag = next((tag for tag in tags if tag.deck == self._deck.name), tags[0])
        if is_control(tag.word) and uid in self._seen:
            return False
        self._seen.add(uid)
        self._last = tag.word
        again = " Tap it again to use it." if is_control(tag.word) else ""
        self.desk.say(f"That is {DECKS[tag.deck].label(tag.word)}.{again}")
        return True
