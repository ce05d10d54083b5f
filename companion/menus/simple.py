"""Pages that only show something, or ask one thing."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.engine.contract import Game
from companion.games.registry import GAMES
from companion.menus.desk import Desk, Entry, Page
from companion.scene.scene import Menu


class Notice(Page):
    yields_to_play = True

    def __init__(self, desk: Desk, menu: Menu, close: str = "Back") -> None:
        super().__init__(desk)
        self._menu, self._close = menu, close

    def menu(self) -> Menu:
        return self._menu

    def entries(self) -> list[Entry]:
        return [Entry(self._close, self.back)]


class Choose(Page):
    def __init__(self, desk: Desk, menu: Menu, entries: Sequence[Entry]) -> None:
        super().__init__(desk)
        self._menu, self._entries = menu, entries

    def menu(self) -> Menu:
        return self._menu

    def entries(self) -> list[Entry]:
        return [*self._entries, Entry("Back", self.back)]


class AskAgain(Page):
    """The second tap. No is under the cursor, so a doubled press abandons nothing."""

    yields_to_play = True

    def __init__(self, desk: Desk, question: str, consequence: str, yes: Entry) -> None:
        super().__init__(desk)
        self._menu = Menu(
            "Are you sure?",
            question,
            (consequence, "Tap the same card again, or Confirm."),
        )
        self._yes = yes

    def menu(self) -> Menu:
        return self._menu

    def entries(self) -> list[Entry]:
        return [
            Entry("No, go back", self.back),
            Entry(self._yes.label, self._go_ahead, self._yes.word),
        ]

    def on_word(self, word: str) -> bool:
        if word == "confirm":
            self._go_ahead()
        return word == "confirm"

    def _go_ahead(self) -> None:
        self.back()
        self._yes.act()


def leaving_the_game(desk: Desk, question: str, yes: Entry) -> None:
    """Do it at once, or after a second tap if a game is under way."""
    if desk.unfinished:
        desk.open(
            AskAgain(
                desk,
                question,
                "This game is not over. It stays in History, to resume later.",
                yes,
            )
        )
    else:
        yes.act()


def shut_down(desk: Desk) -> Entry:
    label = "Shut down" if desk.host.can_power_off else "Quit"
    yes = Entry(f"Yes, {label.lower()}", desk.host.leave, "shutdown")
    return Entry(
        label,
        lambda: desk.open(AskAgain(desk, f"{label}?", "Everything is saved.", yes)),
        "shutdown",
    )


def choose_game(desk: Desk, title: str, make: Callable[[Desk, Game], Page]) -> Page:
    def go_on(game: Game) -> None:
        desk.open(make(desk, game))

    entries = [
        Entry(
            f"{game.title} ({game.seats[0]} to {game.seats[-1]} players)",
            partial(go_on, game),
        )
        for game in GAMES.values()
    ]
    return Choose(desk, Menu(title, "Which game?"), entries)


def how_to_play(desk: Desk, game: Game) -> Page:
    return Notice(desk, Menu(f"How to play {game.title}", lines=game.how_to_play))


def phones(desk: Desk) -> Page:
    if url := desk.host.web_url:
        return Notice(
            desk,
            Menu(
                "Watch on a phone",
                lines=("On the same network, scan this or open", url),
                qr=url,
            ),
        )
    advice = (
        'Start with --web 0.0.0.0:8080, or set web = "0.0.0.0:8080" in settings.toml.'
    )
    return Notice(
        desk, Menu("Watch on a phone", lines=("The page for phones is off.", advice))
    )
