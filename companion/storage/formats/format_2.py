"""Turns format 2 into format 3, which also holds a club's records."""

import sqlite3

from companion.storage.database import Transaction
from companion.storage.errors import Damaged
from companion.storage.formats.rows import FORMAT, SCHEMA, ClubRow, Manifest, unsealed

SCHEMA_2 = frozenset(
    statement.replace("club_digest, ", "")
    for kind, statement in SCHEMA.items()
    if kind is not ClubRow
)


def migrate(connection: sqlite3.Connection) -> None:
    """In one transaction, so that a kill leaves either format whole."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA user_version").fetchone() != (2,):
            return
        found = connection.execute("SELECT * FROM ledger").fetchall()
        if len(found) != 1:
            raise Damaged
        change = Transaction(connection, unsealed(Manifest, found[0]))
        connection.execute("DROP TABLE ledger")
        connection.execute(SCHEMA[Manifest])
        connection.execute(SCHEMA[ClubRow])
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        change.put([change.manifest])
