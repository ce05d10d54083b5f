"""Puts a table together from its readers and outputs, runs it, and takes it apart."""

import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.engine.errors import BadInput
from companion.formats.settings import Settings
from companion.menus.desk import Desk
from companion.outputs.cues import cue_for
from companion.outputs.plain import JsonLines
from companion.outputs.voice import speaker as voice
from companion.scene.scene import Output, ReaderState
from companion.storage.store import Store
from companion.table.inbox import Inbox
from companion.table.router import InputRouter
from companion.table.service import power_off_flag, supervised
from companion.table.typing_in import typed_lines
from hardware.faults import DeviceFault
from hardware.panel.panel import Panel
from hardware.pointers import Pointers
from hardware.readers.reader import Reader
from hardware.readers.specs import make_readers
from hardware.readers.watch import Watch

if TYPE_CHECKING:
    from companion.outputs.dashboard.app import Dashboard
    from companion.outputs.web.server import WebServer


@dataclass(frozen=True)
class RunConfig:
    readers: Sequence[Reader] = ()
    settings: Settings = field(default_factory=Settings)
    headless: bool = False
    #: Whether a missing part is waited for or done without, as at boot, instead of ending the program.
    patient: bool = False
    #: Tags that were played before a restart, and may still lie on the reader.
    resting: Collection[str] = ()
    notices: Sequence[str] = ()


class Runner:
    def __init__(
        self, store: Store, config: RunConfig, outputs: Sequence[Output] = ()
    ) -> None:
        self._config = config
        self._outputs = list(outputs)
        self._notices = list(config.notices)
        self._desk = Desk(store, self)
        self._table = InputRouter(self._desk, self._outputs)
        self.inbox = Inbox(self._table, self._fail)
        self.dashboard: Dashboard | None = None
        self._web: WebServer | None = None
        self._watch = Watch(config.readers, self.inbox.hear, config.resting)
        self._over = threading.Event()
        self._failure: Exception | None = None

    @property
    def can_power_off(self) -> bool:
        return power_off_flag() is not None

    @property
    def web_url(self) -> str | None:
        return self._web.url if self._web else None

    def leave(self) -> None:
        if flag := power_off_flag():
            flag.touch()
        self.stop()

    def stop(self) -> None:
        self._over.set()

    def use_readers(self, specs: Sequence[str]) -> None:
        self._watch.stop()
        self._watch = Watch(make_readers(specs), self.inbox.hear)
        self._watch.start(must_open=False)

    def run(self, begin: Callable[[Desk], None]) -> None:
        """Until a signal, or until someone quits. From the main thread."""
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: self.stop())
        with self.opened(begin, needs_terminal=True), supervised(self._alive):
            if self.dashboard:
                self.dashboard.run_until(self._over)
            else:
                threading.Thread(
                    target=self._read_words, name="standard input", daemon=True
                ).start()
                while not self._over.wait(
                    0.5
                ):  # a timeout lets this thread handle signals
                    pass
        if self._failure:
            raise self._failure

    @contextmanager
    def opened(
        self, begin: Callable[[Desk], None], needs_terminal: bool = False
    ) -> Iterator[None]:
        """`begin` starts or resumes a game, once it is certain that it can be played."""
        config = self._config
        with ExitStack() as stack:
            stack.callback(lambda: self._watch.stop())
            self._watch.start(must_open=not config.patient)
            for reader in config.readers:
                self._desk.readers[reader.name] = ReaderState(
                    reader.name, "starting" if config.patient else "ready"
                )
            for open_part in (self._open_panel, self._open_web, self._open_voice):
                try:
                    open_part(stack)
                except (BadInput, DeviceFault) as fault:
                    if not config.patient:
                        raise
                    self._notices.append(str(fault))
            self._open_screen(stack, needs_terminal)
            begin(self._desk)
            if self._notices:
                self._desk.say(" ".join(self._notices))
            self._table.show()
            stack.callback(self.inbox.stop)
            self.inbox.start()
            yield

    def _open_panel(self, stack: ExitStack) -> None:
        wiring = self._config.settings.wiring
        if wiring.parts():
            wiring.check(reader.name for reader in self._config.readers)
            panel = Panel(wiring, self.inbox.press)
            stack.callback(panel.close)
            self._outputs.append(lambda scene: panel.show(cue_for(scene)))

    def _open_web(self, stack: ExitStack) -> None:
        if self._config.settings.web is not None:
            from companion.outputs.web.server import (
                WebServer,
            )  # aiohttp is slow to load, and large

            self._web = WebServer(self._config.settings.web)
            stack.callback(self._web.close)
            self._outputs.append(self._web.show)

    def _open_voice(self, stack: ExitStack) -> None:
        if self._config.settings.voice and not voice.is_installed():
            self._notices.append(voice.NOT_INSTALLED)
        elif self._config.settings.voice:
            speaker = voice.Voice()
            stack.callback(speaker.close)
            self._outputs.append(speaker.show)

    def _open_screen(self, stack: ExitStack, needs_terminal: bool) -> None:
        """Last of the outputs: whoever reads a printed view can then count on the others."""
        if self._config.headless:
            self._outputs.append(JsonLines().show)
            return
        if needs_terminal and not has_terminal():
            raise BadInput(
                "The dashboard needs a terminal. Run it in one, or add --headless."
            )
        from companion.outputs.dashboard.app import Dashboard

        self.dashboard = Dashboard(self.inbox)
        self._outputs.append(self.dashboard.show)
        if needs_terminal and re.fullmatch(r"/dev/tty[0-9]+", os.ttyname(0)):
            stack.callback(Pointers(self.dashboard.point).close)

    def _read_words(self) -> None:
        for line in typed_lines():
            self.inbox.type(line)
        if not self._config.readers and not self._config.patient:
            self.inbox.then(self.stop)

    def _alive(self) -> bool:
        return (
            self.inbox.alive()
            and self._watch.alive()
            and (not self.dashboard or self.dashboard.alive())
        )

    def _fail(self, error: Exception) -> None:
        self._failure = error
        self.stop()


def has_terminal() -> bool:
    return os.isatty(0) and sys.stderr.isatty()
