"""Takes each input to the session, and publishes one scene in answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.engine.errors import Explained, Refused
from companion.engine.inputs import Action, Input, Origin, Source
from companion.language.text import Words
from companion.scene.device_faults import fault_words
from companion.scene.scene import Output, Scene
from companion.state.commands import Append, Command, Say
from companion.table import typed_lines
from companion.table.answers import why_not
from companion.table.meaning import command_for
from companion.table.reader_events import Later, ReaderEvents
from companion.table.session import Session
from companion.table.thinking import Thinker
from hardware.faults import DeviceFault
from hardware.readers.reader import ReaderEvent


class InputRouter:
    """The one way in. Not for two threads at once: `Inbox` lines inputs up."""

    def __init__(
        self,
        session: Session,
        publish: Output,
        later: Later,
        pause: Callable[[Scene], float] | None = None,
    ) -> None:
        """`pause` is how long a computer lets the table take a scene in.

        Without it, a computer that is due moves before anything else happens.
        """
        self._session = session
        self._publish = publish
        self._readers = ReaderEvents(session, self._answer, self.show, self._later)
        self._timer = later
        self._pause = pause
        self._thinking = Thinker(self._seconds_of_pause, self._later)

    def hear(self, event: ReaderEvent) -> None:
        self._readers.hear(event)
        self.follow_computers()

    def tap(self, origin: Origin) -> None:
        self._readers.tap(origin)
        self.follow_computers()

    def press(self, given: Input) -> None:
        self._take(partial(self._meaning, given))

    def pick(self, item: int) -> None:
        if pages := self._session.pages:
            self._take(partial(pages[-1].pick, self._session.state(), item))

    def type(self, line: str, origin: Origin, as_script: bool = False) -> None:
        """The words of a line, up to the first that is refused.

        A script cannot wait for a computer, so one that is due moves between its words.
        """
        self.follow_computers(wait=as_script)
        origin = replace(origin, source=Source.KEYBOARD)
        table, pages = self._session.state(), self._session.pages
        if typed_lines.is_too_long(line) or typed_lines.is_for_menu(table, pages):
            self._take(partial(self._type_in_menu, line, origin))
            self.follow_computers(wait=as_script)
            return
        for action in typed_lines.actions_in(table, line):
            self.press(Input(action, origin))
            if self._session.was_turned_down:
                break
            self.follow_computers(wait=as_script)

    def tell(self, notice: Words) -> None:
        """Say something that answers no input."""
        self._session.carry_out(Say(notice))
        self.show()

    def show(self) -> None:
        self._publish(self._session.scene())

    def follow_pads(self) -> None:
        self._readers.follow_pads()

    def follow_computers(self, wait: bool = False) -> None:
        """After any input. Under a menu they think, but do not move."""
        session, wait = self._session, wait or self._pause is None
        while move := self._thinking.ready_move(session.state(), wait):
            if session.pages:
                return
            self._answer(partial(Append, move))
            if session.was_turned_down:
                return  # the disk is full, and the next input tries again
            self.follow_pads()

    def _seconds_of_pause(self) -> float:
        return self._pause(self._session.scene(fresh=True)) if self._pause else 0

    def _later(self, seconds: float, job: Callable[[], object]) -> None:
        def then_the_computers() -> None:
            job()
            self.follow_computers()

        self._timer(seconds, then_the_computers)

    def _meaning(self, given: Input) -> Command:
        return command_for(self._session.state(), self._session.pages, given)

    def _type_in_menu(self, line: str, origin: Origin) -> Command | None:
        """One answer for the whole line, however many steps it takes."""
        session = self._session
        table = session.state()
        actions = typed_lines.actions_in(table, line)
        if not actions:
            return None
        page = session.pages[-1].page
        if command := typed_lines.text_command(table, page, line, actions):
            return command

        def meaning(action: Action) -> Command:
            if session.pages:
                action = typed_lines.as_menu_action(action, line)
            return self._meaning(Input(action, origin))

        for action in actions[:-1]:
            session.accept(meaning(action))
        return meaning(actions[-1])

    def _take(self, work_out: Callable[[], Command | None]) -> None:
        self._answer(work_out)
        self.follow_pads()
        self.follow_computers()

    def _answer(self, work_out: Callable[[], Command | None]) -> bool:
        """Whether there was anything to answer. Every refusal is caught here."""
        session = self._session
        try:
            command = work_out()
            if command is None:
                return False
            session.accept(command)
        except Explained as error:
            reason = why_not(session.state(), error, in_a_menu=bool(session.pages))
            session.refuse(reason, gently=isinstance(error, Refused) and error.gently)
        except DeviceFault as fault:
            session.refuse(fault_words(fault))
        self._publish(session.scene(fresh=True))
        return True
