"""What the readers report, taken to the session: tags, troubles and seat pads."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import ne
from typing import NoReturn

from companion.engine.errors import Refused
from companion.engine.inputs import Origin, OtherTag, Source
from companion.language.text import Text, Words
from companion.menus.enrolment.convert import ConvertDeck
from companion.menus.enrolment.enrol import Enrol
from companion.menus.page import Open
from companion.menus.settings.pads import BindPads
from companion.scene.device_faults import fault_words
from companion.scene.scene import ReaderState
from companion.state.commands import Command, Say
from companion.storage.journal import StoredGame
from companion.table.fault_log import log_lost_reader
from companion.table.meaning import command_for
from companion.table.pads import SeatPads
from companion.table.quick_reveal import TURNED_WITHIN, QuickReveal
from companion.table.session import Session
from companion.table.troubles import complaint_about
from hardware.readers.reader import ReaderEvent, ReaderEventKind

#: How long the pads must be still before the cards are turned up. It outlasts a card
#: that only brushes a pad, with the time that a reader takes to miss it.
SETTLING_TIME = 0.6
SEATS_HAVE_MOVED = Text(
    "A pad belongs to its seat. Change places to match the screen, "
    "or give each seat its pad again under Readers."
)

#: Runs a job on the table's thread, after so many seconds.
Later = Callable[[float, Callable[[], object]], None]


class ReaderEvents:
    """The readers' side of the router. Most of what a pad hears gets no answer.

    `answer` works a command out, carries it out or refuses it, and publishes one
    scene, unless there is no command. `show` publishes one that answers nothing.
    """

    def __init__(
        self,
        session: Session,
        answer: Callable[[Callable[[], Command | None]], bool],
        show: Callable[[], None],
        later: Later,
    ) -> None:
        self._session = session
        self._answer = answer
        self._show = show
        self._later = later
        self._pads = SeatPads()
        #: The pads' movements and the game's inputs, when the last wait began.
        self._still_since: tuple[int, int] | None = None
        self._quick_reveal: QuickReveal | None = None
        #: As it was after the input before.
        self._game: StoredGame | None = None

    def hear(self, event: ReaderEvent) -> None:
        table = self._session.state()
        reader = table.reader_named(event.reader)
        if event.event is ReaderEventKind.ARRIVED:
            self.tap(Origin(Source.READER, event.reader, event.uid))
            return
        if reader is None:
            return  # it was removed while this was on its way
        if event.event is ReaderEventKind.LEFT:
            self._pads.leave(table, reader, event.uid, event.outlasted_by)
            if reader.senses_lifting:
                self._reveal_if_turning()
        elif event.event is ReaderEventKind.LOST:
            assert event.fault
            self._pads.lose(table, reader)
            log_lost_reader(event.fault.kind, reader.seat)
            self._note(replace(reader, state="lost", fault=fault_words(event.fault)))
        elif event.event is ReaderEventKind.READY:
            self._become_ready(reader, event.present)
        elif complaint := complaint_about(event):
            if event.trouble:
                self._session.equipment.note_reader(
                    replace(reader, trouble=complaint.words)
                )
            self._answer(partial(_refuse, complaint.naming(table, reader)))
        self.follow_pads()

    def tap(self, origin: Origin) -> None:
        heard_at = time.monotonic()
        if self._quick_reveal and not self._quick_reveal.has_card(origin.uid):
            self._quick_reveal = None
        reader = self._session.state().reader_named(origin.reader)
        was_troubled = reader and self._session.equipment.note_reader(
            replace(reader, trouble=None)
        )
        was_answered = self._answer(partial(self._command_for, reader, origin))
        if was_troubled and not was_answered:
            self._show()
        self.follow_pads(still_for=time.monotonic() - heard_at)

    def follow_pads(self, still_for: float = 0.0) -> None:
        """After any input, since it may have opened a trick or closed a menu."""
        session = self._session
        if not session.state().uses_mats:
            return
        while command := self._pads.next_step(session.state(), session.pages):
            self._carry_out(command)
        table = session.state()
        for reader in table.pads:
            crowding = self._pads.question_about(table, reader)
            self._note(replace(reader, crowding=crowding))
        self._mind_the_seats()
        waiting_since, self._still_since = self._still_since, self._moment()
        if self._still_since and self._still_since != waiting_since:
            wait = max(0.0, SETTLING_TIME - still_for)
            self._later(wait, partial(self._if_still, self._still_since))

    def _command_for(
        self, reader: ReaderState | None, origin: Origin
    ) -> Command | None:
        table, pages = self._session.state(), self._session.pages
        given = table.input_from(origin)
        top = pages[-1].page if pages else None
        takes_any_tag = isinstance(top, BindPads | Enrol | ConvertDeck)
        if not takes_any_tag and (offer := ConvertDeck.offered_for(table, given)):
            return Open(offer)
        if origin.uid and given.action == OtherTag(None) and not pages:
            self._session.note_unknown_tag(origin.uid)
        if reader and reader.seat and not isinstance(top, BindPads):
            return self._pads.arrive(table, pages, reader, given)
        return command_for(table, pages, given)

    def _carry_out(self, command: Command) -> None:
        self._answer(lambda: command)

    def _reveal_if_turning(self) -> None:
        table = self._session.state()
        if self._session.pages or not table.unfinished:
            return
        reveal = self._quick_reveal
        if reveal is None and (reveal := QuickReveal.beginning(table, self._pads)):
            self._quick_reveal = reveal
            self._later(TURNED_WITHIN, partial(self._give_up_on, reveal))
        if reveal and (command := reveal.command(table, self._pads)):
            self._quick_reveal = None
            self._carry_out(command)

    def _give_up_on(self, reveal: QuickReveal) -> None:
        if self._quick_reveal is reveal:
            self._quick_reveal = None

    def _become_ready(
        self, reader: ReaderState, present: frozenset[str] | None
    ) -> None:
        senses = present is not None
        reader = replace(reader, state="ready", fault=None, senses_lifting=senses)
        self._note(reader)
        if present is not None:
            self._pads.find(self._session.state(), reader, present)

    def _mind_the_seats(self) -> None:
        table = self._session.state()
        before, self._game = self._game, table.game
        if not (before and table.game and before.id == table.game.id):
            return
        # A seat that is added or removed at the end moves nobody.
        if any(map(ne, before.timeline.match.seated, table.match.seated)):
            self._session.carry_out(Say(SEATS_HAVE_MOVED))
            self._show()

    def _moment(self) -> tuple[int, int] | None:
        table = self._session.state()
        if not self._pads.must_settle(table, self._session.pages):
            return None
        return self._pads.movements, table.playing.inputs

    def _if_still(self, since: tuple[int, int]) -> None:
        if since == self._moment():
            for command in self._pads.when_still(self._session.state()):
                self._carry_out(command)
            self.follow_pads()

    def _note(self, reader: ReaderState) -> None:
        if self._session.equipment.note_reader(reader):
            self._show()


def _refuse(reason: Words) -> NoReturn:
    raise Refused(reason)
