"""A club's topics, and the names of its tables. See `docs/club-network.md`."""

import re
from enum import StrEnum
from typing import NamedTuple

from companion.engine.errors import BadInput, Refused
from companion.engine.names import LONGEST_NAME, clean_name
from companion.language.text import Text, excerpt
from hardware.broker.address import BrokerAddress

ROOT = "companion"
#: The club says here that it has begun to listen.
ROLL_CALL = f"{ROOT}/club"
ONLINE, OFFLINE = b"online", b"offline"
#: These mean something in a topic or in Mosquitto's files. `$` marks what is no table.
_RESERVED = re.compile(r"[/+#:$]")


class Subject(StrEnum):
    """The part of a topic that follows the table's name."""

    STATUS = "status"
    VIEW = "view"
    GAMES = "games"
    OFFER = "offer"
    RECEIPT = "receipt"


class Topic(NamedTuple):
    table: str
    subject: Subject
    #: The game's id, under `games`.
    game: str | None = None

    def __str__(self) -> str:
        return "/".join(filter(None, (ROOT, *self)))


def topics_of(table: str, *subjects: Subject) -> list[str]:
    """Filters for those subjects. `table` may be a wildcard."""
    return [
        str(Topic(table, subject, "+" if subject is Subject.GAMES else None))
        for subject in subjects
    ]


def read_topic(text: str) -> Topic | None:
    match text.split("/"):
        case [_, table, Subject.GAMES, game] if is_table_name(table):
            return Topic(table, Subject.GAMES, game)
        case [_, table, subject] if is_table_name(table) and subject in list(Subject):
            return Topic(table, Subject(subject))
    return None


def is_table_name(text: str) -> bool:
    try:
        return table_name(text) == text
    except BadInput:
        return False


def table_name(text: str) -> str:
    """The name as it stands in topics, or raise `BadInput`."""
    try:
        name = clean_name(text)
    except Refused:
        name = ""
    if (
        name
        and name.replace("\u3000", " ").isprintable()
        and not _RESERVED.search(name)
    ):
        return name
    raise BadInput(
        Text(
            "A table cannot be called {name}. "
            "Use 1 to {most} letters, without / + # : or $.",
            name=excerpt(text),
            most=LONGEST_NAME,
        )
    )


def broker_address(text: str) -> BrokerAddress:
    if address := BrokerAddress.parse(text.strip()):
        return address
    raise BadInput(
        Text(
            "{address} is not the address of a broker. "
            "Write HOST:PORT, like 192.168.1.20:1884.",
            address=excerpt(text),
        )
    )
