"""Mending any earlier tap: edit the list of taps, replay it, and ask about what no longer fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.engine.contract import Move, Refused
from companion.engine.match import Match
from companion.engine.timeline import Rewrite, Step, describe
from companion.engine.view import View

#: A round's number and a prompt's question.
Question = tuple[int, str]


@dataclass(frozen=True)
class Tap:
    move: Move
    label: str
    round: int
    #: The trick or turn, from 1; 0 for what belongs to none, such as a start card.
    turn: int
    player: str | None = None
    #: Still face down at the table: it is never named, and no repair may turn it up.
    secret: bool = False
    #: Set if it answered a question. It is then replayed when that is asked, wherever that falls.
    answers: Question | None = None


@dataclass(frozen=True)
class Snag:
    """The tap at `index` no longer fits."""

    index: int
    reason: str


@dataclass(frozen=True)
class Asked:
    question: Question
    view: View


@dataclass(frozen=True)
class Mended:
    rewrite: Rewrite
    match: Match


@dataclass(frozen=True)
class Repair:
    """A draft. Nothing changes at the table until its `Rewrite` is applied to the timeline."""

    origin: Step
    taps: tuple[Tap, ...]
    answers: Mapping[Question, Move] = field(default_factory=dict)

    @classmethod
    def of(cls, origin: Step) -> Self:
        steps = origin.path()
        public = len(origin.last_public().path())
        return cls(
            origin,
            tuple(
                _tap(steps[at - 1], steps[at], at >= public)
                for at in range(1, len(steps))
            ),
        )

    def change(self, index: int, word: str) -> Self:
        return self._splice(
            index, 1, self._new_tap(index, word, self.taps[index].answers)
        )

    def remove(self, index: int) -> Self:
        return self._splice(index, 1)

    def insert(self, index: int, word: str) -> Self:
        return self._splice(index, 0, self._new_tap(index, word))

    def cut(self, index: int) -> Self:
        return self._splice(index, len(self.taps))

    def answer(self, question: Question, word: str) -> Self:
        return replace(self, answers={**self.answers, question: Move(word)})

    def give(self, index: int, player: str) -> Self:
        """Make a card another player's. If that player has a card in the trick, the two are swapped."""
        tap = self.taps[index]
        if tap.answers and tap.move.word.startswith("@"):
            return self.change(index, f"@{player}")
        setup = self.origin.match.setup
        if tap.answers or tap.move.word not in setup.game.cards or not tap.turn:
            raise Refused(
                "Only a played card can be given to another player. Choose one of those."
            )
        owned_by = setup.game.owned_by(setup.options)
        if owned_by == "whole turn":
            raise Refused(
                "Turns go round the table. If one was missed, insert its taps before this one."
            )
        trick = [
            at
            for at, other in enumerate(self.taps)
            if (other.round, other.turn) == (tap.round, tap.turn) and not other.answers
        ]
        cards = [at for at in trick if self.taps[at].move.word in setup.game.cards]
        theirs = next((at for at in cards if self.taps[at].player == player), None)
        if owned_by == "order":
            return self._swap_turns(index, theirs, player)
        owners = {at: self.taps[at].player for at in cards} | {index: player}
        if theirs is not None:
            owners[theirs] = tap.player
        return self._name_owners(trick, owners)

    def replay(self) -> Mended | Snag | Asked:
        """Play the draft from the start of the game, as far as it goes."""
        original = self.origin.path()
        known = {tap.answers: tap.move for tap in self.taps if tap.answers} | dict(
            self.answers
        )
        step, secrets_down = original[0], False
        for index, tap in enumerate(self.taps):
            if tap.answers:
                continue
            if question := _question(step.match):
                return Asked(question, step.match.view())
            try:
                step = step.then(tap.move)
            except Refused as refusal:
                return Snag(index, str(refusal))
            secrets_down = secrets_down or tap.secret
            if secrets_down and not step.match.round.face_down:
                return Snag(index, "That would turn up a card that is still face down.")
            step = _answer_all(step, known)
        moves = [mended.move for mended in step.path()[1:]]
        # Only public moves are compared: whether two face-down cards are alike must decide nothing.
        keep, public = (
            0,
            min(len(each.last_public().path()) for each in (step, self.origin)) - 1,
        )
        while keep < public and moves[keep].word == original[keep + 1].move.word:
            keep += 1
        question = _question(step.match)
        if question and question != _question(self.origin.match):
            return Asked(question, step.match.view())
        return Mended(Rewrite(keep, tuple(moves[keep:])), step.match)

    def _swap_turns(self, index: int, theirs: int | None, player: str) -> Self:
        if theirs is None:
            raise Refused(
                f"{player} has not played in this trick yet. Insert the missed cards instead."
            )
        taps = list(self.taps)
        taps[index] = replace(self.taps[theirs], player=self.taps[index].player)
        taps[theirs] = replace(self.taps[index], player=player)
        return replace(self, taps=tuple(taps))

    def _name_owners(
        self, trick: Sequence[int], owners: Mapping[int, str | None]
    ) -> Self:
        taps: list[Tap] = []
        for at, tap in enumerate(self.taps):
            if owner := owners.get(at):
                taps.append(Tap(Move(f"@{owner}"), f"@{owner}", tap.round, tap.turn))
            if at in owners:
                taps.append(replace(tap, player=owner))
            elif at not in trick or not tap.move.word.startswith("@"):
                taps.append(tap)
        return replace(self, taps=tuple(taps))

    def _new_tap(self, index: int, word: str, answers: Question | None = None) -> Tap:
        near = self.taps[min(index, len(self.taps) - 1)]
        # A card put into a play that is still face down is as secret as its neighbours.
        game = self.origin.match.setup.game
        secret = near.secret and word in game.cards
        label = (
            "a face-down card" if game.is_secret(word) else game.cards.get(word, word)
        )
        return Tap(
            Move(word), label, near.round, near.turn, secret=secret, answers=answers
        )

    def _splice(self, index: int, removed: int, *added: Tap) -> Self:
        return replace(
            self, taps=(*self.taps[:index], *added, *self.taps[index + removed :])
        )


def _tap(before: Step, step: Step, secret: bool) -> Tap:
    match, word = before.match, step.move.word
    cards = match.setup.game.cards
    label = (
        "a face-down card"
        if secret and word in cards
        else cards.get(word) or describe(step)
    )
    news = step.match.happened[0] if step.match.happened else None
    answers = _question(match)
    if answers and word.startswith("@"):
        # An owner may be named before the row is chosen, and is then kept for when it is asked.
        answers = (answers[0], answers[1].replace("row", "owner"))
    elif answers and word in cards:
        label = f"the row with {label}"
    return Tap(
        # Without its tag, a revealed card cannot be matched with one that is face down.
        move=step.move if secret else Move(word),
        label=label,
        round=match.round_number,
        turn=0 if news and news.kind == "note" else match.round.turns_done + 1,
        player=match.prompt().player if answers else news.player if news else None,
        secret=secret,
        answers=answers,
    )


def _question(match: Match) -> Question | None:
    question = match.prompt().question
    return (match.round_number, question) if question else None


def _answer_all(step: Step, known: Mapping[Question, Move]) -> Step:
    while (question := _question(step.match)) in known and question:
        try:
            step = step.then(known[question])
        except Refused:
            break
        if _question(step.match) == question:
            break
    return step
