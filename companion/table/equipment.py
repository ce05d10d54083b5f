"""What outlasts a game: the settings, the readers, the decks and the players."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from companion.formats.saving import save_file
from companion.formats.settings import Settings, save_setting
from companion.language.catalogues import load_language
from companion.language.language import Language
from companion.language.text import Words
from companion.scene.remote import Download
from companion.scene.roster import Roster
from companion.scene.scene import ReaderState
from companion.state import commands
from companion.state.commands import EquipmentCommand
from companion.state.table_state import PhoneCodes
from companion.storage.profiles import load_roster, save_roster
from companion.storage.sticks import save_to_stick
from companion.storage.store import Store
from hardware.readers.specs import make_readers


class PairedPhones(PhoneCodes, Protocol):
    def forget(self) -> None: ...


class ProcessControl(Protocol):
    """The process around the table."""

    @property
    def can_power_off(self) -> bool: ...

    @property
    def web_url(self) -> str | None: ...

    @property
    def phones(self) -> PairedPhones | None: ...

    def leave(self) -> None:
        """End the program, and switch the Pi off if that is allowed."""

    def use_readers(self, specs: Sequence[str]) -> None: ...


class Equipment:
    """The session's part for the commands that leave the game and the pages alone."""

    def __init__(
        self,
        store: Store,
        process: ProcessControl,
        language: Language,
        settings: Settings,
    ) -> None:
        self._store = store
        self._process = process
        self._readers: dict[str, ReaderState] = {}
        self._players: tuple[str, ...] = ()
        self.language = language
        self.settings = settings
        self.roster = self._stored_roster()
        #: So that a phone which asked for a file gets it too.
        self.last_saved: Download | None = None

    @property
    def readers(self) -> tuple[ReaderState, ...]:
        return tuple(self._readers.values())

    def seat_readers(self, names: Sequence[str], pads: Sequence[str]) -> None:
        """These are all the readers. Those that were there before keep their state."""
        seats = {name: seat for seat, name in enumerate(pads, start=1)}
        states = [
            self._readers.get(name, ReaderState(name, "starting")) for name in names
        ]
        self._readers = {
            state.name: replace(state, seat=seats.get(state.name), crowding=None)
            for state in states
        }

    def note_reader(self, reader: ReaderState) -> bool:
        """Whether that is news."""
        is_news = self._readers.get(reader.name) != reader
        self._readers[reader.name] = reader
        return is_news

    def note_players(self, names: Iterable[str]) -> None:
        """Those of the game on the table always have a badge."""
        self._players = tuple(names)
        self.roster = self.roster.including(self._players)

    def reload_roster(self) -> None:
        """`companion cards` may have added to it beside the running table."""
        self.roster = self._stored_roster()

    def carry_out(self, command: EquipmentCommand) -> Words | None:
        """Gives what there is to say of it."""
        match command:
            case commands.AssignTag(uid, tags):
                self._store.tags.assign(uid, tags)
            case commands.ReplaceDeck(deck, tags):
                self._store.tags.replace_deck(deck, tags)
            case commands.Meet(names):
                self._keep(self._stored_roster().including(names))
            case commands.ForgetProfile(name):
                self._keep(self._stored_roster().without(name))
            case commands.SaveProfile(profile):
                self._keep(self._stored_roster().with_profile(profile))
            case commands.UseReaders(specs, pads):
                self._use_readers(specs, pads)
            case commands.ChangeSetting(name, value):
                self._change_setting(name, value)
            case commands.UseLanguage(code):
                self.language = load_language(code)
                self._change_setting("language", code)
            case commands.SaveFile(name, text):
                self.last_saved = Download(name, text)
                return save_file(self._store.home / name, text)
            case commands.BackUp(stick):
                return save_to_stick(self._store.database, stick)
            case commands.ForgetPhones() if self._process.phones:
                self._process.phones.forget()
            case commands.ShutDown():
                self._process.leave()
            case _:
                raise NotImplementedError(type(command))
        return None

    def _stored_roster(self) -> Roster:
        return load_roster(self._store.notes).including(self._players)

    def _keep(self, roster: Roster) -> None:
        save_roster(self._store.notes, roster)
        self.roster = roster

    def _use_readers(self, specs: tuple[str, ...], pads: tuple[str, ...]) -> None:
        names = [*specs, *filter(None, pads)]
        make_readers(names)  # refuses a bad one before it is saved
        # Pads first: a reader that a power cut leaves in both lists is a pad.
        if pads != self.settings.pads:
            self._change_setting("pads", pads)
        self._change_setting("readers", specs)
        self.seat_readers(names, pads)
        self._process.use_readers(names)

    def _change_setting(self, name: str, value: Any) -> None:
        """It holds for this run, even if the file cannot be written."""
        self.settings = replace(self.settings, **{name: value})
        save_setting(self._store.home, name, value)
