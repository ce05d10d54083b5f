"""Choosing a game, seating the players and setting the options."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from companion.engine.contract import Game, Option, Refused
from companion.engine.names import clean_name, find_name, name_key, split_names
from companion.engine.words import tidy
from companion.games.setup import make_setup
from companion.menus.desk import Desk, Entry, Page, setup_from_deck
from companion.menus.simple import choose_game, leaving_the_game
from companion.scene.scene import Menu

RECENT_GAMES = 20
MOST_OFFERED = 20


def new_game(desk: Desk) -> Entry:
    yes = Entry(
        "Yes, a new game",
        lambda: desk.open(choose_game(desk, "New game", Seats)),
        "newgame",
    )
    return Entry(
        "New game", lambda: leaving_the_game(desk, "New game?", yes), "newgame"
    )


def rematch(desk: Desk) -> Entry:
    def start() -> None:
        setup = desk.match.setup
        desk.start(make_setup(setup.game.name, desk.match.seated, setup.options))
        desk.say("A rematch!")

    return Entry(
        "Rematch",
        lambda: leaving_the_game(
            desk, "Rematch?", Entry("Yes, rematch", start, "rematch")
        ),
        "rematch",
    )


def known_names(desk: Desk) -> list[str]:
    """Those who played lately, and those with a name card."""
    recent = [
        name
        for summary in desk.store.journal.summaries(RECENT_GAMES)
        for name in summary.scores
    ]
    carded = [
        tag.word[1:] for tag in desk.store.tags.everything() if tag.word.startswith("@")
    ]
    names: dict[str, str] = {}
    for name in (*recent, *carded):
        names.setdefault(name_key(name), name)
    return list(names.values())[:MOST_OFFERED]


def guest_name(taken: Sequence[str]) -> str:
    return next(
        name
        for seat in count(len(taken) + 1)
        if not find_name(name := f"Player {seat}", taken)
    )


class Seats(Page):
    def __init__(self, desk: Desk, game: Game) -> None:
        super().__init__(desk)
        self._game = game
        self._seated: list[str] = []
        self._options: dict[str, str] = {}
        self._known = known_names(desk)

    def menu(self) -> Menu:
        seats = "   ".join(
            f"{seat}. {name}" for seat, name in enumerate(self._seated, start=1)
        )
        lines = (
            "Go clockwise: tap name cards, choose names or type them.",
            seats or "Nobody is seated yet.",
        )
        return Menu(
            f"New game of {self._game.title}",
            "Who is playing?",
            lines,
            ask="Names, with commas between",
        )

    def entries(self) -> list[Entry]:
        return [
            Entry("Start the game", self._start),
            Entry("Seat a guest", self._seat_a_guest),
            self.opens(
                "Options", lambda desk: Options(desk, self._game, self._options)
            ),
            *(
                Entry(
                    f"{'Unseat' if find_name(name, self._seated) else 'Seat'} {name}",
                    partial(self._toggle, name),
                )
                for name in self._known
            ),
        ]

    def on_word(self, word: str) -> bool:
        if word.startswith("@"):
            self._seat([word[1:]])
            self.cursor = 0
        return word.startswith("@")

    def on_text(self, line: str) -> bool:
        word = tidy(line)
        if word.startswith("@") or word.isdigit():
            return False
        self._seat(split_names(line))
        self.cursor = 0
        return True

    def back(self) -> None:
        if self._seated:
            self.desk.say(f"{self._seated.pop()} stands up.")
        else:
            super().back()

    def _seat_a_guest(self) -> None:
        self._seat([guest_name(self._seated)])
        if len(self._seated) in self._game.seats:
            self.cursor = 0

    def _toggle(self, name: str) -> None:
        if seated := find_name(name, self._seated):
            self._seated.remove(seated)
        else:
            self._seat([name])

    def _seat(self, texts: Sequence[str]) -> None:
        seated = list(self._seated)
        for name in map(clean_name, texts):
            if twin := find_name(name, seated):
                raise Refused(
                    f"{twin} already has a seat. Seat someone else, or start the game."
                )
            seated.append(name)
        if len(seated) > self._game.seats[-1]:
            raise Refused(
                f"There are only {self._game.seats[-1]} seats. Start the game, or undo."
            )
        if len(seated) > len(self._seated):
            self.desk.say(f"{seated[-1]} has seat {len(seated)}.")
        self._seated = seated

    def _start(self) -> None:
        if len(self._seated) < self._game.seats[0]:
            raise Refused(
                f"{self._game.title} needs {self._game.seats[0]} players or more. Seat someone."
            )
        self.desk.start(
            setup_from_deck(
                self.desk.store.tags, self._game, self._seated, self._options
            )
        )
        self.desk.say("Deal the cards!")


class Options(Page):
    def __init__(self, desk: Desk, game: Game, chosen: dict[str, str]) -> None:
        super().__init__(desk)
        self._game, self._chosen = game, chosen

    def menu(self) -> Menu:
        return Menu(
            f"Options for {self._game.title}", lines=("Choose an option to change it.",)
        )

    def entries(self) -> list[Entry]:
        offered = [option for option in self._game.options if option.offers]
        entries = [
            Entry(self._label(option), partial(self._step, option))
            for option in offered
        ]
        return [*entries, Entry("Done", self.back)]

    def _label(self, option: Option) -> str:
        return f"{option.label}: {option.offers[self._chosen.get(option.name, option.default)]}"

    def _step(self, option: Option) -> None:
        values = list(option.offers)
        value = values[
            (values.index(self._chosen.pop(option.name, option.default)) + 1)
            % len(values)
        ]
        if value is not None:
            self._chosen[option.name] = value
