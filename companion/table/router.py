"""Takes each input to the session, and publishes one scene in answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.engine.errors import Explained, Mendable, Questioned
from companion.engine.inputs import Input, Origin
from companion.language.text import Words
from companion.scene.device_faults import fault_words
from companion.scene.scene import Output
from companion.state.commands import Command, Refuse, Say
from companion.table import typed_lines
from companion.table.answers import why_not
from companion.table.meaning import command_for
from companion.table.reader_events import Later, ReaderEvents
from companion.table.session import Session
from hardware.faults import DeviceFault
from hardware.readers.reader import ReaderEvent

#: So that a timer which is a little early still finds the pause too long.
TIMER_SLACK = 0.05


class InputRouter:
    """The one way in. Not for two threads at once: `Inbox` lines inputs up."""

    def __init__(self, session: Session, publish: Output, later: Later) -> None:
        self._session = session
        self._publish = publish
        self._later = later
        self._readers = ReaderEvents(session, self._answer_reader, self.show, later)

    def hear(self, event: ReaderEvent) -> None:
        self._readers.hear(event)

    def tap(self, origin: Origin) -> None:
        self._readers.tap(origin)

    def press(self, given: Input) -> bool:
        """Whether it was accepted."""
        table, pages = self._session.state(), self._session.pages
        return self._answer(partial(command_for, table, pages, given))

    def pick(self, item: int) -> None:
        if pages := self._session.pages:
            self._answer(partial(pages[-1].pick, self._session.state(), item))

    def type(self, line: str, origin: Origin) -> None:
        """The words of a line, up to the first that is refused."""
        if len(line) > typed_lines.LONGEST_LINE:
            self._answer(lambda: Refuse(typed_lines.TOO_LONG))
            return
        table, pages = self._session.state(), self._session.pages
        actions = typed_lines.actions_in(table, line)
        if actions and typed_lines.is_for_menu(table, pages):
            self._answering(partial(self._type_in_menu, line, origin))
            return
        for action in actions:
            if not self.press(Input(action, origin)):
                break

    def tell(self, notice: Words) -> None:
        """Say something that answers no input."""
        self._session.carry_out(Say(notice))
        self.show()

    def show(self) -> None:
        self._publish(self._session.scene())

    def follow_pads(self) -> None:
        self._readers.follow_pads()

    def _type_in_menu(self, line: str, origin: Origin) -> None:
        """One answer for the whole line, however many steps it takes."""
        session = self._session
        table, page = session.state(), session.pages[-1].page
        actions = typed_lines.actions_in(table, line)
        if command := typed_lines.text_command(table, page, line, actions):
            session.accept(command)
            return
        for action in actions:
            in_menu = typed_lines.as_menu_action(action, line)
            given = Input(in_menu if session.pages else action, origin)
            session.accept(command_for(session.state(), session.pages, given))

    def _answer(self, work_out: Callable[[], Command]) -> bool:
        return self._answering(lambda: self._session.accept(work_out()))

    def _answer_reader(self, command: Command) -> None:
        self._answer_with(partial(self._session.accept, command))

    def _answering(self, act: Callable[[], None]) -> bool:
        was_accepted = self._answer_with(act)
        self.follow_pads()
        return was_accepted

    def _answer_with(self, act: Callable[[], None]) -> bool:
        try:
            act()
        except Mendable as error:
            self._session.refuse(error.words, hint=error.hint)
        except Explained as error:
            table, in_a_menu = self._session.state(), bool(self._session.pages)
            reason = why_not(table, error, in_a_menu)
            self._session.refuse(reason, gently=isinstance(error, Questioned))
        except DeviceFault as fault:
            self._session.refuse(fault_words(fault))
        scene = self._session.scene(fresh=True)
        self._publish(scene)
        if (wait := self._session.pace.until_call_out()) is not None:
            self._later(wait + TIMER_SLACK, self._call_out)
        return scene.refusal is None

    def _call_out(self) -> None:
        if self._session.call_out():
            self._publish(replace(self._session.scene(), calls_out=True))
