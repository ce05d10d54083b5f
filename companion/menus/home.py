"""The home screen, and the menu of a game in play."""

from functools import partial

from companion.games.decks import CONTROL_DECK, CONTROLS, DECKS, STEERING
from companion.menus.decks import Decks
from companion.menus.desk import Entry, Page
from companion.menus.enrol import Enrol
from companion.menus.history import History, recap_page
from companion.menus.mend import mend
from companion.menus.new_game import new_game, rematch
from companion.menus.readers import Readers
from companion.menus.simple import choose_game, how_to_play, phones, shut_down
from companion.menus.sticker import NewSticker
from companion.scene.scene import Menu


class Home(Page):
    def menu(self) -> Menu:
        lines: tuple[str, ...] = ()
        if not self.desk.readers:
            lines = (
                "No reader is set up yet. You can also play now, by typing the cards.",
            )
        elif word := self._next_steering_card():
            lines = (f"Tap the {CONTROLS[word]} card, to enrol the control cards.",)
        return Menu("Card Table Companion", "Welcome!", lines)

    def entries(self) -> list[Entry]:
        desk = self.desk
        return [
            *(
                [Entry(f"Resume {desk.match.setup.game.title}", desk.pages.clear)]
                if desk.unfinished
                else []
            ),
            *self._first_missing(),
            new_game(desk),
            *([rematch(desk)] if desk.game and not desk.unfinished else []),
            self.opens("History", History),
            self.opens("Decks", Decks),
            self.opens("Readers", Readers),
            self.opens(
                "How to play",
                lambda desk: choose_game(desk, "How to play", how_to_play),
                "help",
            ),
            *(
                [self.opens("Watch on a phone", phones, "phones")]
                if desk.host.web_url
                else []
            ),
            shut_down(desk),
        ]

    def on_tag(self, uid: str) -> bool:
        if not self._next_steering_card() or self.desk.tag_for(uid):
            return False
        # With no keyboard and no buttons, this is the only way to get the cards that work a menu.
        self.desk.open(page := Enrol(self.desk, CONTROL_DECK))
        return page.on_tag(uid)

    def _next_steering_card(self) -> str | None:
        """Unless a game's deck came first, which shows that there is another way to work the menus."""
        tags = self.desk.store.tags
        if any(tag.deck != CONTROL_DECK.name for tag in tags.everything()):
            return None
        return next(
            (word for word in STEERING if word not in tags.counts(CONTROL_DECK)), None
        )

    def _first_missing(self) -> list[Entry]:
        """Until a first game has been played, lead to what it needs."""
        if self.desk.game:
            return []
        if not self.desk.readers:
            return [self.opens("Set up a reader", Readers)]
        missing = [
            deck
            for deck in DECKS.values()
            if self.desk.store.tags.counts(deck).total() < deck.in_box
        ]
        return [
            self.opens(f"Enrol {deck.title}", partial(Enrol, deck=deck))
            for deck in missing
        ]


class GameMenu(Page):
    yields_to_play = True

    def menu(self) -> Menu:
        return Menu("Menu")

    def entries(self) -> list[Entry]:
        desk = self.desk
        timeline, game = desk.playing.timeline, desk.match.setup.game
        again = [rematch(desk), new_game(desk)]
        return [
            Entry("Back to the game", self.back, "menu"),
            *([] if desk.unfinished else again),
            *(
                [self.opens("Make the unknown tag a new sticker", NewSticker)]
                if desk.unknown_uid
                else []
            ),
            self.opens("Mend a tap, the scores or the seats", mend, "mend"),
            *([Entry("Redo", desk.redo, "redo")] if timeline.redos else []),
            self.opens("How to play", lambda desk: how_to_play(desk, game), "help"),
            self.opens("Recap", lambda desk: recap_page(desk, desk.playing)),
            self.opens("Watch on a phone", phones, "phones"),
            *(again if desk.unfinished else []),
            self.opens("Home: history, decks and readers", Home),
            shut_down(desk),
        ]
