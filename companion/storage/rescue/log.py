"""Whether SQLite sees all that the write-ahead log holds, and nothing else.

SQLite takes a bad frame for the end of the log, and applies a log to any file that
it finds beside it. Neither is an error to it, so both are looked for here.
"""

from contextlib import closing, suppress
from pathlib import Path

from companion.storage.connections import SQLITE_ERRORS, connect
from companion.storage.data_directory import DATABASE, LOG
from companion.storage.database import Database
from companion.storage.errors import Damaged, Exchanged
from companion.storage.formats.pages import LogFrame, cell_count, read_frames, rows_on
from companion.storage.formats.rows import Manifest


def revision_proved_by_log(home: Path) -> int:
    """The least revision that the database must show. Raises `Exchanged`.

    The log is read before the file, so a running table cannot cause a false alarm.
    """
    manifests: list[Manifest] = []
    opening = None
    in_first_transaction = True
    for frame in read_frames(home / LOG):
        in_first_transaction &= frame.current and frame.number > 0
        if manifest := _manifest_in(frame):
            manifests.append(manifest)
            if in_first_transaction:
                opening = opening or manifest
        in_first_transaction &= not frame.ends_transaction
    if not manifests:
        return 0
    base = _manifest_without_log(home)
    if opening and base and not _follows(opening, base):
        raise Exchanged
    # The last transaction may have been torn by a power cut, and never confirmed.
    confirmed = max(manifest.previous for manifest in manifests)
    return max(confirmed, base.revision) if base else confirmed


def _manifest_in(frame: LogFrame) -> Manifest | None:
    if cell_count(frame.page) != 1:
        return None
    found = [row for row in rows_on(frame.page, {}) if isinstance(row, Manifest)]
    return max(found, key=lambda manifest: manifest.revision, default=None)


def _manifest_without_log(home: Path) -> Manifest | None:
    """None if the file cannot be read alone, as in the middle of a checkpoint."""
    address = (home / DATABASE).as_uri() + "?immutable=1"
    with suppress(Damaged, *SQLITE_ERRORS), closing(connect(address)) as connection:
        if connection.execute("PRAGMA user_version").fetchone() == (1,):
            return Manifest()
        return Database(connection, home).manifest()
    return None


def _follows(opening: Manifest, base: Manifest) -> bool:
    """Whether a log that opens with this manifest was begun on top of `base`."""
    same_origin = base.origin in ("", opening.origin)
    return same_origin and opening.previous <= base.revision
