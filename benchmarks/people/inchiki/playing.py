"""A round as people play it: pauses, slips and habits, and when they look up."""

from itertools import count
from random import Random

from benchmarks.people.companion import NAMES, Card
from benchmarks.people.inchiki.cloth import CONSEQUENCES, Cloth, Turn
from benchmarks.people.inchiki.mending import Menders
from benchmarks.people.manners import DEALING, GLANCES, Habit, Lapse, Slip, pause
from benchmarks.people.party import Party


class InchikiPlayers:
    """One round. They draw what the screen says, unless they see that it is wrong."""

    def __init__(self, party: Party, seed: str, number: int, is_last: bool) -> None:
        self.party, self.seed, self.number, self.is_last = party, seed, number, is_last
        self.cloth = Cloth(Random(seed))
        self.menders = Menders(party, self.cloth, number)
        self.luck = Random(f"{seed}/deal")
        #: Whether a wrong verdict was carried out.
        self.was_misled = False

    def play(self) -> dict[str, int] | None:
        """Gives the right scores. None if the screen has falsified the real hands."""
        self.party.wait(pause(DEALING, self.luck))
        lucky = self.luck.randrange(len(NAMES))
        if self._lapses(Slip.DEALT_FIVE):
            self.cloth.draw(lucky, 1)
        for turns in count():
            # Each turn has its own luck, so that a repair changes no later slip.
            self.luck = Random(f"{self.seed}/{turns}")
            seat = (self.number - 1 + turns) % len(NAMES)
            turn = self.cloth.choose_turn(seat, self.luck)
            self._play_turn(turn)
            if turn.verdict == "win":
                break
        forgets = self._lapses(Habit.NO_CONFIRM, not self.is_last)
        self.menders.settle_scores(confirms=not forgets)
        self.cloth.discard(turn)
        return None if self.was_misled else self.cloth.scores()

    def _lapses(self, lapse: Lapse, where_it_can: bool = True) -> bool:
        does = self.party.manner.lapses(lapse, self.luck) and where_it_can
        if does:
            self.party.lapse(lapse)
        return does

    def _play_turn(self, turn: Turn) -> None:
        party, menders = self.party, self.menders
        party.note(f"{NAMES[turn.seat]}'s turn, with {self.cloth.counts()}")
        menders.begin(turn)
        fate = Random(self.luck.random())
        party.wait(party.manner.before_tap(turn.seat, self.luck))
        self._tap(turn.instruction, None)
        party.wait(pause(party.manner.thought / 3, self.luck))
        self._stray(turn)
        for card in turn.cards:
            party.wait(party.manner.before_tap(turn.seat, self.luck))
            menders.tapped += not menders.has_finished_turn
            self._tap(card, turn.seat)
        party.wait(pause(party.manner.thought / 3, self.luck))
        self._end(turn)
        self.luck = fate
        verdict = self._verdict_to_follow(turn)
        if verdict == "win":
            return
        self._carry_out(turn, verdict)
        if party.chance(GLANCES):
            menders.glance(turn.judge)
        party.has_lapsed &= not menders.agrees()

    def _tap(self, card: Card | str, seat: int | None) -> None:
        if self.menders.has_finished_turn:
            return
        if not self._lapses(Slip.UNREAD):
            self.party.tap(card, seat)
        if noise := self.party.noise():
            self.menders.respond(noise, card)

    def _stray(self, turn: Turn) -> None:
        """A discard passes the reader, or a pad hears a card of the neighbour's."""
        party, discards = self.party, self.cloth.discards
        if self.menders.has_finished_turn:
            return
        if self._lapses(Slip.BRUSHED, bool(discards)):
            party.tap(discards[-1], turn.seat)
        if self._lapses(Slip.OVERHEARD, party.has_pads):
            party.tap(self.cloth.hands[turn.judge][0], turn.seat)
        if noise := party.noise():
            self.menders.respond(noise, None)

    def _end(self, turn: Turn) -> None:
        party, menders = self.party, self.menders
        if menders.shown_verdict() or menders.has_finished_turn:
            return
        if turn.ending == "pass":
            self._tap("pass", turn.seat)
        elif turn.ending != "win":
            self._tap(turn.ending, turn.judge)
        elif self._lapses(Habit.CALL_ON_THE_LAST_CARD):
            self._tap(self.luck.choice(("cheat", "honest")), turn.judge)
        else:
            party.tally.routine_inputs += 1
            self._tap("win", None)

    def _verdict_to_follow(self, turn: Turn) -> str:
        """Nobody overlooks that a hand is empty, or that the screen says so."""
        party, menders = self.party, self.menders
        shown = menders.shown_verdict()
        if menders.turn_agrees():
            return turn.verdict
        is_glaring = turn.ending == "win" or shown in ("win", "false_win")
        is_audible = turn.ending != "pass" and shown != turn.verdict
        if is_glaring or (party.heeds() if is_audible else party.chance(GLANCES)):
            menders.put_right()
            return turn.verdict
        if not shown or not turn.cards:
            return turn.verdict
        self.was_misled |= CONSEQUENCES[shown] != CONSEQUENCES[turn.verdict]
        return shown

    def _carry_out(self, turn: Turn, verdict: str) -> None:
        cloth, consequence = self.cloth, CONSEQUENCES[verdict]
        if not consequence.cards_go_back:
            cloth.discard(turn)
        seat = turn.seat if consequence.player_draws else turn.judge
        wanted = consequence.player_draws or consequence.judge_draws
        if not wanted or self._lapses(Slip.NOT_DRAWN):
            return
        if wanted > len(cloth.pile):
            screen = self.party.screen
            is_told = "shuffle" in f"{screen.news} {screen.prompt}".lower()
            if not self._lapses(
                Habit.NO_RESHUFFLE, not (is_told and self.party.heeds())
            ):
                cloth.reshuffle()
        cloth.draw(seat, wanted)
