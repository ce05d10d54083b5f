"""Which tap a real card points at, and where one belongs that was never counted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import Action, Input, Player
from companion.engine.labels import mention
from companion.engine.move_history import MoveHistory
from companion.engine.repair import Ready, Repair, Snag
from companion.games.nimmt.rules import NimmtRound
from companion.games.nimmt.slips.left_over import one_too_many
from companion.language.text import Name, Text
from companion.mending.inquiry import Inquiry, Reply
from companion.mending.preview import Preview, preview
from companion.mending.taps import NOTHING_TAPPED, ask_whose, one_tap


@dataclass(frozen=True)
class Place:
    """A trick into which a missed card could go."""

    trick: int
    repair: Repair


def point_at(
    history: MoveHistory, tapped: Input, suspected: int | None = None
) -> Inquiry:
    """In the round on the table, or else in the one before."""
    draft, card = Repair.of(history), tapped.action
    if not draft.taps:
        raise Refused(NOTHING_TAPPED)
    number = draft.last_round
    here, earlier = draft.tap_of(number, card), draft.tap_of(number - 1, card)
    last_round: tuple[Reply, ...] = ()
    if earlier is not None:
        last_round = (
            Reply(Text("It was in the round before"), partial(one_tap, draft, earlier)),
        )
    if here is not None:
        return one_tap(draft, here, last_round)
    missed = Missed(draft, number, card, suspected)
    if earlier is None or suspected or has_short_trick(history):
        return missed.inquiry(last_round)
    return one_tap(
        draft, earlier, (Reply(Text("It was missed in this round"), missed.inquiry),)
    )


@dataclass(frozen=True)
class Missed:
    """A card that was played in that round, and never counted."""

    draft: Repair
    round: int
    card: Action
    #: The trick in which a slip is suspected anyway.
    suspected: int | None = None

    def inquiry(self, otherwise: tuple[Reply, ...] = ()) -> Inquiry:
        match = self.draft.original.match
        if self.round <= len(match.closed) and not match.closed[self.round - 1].entered:
            stray = partial(one_too_many, self.draft, self.round, self.card)
            if any(each.move.action == self.card for each in self.draft.waiting):
                return stray()
            otherwise = (
                Reply(Text("Another card was never played"), stray),
                *otherwise,
            )
        whose = ask_whose(list(match.people), self._as_played_by)
        start = Reply(Text("A start card"), self._as_start_card)
        never = Text(
            "Never counted: {cards}.", cards=mention(self.draft.game, self.card)
        )
        return replace(
            whose, lines=(never,), replies=(*whose.replies, start, *otherwise)
        )

    def places(self, player: str | None) -> Iterator[Place]:
        """The latest trick first. The cards after it move on by a seat.

        `player` is None where the order of the taps says nothing of their owners.
        """
        offered = set()
        for place in (*self._in_the_open_trick(player), *self._before_a_tap(player)):
            if place.trick not in offered and not isinstance(
                place.repair.replay(), Snag
            ):
                offered.add(place.trick)
                yield place

    def _in_the_open_trick(self, player: str | None) -> Iterator[Place]:
        match = self.draft.original.match
        played = match.round
        is_open = isinstance(played, NimmtRound) and played.takes_a_trick_card
        if is_open and match.round_number == self.round:
            draft = self.draft
            if player and player != match.prompt().player:
                draft = draft.append(Player(player))
            yield Place(played.turns_done + 1, draft.append(self.card))

    def _before_a_tap(self, player: str | None) -> Iterator[Place]:
        for index in self.draft.cards_in(self.round):
            tap = self.draft.taps[index]
            if tap.turn and tap.awaited == player:
                yield Place(tap.turn, self.draft.insert(index, self.card))

    def _as_played_by(self, player: str) -> Inquiry:
        places = list(self.places(player)) or list(self.places(None))
        if not places:
            raise Refused(
                Text("It fits in no trick. Go back, and choose from the list.")
            )
        likeliest = min(places, key=self._unlikeliness)
        others = tuple(
            Reply(
                self.draft.game.turn_label(place.trick),
                partial(self._put, player, place),
            )
            for place in places
            if place is not likeliest
        )
        elsewhere = Reply(
            Text("It was in another trick"),
            partial(Inquiry, Text("Which trick?"), (), others),
        )
        return self._put(player, likeliest, (elsewhere,) if others else ())

    def _unlikeliness(self, place: Place) -> tuple[bool, bool]:
        """People notice a missed card between two tricks, so it completes one."""
        outcome = place.repair.replay()
        stays_short = (
            isinstance(outcome, Ready)
            and place.trick > outcome.match.round.turns_done
            and has_short_trick(outcome.history)
        )
        return place.trick != self.suspected, stays_short

    def _put(
        self, player: str, place: Place, otherwise: tuple[Reply, ...] = ()
    ) -> Inquiry:
        game = self.draft.game
        proposal = Text(
            "{turn}: {player} played {card}.",
            turn=game.turn_label(place.trick),
            player=Name(player),
            card=mention(game, self.card),
        )
        return Preview(proposal, otherwise).of(place.repair)

    def _as_start_card(self) -> Inquiry:
        taps = reversed(self.draft.cards_in(self.round))
        starts = [index for index in taps if not self.draft.taps[index].turn]
        rows = (
            Reply(Text("Row {row}", row=number), partial(self._inserted, index))
            for number, index in enumerate(starts, start=1)
        )
        return Inquiry(Text("Which row did it start?"), replies=tuple(rows))

    def _inserted(self, index: int) -> Inquiry:
        return preview(self.draft.insert(index, self.card))


def has_short_trick(history: MoveHistory) -> bool:
    played = history.match.round
    return (
        isinstance(played, NimmtRound) and bool(played.trick) and not played.is_deciding
    )
