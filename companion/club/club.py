"""The club itself: it hears the tables, keeps the ledger, and answers offers."""

import time
from collections.abc import Iterable, Sequence

from companion.club.attendance import Attendance
from companion.club.board import ClubBoard
from companion.club.mailbox import MOST_TABLES, TURNS_TO_EMPTY, Mailbox
from companion.club.protocol import checking
from companion.club.protocol.reports import (
    GameReport,
    read_offer,
    read_report,
    spell_receipt,
)
from companion.club.protocol.topics import ONLINE, ROLL_CALL, Subject, Topic, topics_of
from companion.club.results.games import counted_games
from companion.club.results.ledger import Ledger
from companion.club.results.slips import likely_slips
from companion.club.results.standings import Reckoner, Standings
from companion.engine.errors import BadInput
from companion.language.text import Text, Words
from companion.scene.device_faults import fault_words
from hardware.broker.address import BrokerAccess, BrokerAddress
from hardware.broker.connection import BrokerConnection, Message

#: However long the history, the standings take one part in this many of the time.
_RECKONING_SHARE = 10
#: `club games` lists them all.
_SLIPS_SHOWN = 2
_HEARD = (Subject.STATUS, Subject.VIEW, Subject.GAMES, Subject.OFFER)


class Club:
    """Does its work in `step`, which one thread calls a few times a second.

    `notices` stay on its board, such as the report of a rescue.
    """

    def __init__(
        self,
        ledger: Ledger,
        broker: BrokerAddress,
        access: BrokerAccess,
        notices: Sequence[Words] = (),
    ) -> None:
        self._notices = notices
        self.ledger = ledger
        self.attendance = Attendance(self._call_the_roll)
        self._mailbox = Mailbox()
        self._disk_trouble: Words | None = None
        self._reckoner = Reckoner()
        self._standings = Standings()
        self._slips: list[Words] = []
        self._edition = -1
        self._reckon_at = 0.0
        self.connection = BrokerConnection(
            broker,
            access,
            topics=topics_of("+", *_HEARD),
            on_message=self._mailbox.put,
            on_up=self.attendance.call_the_roll,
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
        self.connection.publish(Message(ROLL_CALL, ONLINE))

    def _take_turn(self) -> None:
        reports: list[tuple[str, GameReport]] = []
        offers: list[tuple[str, list[str]]] = []
        for letter in self._mailbox.take():
            topic, payload = letter.topic, letter.payload
            try:
                if topic.subject is Subject.OFFER:
                    offer = read_offer(payload)
                    self.attendance.hear_start(topic.table, offer.start)
                    offers.append((topic.table, offer.games))
                elif topic.subject is not Subject.GAMES:
                    self.attendance.hear(letter)
                elif payload:
                    report = read_report(payload)
                    checking.require(report.id == topic.game)
                    reports.append((topic.table, report))
            except checking.Malformed:
                self.attendance.mark(topic.table, is_garbled=True)
        if self.connection.fault:
            self.attendance.lose_the_broker()
        else:
            self.attendance.tend()
        try:
            self._store(reports)
        except BadInput as error:
            self._disk_trouble = error.words
        else:
            for table, games in offers:
                self._send_receipt(table, games)

    def _store(self, reports: list[tuple[str, GameReport]]) -> None:
        ledger, attendance = self.ledger, self.attendance
        ledger.refresh()
        for source in ledger.take(reports, attendance.twins()):
            attendance.mark(source, is_full=True)
        joined, gone = attendance.take_news()
        has_room = len(ledger.tables) < MOST_TABLES
        if gone or (has_room and joined - ledger.tables):
            ledger.change_tables(joined, gone)
        attendance.follow(ledger.tables)
        if reports:
            self._disk_trouble = None

    def _send_receipt(self, table: str, games: list[str]) -> None:
        if games:
            held = {game: self.ledger.held(table, game) for game in games}
            topic = str(Topic(table, Subject.RECEIPT))
            self.connection.publish(Message(topic, spell_receipt(held)))

    def _reckon(self) -> None:
        ledger, began = self.ledger, time.monotonic()
        if ledger.edition == self._edition:
            return
        self._edition, games = ledger.edition, ledger.listed()
        self._standings = self._reckoner.standings(
            counted_games(games), ledger.night, ledger.spellings
        )
        lately = {game.number for game in games if ledger.is_news(game)}
        self._slips = likely_slips(games, ledger.spellings, lately)[:_SLIPS_SHOWN]
        self._reckon_at = began + _RECKONING_SHARE * (time.monotonic() - began)

    def _board(self) -> ClubBoard:
        tables = tuple(self.attendance.tables())
        return ClubBoard(tables, self._standings, tuple(self._troubles()))

    def _troubles(self) -> Iterable[Words]:
        if fault := self.connection.fault:
            yield Text("The tables are out of reach. {fault}", fault=fault_words(fault))
        if self._disk_trouble:
            yield self._disk_trouble
        if self._mailbox.is_full:
            yield Text("Only the first {most} tables are heard.", most=MOST_TABLES)
        for table in self.attendance.tables():
            if table.has_twin:
                yield Text(
                    "Two tables are called {table}. "
                    "Give one of them a name and a login of its own.",
                    table=table.name,
                )
        yield from self._notices
        yield from self.ledger.notices
        yield from self._slips
