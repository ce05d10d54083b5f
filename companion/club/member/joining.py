"""Joins a table's journal to the output that tells the club."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.club.history import TableHistory
from companion.club.member.membership import Membership
from companion.club.member.publisher import Publisher
from companion.language.text import Words
from companion.storage.journal import Journal
from companion.storage.opening import open_for_reading


@contextmanager
def joined(
    member: Membership, home: Path, complain: Callable[[Words], None]
) -> Iterator[Publisher]:
    """A table's publisher. It reads the journal apart, so no tap waits its turn."""
    with closing(open_for_reading(home)) as database:
        history = TableHistory(Journal(database))
        with closing(Publisher(member, history.changes, complain)) as publisher:
            yield publisher
