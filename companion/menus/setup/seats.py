"""Seating the players of a new game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.inputs import Input, Player
from companion.engine.levels import Level
from companion.engine.names import clean_name, find_name, split_names
from companion.engine.notation import parse, tidy
from companion.engine.setup import Setup
from companion.games.decks import DECKS
from companion.games.setup import admits_computers, make_setup
from companion.language.text import Joint, Listed, Name, Text, Words
from companion.menus.entry.ask_name import new_name
from companion.menus.page import Entry, Open, Page, Swap
from companion.menus.setup.computers import SEAT_A_COMPUTER, new_computer, with_level
from companion.menus.setup.options import Chosen, Options, unusual_options
from companion.menus.setup.players import guest_name
from companion.scene.menu import Menu
from companion.state.commands import (
    Close,
    Command,
    Meet,
    MoveCursor,
    Say,
    Several,
    Start,
)
from companion.state.table_state import EnrolledTags, TableState

TO_START = MoveCursor(0)


@dataclass(frozen=True)
class Seats(Page):
    """Who plays, clockwise. Undo makes the last one stand up."""

    game: Game
    known: tuple[str, ...]
    seated: tuple[str, ...]
    options: Chosen
    #: The seats are still the last game's. A name card begins the seating anew.
    as_last_time: bool = False
    #: The names that are computers', whether they are seated or not.
    computers: Mapping[str, Level] = field(default_factory=dict)

    def menu(self, table: TableState) -> Menu:
        if self.as_last_time:
            how = Text("As last time? Start, or tap name cards to seat anew.")
        else:
            how = Text("Go clockwise: tap name cards, or choose names.")
        lines = [how, self._seating()]
        if unusual := unusual_options(self.game, self.options):
            lines.append(Listed(tuple(unusual), Joint.SPACED))
        return Menu(
            self._title(),
            Text("Who is playing?"),
            tuple(lines),
            ask=Text("Names, with commas between"),
        )

    def entries(self, table: TableState) -> list[Entry]:
        options = Options(self.game, self.options, self._with_options)
        return [
            Entry(Text("Start the game"), partial(self._start, table)),
            Entry(Text("Seat a guest"), partial(self._seat_a_guest, table)),
            Entry(Text("Options"), Open(options)),
            new_name(table, self._title(), self._seat_a_newcomer),
            *self._computer_entry(table),
            Entry(Text("Everyone stands up"), self._seated_as(())),
            *map(self._entry_for, self.known),
        ]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if isinstance(action, Player):
            return self._seat_by_name([action.name])
        return None

    def on_text(self, table: TableState, line: str) -> Command | None:
        word = tidy(line)
        if word.isdigit() or isinstance(parse(word), Player):
            return None
        return self._seat_by_name(split_names(line))

    def back(self) -> Command:
        if self.as_last_time or not self.seated:
            return Close()
        return self._unseat(self.seated[-1])

    def _title(self) -> Words:
        return Text("New game of {game}", game=self.game.title)

    def _seat_by_name(self, names: Sequence[str]) -> Command:
        page = replace(self, seated=()) if self.as_last_time else self
        return Several(page._seat(names), TO_START)

    def _seat_a_newcomer(self, name: str) -> Command:
        if find_name(name, self.known):
            return self._seat([name])
        return replace(self, known=(*self.known, name))._seat([name])

    @property
    def _can_seat_a_computer(self) -> bool:
        return admits_computers(self.game, self.options)

    def _computer_entry(self, table: TableState) -> list[Entry]:
        choose = partial(new_computer, table, self.seated, self._seat_a_computer)
        return [Entry(SEAT_A_COMPUTER, choose)] if self._can_seat_a_computer else []

    def _seat_a_computer(self, name: str, level: Level) -> Command:
        page = replace(self, computers={**self.computers, name: level})
        return Several(page._seat_a_newcomer(name), TO_START)

    def _level_of(self, name: str) -> Level | None:
        return self.computers.get(find_name(name, list(self.computers)) or "")

    def _seated_as(self, seated: tuple[str, ...]) -> Command:
        return Swap(replace(self, seated=seated, as_last_time=False))

    def _seating(self) -> Words:
        if not self.seated:
            return Text("Nobody is seated yet.")
        seats = tuple(
            Text(
                "{seat}. {player}",
                seat=seat,
                player=with_level(name, self._level_of(name)),
            )
            for seat, name in enumerate(self.seated, start=1)
        )
        return Listed(seats, Joint.SPACED)

    def _entry_for(self, name: str) -> Entry:
        if seated := find_name(name, self.seated):
            return Entry(
                Text("Unseat {player}", player=Name(name)), self._unseat(seated)
            )
        label = Text("Seat {player}", player=Name(name))
        return Entry(label, partial(self._seat, [name]))

    def _with_options(self, options: Chosen) -> Command:
        return Swap(replace(self, options=options))

    def _seat_a_guest(self, table: TableState) -> Command:
        seating = self._seat([guest_name(table, self.seated)])
        are_enough = len(self.seated) + 1 in self.game.seats
        return Several(seating, TO_START) if are_enough else seating

    def _unseat(self, name: str) -> Command:
        staying = tuple(other for other in self.seated if other != name)
        news = Text("{player} stands up.", player=Name(name))
        return Several(self._seated_as(staying), Say(news))

    def _seat(self, texts: Sequence[str]) -> Command:
        seated, most = self.seated, self.game.seats[-1]
        for name in map(clean_name, texts):
            if twin := find_name(name, seated):
                raise Refused(
                    Text(
                        "{player} already has a seat. "
                        "Seat someone else, or start the game.",
                        player=Name(twin),
                    )
                )
            seated = (*seated, name)
        if len(seated) > most:
            raise Refused(
                Text("There are only {most} seats. Start the game, or undo.", most=most)
            )
        if seated == self.seated:
            return Several()
        last = Name(seated[-1])
        news = Text("{player} has seat {seat}.", player=last, seat=len(seated))
        return Several(Meet(seated), self._seated_as(seated), Say(news))

    def _start(self, table: TableState) -> Command:
        fewest = self.game.seats[0]
        levels = {name: lv for name in self.seated if (lv := self._level_of(name))}
        has_a_person = len(levels) < len(self.seated)
        if len(self.seated) < fewest and has_a_person and self._can_seat_a_computer:
            why = Text(
                "{game} needs {fewest} players or more. A computer can take a seat.",
                game=self.game.title,
                fewest=fewest,
            )
            return new_computer(table, self.seated, self._seat_a_computer, why)
        if len(self.seated) < fewest:
            raise Refused(
                Text(
                    "{game} needs {fewest} players or more. Seat someone.",
                    game=self.game.title,
                    fewest=fewest,
                )
            )
        plain = make_setup(self.game.name, self.seated, self.options, levels)
        setup = setup_from_deck(table.tags, plain, self.options)
        return Several(Start(setup), Say(Text("Deal the cards!")))


def setup_from_deck(
    tags: EnrolledTags, plain: Setup, given: Mapping[str, str]
) -> Setup:
    """An option that counts cards follows the enrolled deck, if that can be dealt."""
    game = plain.game
    counts = tags.counts(DECKS[game.name])
    counted = {
        group.counts_for: str(group.total_in(counts))
        for group in game.deck
        if group.counts_for
    }
    try:
        return make_setup(
            game.name, plain.players, {**counted, **given}, plain.computers, plain.seed
        )
    except Refused:
        return plain
