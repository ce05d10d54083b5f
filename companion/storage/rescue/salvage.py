"""Gathers the newest sound version of every row from damaged files and the copies."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from companion.language.text import Text, Words
from companion.storage.connections import connect
from companion.storage.data_directory import DATABASE, LOG
from companion.storage.database import Database, create_tables
from companion.storage.formats import format_1
from companion.storage.formats.pages import cell_count, read_frames, read_pages, rows_on
from companion.storage.formats.rows import TABLES, Manifest, Row, sealed, upsert
from companion.storage.rescue.receipt import read_receipt

_PAGES_AT_A_TIME = 50


class Salvage:
    """What was found in a folder that was set aside, as a database in memory."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._connection = connect(":memory:")
        create_tables(self._connection)
        self.rows = Database(self._connection, folder)
        #: The newest manifest, which says what there should be. Format 1 had none.
        self.manifest: Manifest | None = None
        #: The highest revision in any file.
        self.revision = 0
        #: Without one, the newest manifest that was found may not be the last.
        self.has_receipt = False
        #: Pages that gave all their rows. A copy shares most of its pages with others.
        self._exhausted: set[bytes] = set()

    def search(self, copies: list[Path], tell: Callable[[Words], None]) -> None:
        tell(Text("The database is damaged. Searching it for what can be rescued."))
        self._take(self._rows_in(self.folder / DATABASE, tell))
        self._take(_rows_in_log(self.folder))
        if not self.manifest:
            self._take(format_1.salvage(self.folder))
        if receipt := read_receipt(self.folder):
            self._take([receipt.manifest])
            self.has_receipt = True
        for copy in reversed(copies):
            self._take(self._rows_in(copy, tell))
        if self.manifest:
            for table in TABLES.values():
                replaced = f"DELETE FROM {table.name} WHERE revision < ?"
                self._connection.execute(replaced, (self.manifest.floor,))

    def close(self) -> None:
        self.rows.close()

    def _rows_in(self, path: Path, tell: Callable[[Words], None]) -> Iterator[Row]:
        pages = read_pages(path)
        for number, page in pages.items():
            if page in self._exhausted:
                continue
            if number % _PAGES_AT_A_TIME == 0:
                tell(
                    Text(
                        "Searching {file}: {percent} %.",
                        file=path.name,
                        percent=100 * number // len(pages),
                    )
                )
            rows = list(rows_on(page, pages))
            if len(rows) >= cell_count(page):
                self._exhausted.add(page)
            yield from rows

    def _take(self, rows: Iterable[Row]) -> None:
        """Keep what is newer of one file's rows, unless they are another table's."""
        with closing(self._connection.cursor()) as cursor:
            cursor.execute("SAVEPOINT file")
            manifests = []
            for row in rows:
                self.revision = max(self.revision, row.revision)
                if isinstance(row, Manifest):
                    manifests.append(row)
                elif not self._has_newer(row):
                    cursor.execute(upsert(type(row)), sealed(row))
            newest = max(
                manifests, key=lambda manifest: manifest.revision, default=None
            )
            if newest and self.manifest and newest.origin != self.manifest.origin:
                cursor.execute("ROLLBACK TO file")
            elif newest and newest.revision > (self.manifest or Manifest()).revision:
                self.manifest = newest
            cursor.execute("RELEASE file")

    def _has_newer(self, row: Row) -> bool:
        table = TABLES[type(row)]
        key = [getattr(row, column) for column in table.key.split(", ")]
        query = (
            f"SELECT 1 FROM {table.name} "
            f"WHERE ({table.key}) = ({', '.join('?' * len(key))}) AND revision > ?"
        )
        return bool(self._connection.execute(query, (*key, row.revision)).fetchone())


def _rows_in_log(folder: Path) -> Iterator[Row]:
    """A long row goes on in other pages, as they were when its transaction ended."""
    pages = read_pages(folder / DATABASE)
    transaction: list[bytes] = []
    seen: set[Row] = set()
    frames = list(read_frames(folder / LOG))
    for frame in frames:
        pages[frame.number] = frame.page
        transaction.append(frame.page)
        if frame.ends_transaction or frame is frames[-1]:
            found = {row for page in transaction for row in rows_on(page, pages)}
            yield from found - seen
            seen |= found
            transaction.clear()
