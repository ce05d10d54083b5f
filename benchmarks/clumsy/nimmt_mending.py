"""What players of 6 nimmt! do once the screen has caught their eye.

They compare it with the cards on the table, and remember two tricks. They do the
same at a careful table and at a plain one, but take any repair that is offered.
"""

from dataclasses import dataclass, field

from benchmarks.clumsy.real_rows import RealRows
from benchmarks.clumsy.station import Station
from companion.games.nimmt.board import NimmtBoard
from companion.language.language import ENGLISH

TRICKS_REMEMBERED = 2
MOST_REPAIRS_AT_ONCE = 6


@dataclass
class Menders:
    """The players' knowledge of one round, and their ways of mending it."""

    station: Station
    #: The cards as the rules would have them, and as they lie.
    rightful: RealRows
    lying: RealRows
    start_cards: list[int]
    #: Of each trick, from a card to its player, as far as they think it was tapped.
    tricks: list[dict[int, str]] = field(default_factory=list)
    #: They have stopped tapping, and will count the piles.
    lost: bool = False

    @property
    def board(self) -> NimmtBoard:
        board = self.station.view.board
        assert isinstance(board, NimmtBoard)
        return board

    def put_right(self) -> bool:
        """Mend each difference that they can explain. Whether there was one."""
        for done in range(MOST_REPAIRS_AT_ONCE):
            if self.lost or not self._mend_one():
                return done > 0
        self.lost = True
        return True

    def on_screen(self) -> set[int]:
        trick = {play.card for play in self.board.trick}
        return trick.union(*self.board.rows, *self.board.taken.values())

    def take_back_brush(self, card: int) -> None:
        """The card is refused as played, now that it really is."""
        station = self.station
        with station.repairing():
            if station.offers("confirm"):
                station.tap("confirm")
                self._finish()
            else:
                self._remove(card, takes_an_offer=True)
        if not self.lost and card not in self.on_screen():
            station.tap(card)

    def check_rows(self) -> None:
        """No tap explains the difference, so they ask for `check` and do as it says."""
        station, was_misplaced = self.station, self.lying != self.rightful
        with station.repairing():
            station.tap("check")
            if station.scene.menu:
                station.tap(*(row[-1] for row in self.lying.rows))
            is_told_what_to_move = station.scene.menu is not None
            if is_told_what_to_move:
                station.choose("Done")
        if was_misplaced and is_told_what_to_move:
            self.lying = self.rightful.copy()
        else:
            self.lost = True

    def count_piles(self) -> None:
        station = self.station
        with station.repairing():
            station.leave_menus()
            station.tap("piles")
            for player, pile in self.lying.piles.items():
                if pile:
                    station.tap(f"@{player}", *pile)
            station.tap("confirm")
        station.tally.rescued_rounds += 1

    def _mend_one(self) -> bool:
        owners = {card: name for trick in self.tricks for card, name in trick.items()}
        visible = {play.card for play in self.board.trick}.union(*self.board.rows)
        strays = sorted(visible - owners.keys() - set(self.start_cards))
        remembered = list(enumerate(self.tricks, start=1))[-TRICKS_REMEMBERED:]
        counted = self.on_screen()
        missed = [
            (number, card)
            for number, trick in remembered
            for card in trick
            if card not in counted
        ]
        if strays:
            with self.station.repairing():
                self._remove(strays[0])
        elif missed:
            number, card = missed[0]
            self._put_in(card, owners[card], number)
        elif swapped := self._with_wrong_owner():
            with self.station.repairing():
                self.station.tap("mend", swapped, f"@{owners[swapped]}")
                self._finish()
        else:
            return False
        return True

    def _with_wrong_owner(self) -> int | None:
        shown = self.board.trick
        for trick in self.tricks[-TRICKS_REMEMBERED:]:
            if {play.card for play in shown} == trick.keys():
                wrong = (play.card for play in shown if play.player != trick[play.card])
                return next(wrong, None)
        return None

    def _remove(self, card: int, takes_an_offer: bool = False) -> None:
        self.station.tap("mend")
        is_offered = any(item.endswith("only now.") for item in self.station.items)
        self.station.tap("confirm" if takes_an_offer and is_offered else card)
        if "Remove it" in self.station.items:
            self.station.choose("Remove it")
        self._finish()

    def _put_in(self, card: int, player: str, trick: int) -> None:
        station = self.station
        with station.repairing():
            is_asked_for = station.scene.calls_out or station.offers(f"@{player}")
            if is_asked_for and self.board.trick_number == trick:
                station.tap(card)
                if station.questioned:
                    station.tap(f"@{player}")
                return
            station.tap("mend", card, f"@{player}")
            proposal = ENGLISH.say(station.menu.lines[0]) if station.menu.lines else ""
            is_elsewhere = not proposal.startswith(f"Trick {trick}:")
            if is_elsewhere and "It was in another trick" in station.items:
                station.choose("It was in another trick")
                if f"Trick {trick}" in station.items:
                    station.choose(f"Trick {trick}")
            self._finish()

    def _finish(self) -> None:
        """Answer what the repair asks about earlier choices, and accept it."""
        station = self.station
        while (
            view := station.scene.menu and station.menu.view
        ) and view.prompt.question:
            card = int(view.prompt.question.about.face)
            station.tap(f"row{self.lying.choices.get(card, 1)}")
        if "Yes, mend it" in station.items:
            station.tap("confirm")
        else:
            station.leave_menus()
            self.lost = True
