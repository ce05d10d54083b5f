"""Finding the place of a card that was played, and never counted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.engine import suspects
from companion.engine.errors import Refused
from companion.engine.inputs import Card, Input, Player
from companion.engine.labels import mention
from companion.engine.match import Match
from companion.engine.repair import Ready, Repair
from companion.engine.suspects import Place
from companion.language.text import Name, Text, Words
from companion.menus.dialogs import Choose
from companion.menus.mending.ask_for_tap import MEND, how_to_type_a_card
from companion.menus.mending.preview import Review
from companion.menus.page import BACK, Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import Command, Open
from companion.state.table_state import TableState


@dataclass(frozen=True)
class Uncounted(Page):
    """Asks whose the card is, and then offers the likeliest trick for it."""

    draft: Repair
    round: int
    card: Card
    review: Review
    #: Whether a game agrees with what else is known of the real table.
    fits: Callable[[Match], bool] | None = None

    def opened(self) -> Command:
        match = self.draft.original.match
        if self.round <= len(match.closed) and not match.closed[self.round - 1].entered:
            return Open(OneTooMany(self.draft, self.round, self.card, self.review))
        return Open(self)

    def menu(self, table: TableState) -> Menu:
        never = Text("Never counted: {cards}.", cards=self._card)
        return Menu(MEND, Text("Whose is it?"), (never,))

    def entries(self, table: TableState) -> list[Entry]:
        players = [
            Entry(Name(name), partial(self._offer, name), Player(name))
            for name in table.match.seated
        ]
        return [*players, Entry(Text("A start card"), self._ask_for_start), BACK]

    @property
    def _card(self) -> Words:
        return mention(self.draft.game, self.card)

    def _offer(self, player: str) -> Command:
        places = self._places(player) or self._places(None)
        if not places:
            raise Refused(Text("It fits in no trick. Go back, and choose Mend a tap."))
        places.sort(key=self._unlikeliness)
        others = [
            Entry(
                self.draft.game.turn_label(each.turn), partial(self._put, player, each)
            )
            for each in places[1:]
        ]
        which = Choose(Menu(MEND, Text("Which trick?")), others)
        elsewhere = [Entry(Text("It was in another trick"), Open(which))]
        return self._put(player, places[0], elsewhere if others else None)

    def _places(self, player: str | None) -> list[Place]:
        return list(suspects.places_for(self.draft, self.round, self.card, player))

    def _unlikeliness(self, place: Place) -> int:
        """People notice a missed card between two tricks, so it completes one."""
        outcome = place.repair.replay()
        if not isinstance(outcome, Ready):
            return 1
        if self.fits and self.fits(outcome.match):
            return 0
        is_open_trick = place.turn > outcome.match.round.turns_done
        return 2 if is_open_trick and outcome.match.prompt().burst else 1

    def _put(
        self, player: str, place: Place, alternatives: list[Entry] | None = None
    ) -> Command:
        proposal = Text(
            "{turn}: {player} played {card}.",
            turn=self.draft.game.turn_label(place.turn),
            player=Name(player),
            card=self._card,
        )
        review = replace(
            self.review, proposal=proposal, alternatives=alternatives or ()
        )
        return review.of(place.repair)

    def _ask_for_start(self) -> Command:
        taps = suspects.cards_in(self.draft, self.round)
        starts = [index for index in reversed(taps) if not self.draft.taps[index].turn]
        rows = [
            Entry(Text("Row {row}", row=number), partial(self._insert, index))
            for number, index in enumerate(starts, start=1)
        ]
        return Open(Choose(Menu(MEND, Text("Which row did it start?")), rows))

    def _insert(self, index: int) -> Command:
        return self.review.of(self.draft.insert(index, self.card))


@dataclass(frozen=True)
class OneTooMany(Page):
    """The round is full, and a card is left over: so a stray card was counted."""

    draft: Repair
    round: int
    card: Card
    review: Review

    def menu(self, table: TableState) -> Menu:
        why = Text(
            "Round {round} is full without {card}. Tap the card that was counted but "
            "never played, or choose it.",
            round=self.round,
            card=mention(self.draft.game, self.card),
        )
        ask = how_to_type_a_card(self.draft.game)
        return Menu(MEND, Text("Which was not played?"), (why,), ask=ask)

    def entries(self, table: TableState) -> list[Entry]:
        game, taps = self.draft.game, self.draft.taps
        cards = [
            Entry(mention(game, taps[index].shown), partial(self._instead_of, index))
            for index in suspects.cards_in(self.draft, self.round)
        ]
        return [*cards, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if not self.draft.game.has_card(action):
            return None
        stray = suspects.tap_of(self.draft, self.round, action)
        if stray is None:
            raise Refused(Text("That card was not counted. Tap one that was."))
        return self._instead_of(stray)

    def _instead_of(self, stray: int) -> Command:
        repair = suspects.played_last(self.draft, stray, self.card)
        return self.review.of(repair)
