"""The club itself: it hears the tables, keeps the ledger, and answers offers."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.club.board import ClubBoard
from companion.club.mailbox import MOST_TABLES, TURNS_TO_EMPTY, Letter, Mailbox
from companion.club.protocol import checking
from companion.club.protocol.reports import (
    GameReport,
    read_offer,
    read_report,
    spell_receipt,
)
from companion.club.protocol.topics import (
    OFFLINE,
    ONLINE,
    ROLL_CALL,
    Subject,
    Topic,
    topics_of,
)
from companion.club.results.games import OWN_HISTORY, counted_games
from companion.club.results.ledger import Ledger
from companion.club.results.standings import Reckoner, Standings
from companion.club.tables import HeardTable, in_natural_order, read_view
from companion.engine.errors import BadInput
from companion.language.text import Text, Words
from companion.scene.device_faults import fault_words
from hardware.broker.address import BrokerAccess, BrokerAddress
from hardware.broker.connection import BrokerConnection, Message

#: A broker that was killed may hold "online" for a table that has gone since.
#: That is believed for this long after the roll call.
ANSWERS_WITHIN = 5.0
#: However long the history, the standings take one part in this many of the time.
_RECKONING_SHARE = 10
_HEARD = (Subject.STATUS, Subject.VIEW, Subject.GAMES, Subject.OFFER)


class Club:
    """Does its work in `step`, which one thread calls a few times a second.

    `imported` gives the records that are new on the club's own computer.
    """

    def __init__(
        self,
        ledger: Ledger,
        broker: BrokerAddress,
        access: BrokerAccess,
        imported: Callable[[], Iterable[GameReport]] = tuple,
    ) -> None:
        self.ledger = ledger
        self._imported = imported
        self._mailbox = Mailbox()
        self._tables: dict[str, HeardTable] = {}
        self._names: list[str] = []
        #: The tables whose "online" the broker had only retained.
        self._unproven: set[str] = set()
        self._called_at = 0.0
        self._disk_trouble: Words | None = None
        self._reckoner = Reckoner()
        self._standings = Standings()
        self._edition = -1
        self._reckon_at = 0.0
        self._unsaved: list[tuple[str, GameReport]] = []
        self.connection = BrokerConnection(
            broker,
            access,
            topics=topics_of("+", *_HEARD),
            on_message=self._mailbox.put,
            on_up=self._call_the_roll,
        )

    def step(self) -> ClubBoard:
        self._take_turn()
        if time.monotonic() >= self._reckon_at:
            self._reckon()
        return self._board()

    def last_board(self) -> ClubBoard:
        """With all that has arrived counted."""
        for _ in range(TURNS_TO_EMPTY):
            self._take_turn()
        self._reckon()
        return self._board()

    def _call_the_roll(self) -> None:
        self._called_at = time.monotonic()
        self.connection.publish(Message(ROLL_CALL, ONLINE))

    def _take_turn(self) -> None:
        reports: list[tuple[str, GameReport]] = []
        offers: list[tuple[str, list[str]]] = []
        for letter in self._mailbox.take():
            topic, payload = letter.topic, letter.payload
            try:
                if topic.subject is Subject.OFFER:
                    offers.append((topic.table, read_offer(payload)))
                elif topic.subject is Subject.GAMES and payload:
                    report = read_report(payload)
                    checking.require(report.id == topic.game)
                    reports.append((topic.table, report))
                elif topic.subject is not Subject.GAMES:
                    self._note_presence(letter)
            except checking.Malformed:
                self._update(self._table(topic.table), is_garbled=True)
        self._doubt_the_silent()
        if self._store(reports):
            for table, games in offers:
                self._send_receipt(table, games)

    def _note_presence(self, letter: Letter) -> None:
        topic, payload, retained = letter
        table = self._table(topic.table)
        if not retained:
            self._unproven.discard(table.name)
        if not payload:  # somebody has cleared what the broker retained
            self._tables.pop(table.name, None)
            self._names.clear()
        elif topic.subject is Subject.STATUS:
            checking.require(payload in (ONLINE, OFFLINE))
            self._update(table, online=payload == ONLINE)
            if retained:
                self._unproven.add(table.name)
        else:
            self._update(
                table, view=payload, glance=read_view(payload), is_garbled=False
            )

    def _doubt_the_silent(self) -> None:
        if self.connection.fault:
            self._called_at = time.monotonic()
            silent = {name for name, table in self._tables.items() if table.online}
        elif time.monotonic() > self._called_at + ANSWERS_WITHIN:
            silent, self._unproven = self._unproven, set()
        else:
            return
        for name in silent & self._tables.keys():
            self._update(self._tables[name], online=False)

    def _store(self, reports: list[tuple[str, GameReport]]) -> bool:
        """Whether the ledger in memory is what the disk holds."""
        self._unsaved += [(OWN_HISTORY, report) for report in self._imported()]
        try:
            if reports or self._unsaved:
                for source in self.ledger.take(self._unsaved + reports) - {OWN_HISTORY}:
                    self._update(self._table(source), is_full=True)
                self._unsaved, self._disk_trouble = [], None
            else:
                self.ledger.refresh()
        except BadInput as error:
            self._disk_trouble = error.words
            return False
        return True

    def _send_receipt(self, table: str, games: list[str]) -> None:
        receipt = spell_receipt({game: self.ledger.held(table, game) for game in games})
        self.connection.publish(Message(str(Topic(table, Subject.RECEIPT)), receipt))

    def _table(self, name: str) -> HeardTable:
        return self._tables.get(name) or HeardTable(name)

    def _update(self, table: HeardTable, **changes: object) -> None:
        self._tables[table.name] = replace(table, **changes)  # type: ignore[arg-type]

    def _reckon(self) -> None:
        ledger, began = self.ledger, time.monotonic()
        if ledger.edition == self._edition:
            return
        self._edition = ledger.edition
        games = counted_games(ledger.games.values())
        self._standings = self._reckoner.standings(
            games, ledger.night, ledger.spellings
        )
        self._reckon_at = began + _RECKONING_SHARE * (time.monotonic() - began)

    def _board(self) -> ClubBoard:
        if len(self._names) != len(self._tables):
            self._names = sorted(self._tables, key=in_natural_order)
        tables = [self._tables[name] for name in self._names]
        tables.sort(key=lambda table: not table.online)
        return ClubBoard(tuple(tables), self._standings, tuple(self._troubles()))

    def _troubles(self) -> Iterable[Words]:
        if fault := self.connection.fault:
            yield Text("The tables are out of reach. {fault}", fault=fault_words(fault))
        if self._disk_trouble:
            yield self._disk_trouble
        if self._mailbox.is_full:
            yield Text("Only the first {most} tables are heard.", most=MOST_TABLES)
        yield from self.ledger.notices
