"""The table's side of the phones: the page, the pairing, and a remote's inputs."""

import os
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from companion.engine.errors import BadInput, Refused
from companion.engine.inputs import Input, Origin, Source
from companion.formats.settings import Settings
from companion.language.text import Text, Words
from companion.outputs.web import hotspot
from companion.outputs.web.server import WebServer
from companion.scene.remote import PhoneReply, Picked, Pressed, Typed, Wish
from companion.scene.scene import Scene
from companion.storage.pairing import Pairing
from companion.table.router import InputRouter
from companion.table.session import Session

_FROM_A_PHONE = Origin(Source.PHONE)
_NEEDS_THE_PAGE = Text(
    "The remote needs the page for phones. "
    "Add --web 0.0.0.0:8080, or set web in settings.toml."
)
_NO_WAY_BACK = Text(
    "This table has no screen to show a new code. "
    "Choose this on the phone that is to stay paired."
)


class Remote:
    """Lets paired phones work the table. Each input counts once."""

    def __init__(
        self,
        home: Path,
        session: Session,
        router: InputRouter,
        in_turn: Callable[[Callable[[], object]], None],
    ) -> None:
        """`in_turn` runs a job on the table's thread."""
        self.pairing = Pairing(home)
        self._session = session
        self._router = router
        self._in_turn = in_turn
        self._new_secret: str | None = None
        #: Whether the input that is being carried out is a phone's.
        self.is_at_work = False

    def admits(self, secret: str) -> bool:
        return self.pairing.admits(secret)

    def submit(self, wish: Wish, after: str) -> Future[PhoneReply]:
        reply = Future[PhoneReply]()
        self._in_turn(lambda: reply.set_result(self._carry_out(wish, after)))
        return reply

    def forget_phones(self) -> None:
        """A phone that asks for this stays, or a table with no screen would be lost."""
        self.pairing.forget_phones()
        self._new_secret = self.pairing.keys().secret

    def _carry_out(self, wish: Wish, after: str) -> PhoneReply:
        """The id is compared on the table's thread, so no input can come between."""
        if after != self._session.id:
            return PhoneReply(self._session.scene(), is_stale=True)
        equipment = self._session.equipment
        equipment.last_saved = self._new_secret = None
        self.is_at_work = True
        try:
            self._hand_on(wish)
        finally:
            self.is_at_work = False
        return PhoneReply(
            self._session.scene(fresh=True),
            download=equipment.last_saved,
            secret=self._new_secret,
        )

    def _hand_on(self, wish: Wish) -> None:
        match wish:
            case Typed(line):
                self._router.type(line, _FROM_A_PHONE)
            case Pressed(action):
                self._router.press(Input(action, _FROM_A_PHONE))
            case Picked(item):
                self._router.pick(item)


class Phones:
    """The page, and the codes that lead a phone to it."""

    def __init__(self, settings: Settings, remote: Remote, has_screen: bool) -> None:
        if settings.web is None:
            raise BadInput(_NEEDS_THE_PAGE)
        self._remote = remote
        self._has_screen = has_screen
        self._pairing = remote.pairing
        self._has_remote = settings.remote
        self._server = WebServer(settings.web, remote if settings.remote else None)
        try:
            if settings.remote:
                self._pairing.note_address(self._server.address)
        except BadInput:
            self.close()
            raise

    @property
    def url(self) -> str:
        return self._server.url

    def show(self, scene: Scene) -> None:
        self._server.show(scene)

    def close(self) -> None:
        self._server.close()

    def pairing_link(self) -> str | None:
        return self._pairing.keys().link(self.url) if self._has_remote else None

    def wifi_code(self) -> str | None:
        if not hotspot.is_up():
            return None
        keys = self._pairing.keys()
        return hotspot.joining_code(keys.wifi_name, keys.wifi_password)

    def forget(self) -> None:
        if not (self._has_screen or self._remote.is_at_work):
            raise Refused(_NO_WAY_BACK)
        self._remote.forget_phones()

    def invitation(self) -> Words:
        """For standard error, unless that is a log."""
        if _standard_error_is_the_journal():
            return Text("To pair a phone, run: companion pair")
        link = self.pairing_link() or ""
        return Text("To pair a phone, open {link}", link=link)


def _standard_error_is_the_journal() -> bool:
    """The test that systemd.exec(5) gives."""
    with suppress(OSError):
        stream = os.fstat(2)
        return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
    return False
