"""Puts a table together from its readers and outputs, runs it, and takes it apart."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.errors import BadInput
from companion.engine.inputs import Input, Origin, Source
from companion.engine.notation import parse
from companion.language.text import Text, Words, sentences
from companion.outputs.json_lines import JsonLines
from companion.outputs.panel.cues import cue_for
from companion.outputs.voice.voice import Voice
from companion.scene.device_faults import fault_words
from companion.scene.panel import WHEN_HELD
from companion.scene.scene import Output, Scene
from companion.state.commands import Command, Say
from companion.storage.rescue import report
from companion.storage.store import Store
from companion.table.config import RunConfig, reader_options
from companion.table.fault_log import faults_logged
from companion.table.inbox import Inbox
from companion.table.outlets import Outlets
from companion.table.router import InputRouter
from companion.table.service import power_off_flag, supervised
from companion.table.session import Session
from companion.table.standard_input import standard_input_lines
from hardware.faults import DeviceFault
from hardware.panel.panel import Panel
from hardware.pointers import console_attended
from hardware.readers.specs import make_readers
from hardware.readers.watch import Watch

if TYPE_CHECKING:
    from companion.outputs.dashboard.app import Dashboard
    from companion.table.phones import Phones

#: A wait must end now and then, for the main thread to handle signals.
WAKE_EVERY = 0.5
#: Seconds before a computer moves, unless a person's card is waiting for it.
COMPUTERS_PAUSE = 0.8


class Runner:
    """The process around a session: its threads, devices and signals."""

    def __init__(
        self, store: Store, config: RunConfig, outputs: Sequence[Output] = ()
    ) -> None:
        self._config = config
        self._notices = [*report.untold(store.home), *config.notices]
        self._home = store.home
        self._outlets = Outlets(self._report)
        for output in outputs:
            self._outlets.add(Text("An output"), output)
        self._session = Session(
            store, self, config.game, config.language, config.settings
        )
        self._router = InputRouter(
            self._session, self._outlets.show, self._later, self._pause_after
        )
        self.inbox = Inbox(self._router, self._fail)
        self.dashboard: Dashboard | None = None
        self.phones: Phones | None = None
        self._watch = Watch(
            config.readers,
            self.inbox.hear,
            config.resting,
            is_known=lambda uid: bool(store.tags.with_uid(uid)),
        )
        self._printer = JsonLines()
        self._over = threading.Event()
        self._failure: Exception | None = None

    @property
    def can_power_off(self) -> bool:
        return power_off_flag() is not None

    @property
    def web_url(self) -> str | None:
        return self.phones.url if self.phones else None

    def leave(self) -> None:
        if flag := power_off_flag():
            flag.touch()
        self.stop()

    def stop(self) -> None:
        self._over.set()

    def use_readers(self, specs: Sequence[str]) -> None:
        self._watch.change(make_readers(specs, reader_options(self._config.settings)))

    def run(self, first: Command) -> None:
        """Until a signal, or until someone quits. From the main thread."""
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: self.stop())
        with self.opened(first, needs_terminal=True), supervised(self._alive):
            if self.dashboard:
                self.dashboard.run_until(self._over)
            else:
                threading.Thread(target=self._read_words, daemon=True).start()
                while not self._over.wait(WAKE_EVERY):
                    pass
        if self._failure:
            raise self._failure
        if self._printer.has_failed:
            sys.exit(1)  # it has been said, and a script must not miss it

    @contextmanager
    def opened(self, first: Command, needs_terminal: bool = False) -> Iterator[None]:
        """`first` starts or resumes a game, once it is sure that it can be played."""
        with ExitStack() as stack:
            stack.enter_context(faults_logged(self._home, self._report))
            self._open_readers(stack)
            parts = (
                self._open_panel,
                self._open_web,
                self._open_voice,
                self._join_club,
            )
            for open_part in parts:
                with self._unless_it_can_wait():
                    open_part(stack)
            self._open_screen(stack, needs_terminal)
            stack.callback(self._outlets.close)
            self._session.carry_out(first)
            if self._notices:
                self._session.carry_out(Say(sentences(*self._notices)))
            self._router.show()
            if self.phones and self._config.settings.remote and self._config.headless:
                self._write_error(self.phones.invitation())
            report.mark_as_told(self._home)
            self._session.reviews.start(lambda: self.inbox.then(self._router.show))
            # After the inbox, whose thread would otherwise take a review over.
            stack.callback(self._session.reviews.stop)
            stack.callback(self.inbox.stop)
            self.inbox.then(self._router.follow_pads)
            is_scripted = self._config.headless
            self.inbox.then(partial(self._router.follow_computers, wait=is_scripted))
            self.inbox.start()
            yield

    @contextmanager
    def _unless_it_can_wait(self) -> Iterator[None]:
        try:
            yield
        except (BadInput, DeviceFault) as fault:
            if not self._config.patient:
                raise
            self._notices.append(
                fault.words if isinstance(fault, BadInput) else fault_words(fault)
            )

    def _open_readers(self, stack: ExitStack) -> None:
        config = self._config
        stack.callback(self._watch.stop)
        self._watch.start(must_open=not config.patient, may_be_lost=config.pads)
        names = [reader.name for reader in config.readers]
        self._session.equipment.seat_readers(names, config.pads)
        for reader in self._session.state().readers:
            if not config.patient and not reader.seat:
                self._session.equipment.note_reader(replace(reader, state="ready"))

    def _open_panel(self, stack: ExitStack) -> None:
        wiring = self._config.settings.wiring
        if wiring.parts():
            wiring.check(reader.name for reader in self._config.readers)
            panel = Panel(wiring, self._press_button, held=WHEN_HELD)
            stack.callback(panel.close)
            has_screen = not self._config.headless
            self._outlets.add(
                Text("The panel"), lambda scene: panel.show(cue_for(scene, has_screen))
            )

    def _open_web(self, stack: ExitStack) -> None:
        settings = self._config.settings
        if settings.web is None and not settings.remote:
            return
        from companion.table.phones import Phones, Remote  # slow to load

        remote = Remote(self._home, self._session, self._router, self.inbox.then)
        phones = Phones(settings, remote, has_screen=not self._config.headless)
        self.phones = stack.enter_context(closing(phones))
        self._outlets.add(Text("The page for phones"), self.phones.show)

    def _join_club(self, stack: ExitStack) -> None:
        settings = self._config.settings
        if settings.club:
            from companion.club.member.joining import joined  # slow to load
            from companion.club.member.membership import Membership

            member = Membership.of(settings.club, settings.table, settings.mqtt)
            publisher = stack.enter_context(joined(member, self._home, self._report))
            self._outlets.add_queue(publisher.show)

    def _open_voice(self, stack: ExitStack) -> None:
        """Even if it is off, since the menu can switch it on."""
        voice = Voice(self._report, has_screen=not self._config.headless)
        stack.callback(voice.close)
        self._outlets.add(Text("The voice"), voice.show)

    def _open_screen(self, stack: ExitStack, needs_terminal: bool) -> None:
        """The last output, so whoever reads a printed view can count on the others."""
        if self._config.headless:
            self._outlets.add(Text("Standard output"), self._printer.show)
            return
        if needs_terminal and not has_terminal():
            raise BadInput(
                "The dashboard needs a terminal. Run it in one, or add --headless."
            )
        from companion.outputs.dashboard.app import Dashboard

        self.dashboard = Dashboard(self.inbox)
        self._outlets.add(Text("The screen"), self.dashboard.show)
        if needs_terminal:
            stack.enter_context(console_attended(self.dashboard.point))

    def _later(self, seconds: float, job: Callable[[], object]) -> None:
        self.inbox.later(seconds, job)

    def _pause_after(self, scene: Scene) -> float:
        """A computer's move would cut short what the screen is playing out."""
        if self.dashboard is None:
            return COMPUTERS_PAUSE
        from companion.outputs.dashboard.staging import shots_for

        return COMPUTERS_PAUSE + sum(shot.seconds for shot in shots_for(scene))

    def _press_button(self, word: str) -> None:
        self.inbox.press(Input(parse(word), Origin(Source.BUTTON)))

    def _read_words(self) -> None:
        for line in standard_input_lines(self._over):
            typed = Origin(Source.KEYBOARD)
            self.inbox.then(partial(self._router.type, line, typed, as_script=True))
        config = self._config
        if not (config.readers or config.patient or config.settings.remote):
            self.inbox.then(self._stop_once_shown)

    def _stop_once_shown(self) -> None:
        """The input has ended, but the caller may not have read every view yet."""
        while not self._over.is_set() and not self._outlets.caught_up(WAKE_EVERY):
            pass
        self.stop()

    def _report(self, trouble: Words) -> None:
        """From any thread, the table's own too, so it must not wait for anything."""

        def tell() -> None:
            self.inbox.then(lambda: self._router.tell(trouble))
            if self._config.headless:
                self._write_error(trouble)

        threading.Thread(target=tell, name="report", daemon=True).start()

    def _write_error(self, words: Words) -> None:
        with suppress(OSError):
            os.write(2, f"{self._session.equipment.language.say(words)}\n".encode())

    def _alive(self) -> bool:
        screen_alive = self.dashboard is None or self.dashboard.alive()
        return self.inbox.alive() and self._watch.alive() and screen_alive

    def _fail(self, error: Exception) -> None:
        self._failure = error
        self.stop()


def has_terminal() -> bool:
    return os.isatty(0) and sys.stderr.isatty()
