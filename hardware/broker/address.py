"""Where a broker is, and what it takes to be let in. Imports no network library."""

import re
from dataclasses import dataclass, field
from pathlib import Path

LONGEST_TOPIC = 200
_PORTS = range(1, 65536)
_NAME = r"(?:[A-Za-z0-9_-]{1,63}\.)*[A-Za-z0-9_-]{1,63}\.?"
_ADDRESS = re.compile(
    rf"(?:(?P<name>{_NAME})|\[(?P<ipv6>[0-9A-Fa-f:.]{{2,45}})\]):(?P<port>[0-9]{{1,5}})"
)


@dataclass(frozen=True)
class BrokerAddress:
    """A host and a port, written `HOST:PORT`, or `[HOST]:PORT` for IPv6."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "BrokerAddress | None":
        match = _ADDRESS.fullmatch(text)
        if not match or int(match["port"]) not in _PORTS:
            return None
        return cls((match["name"] or match["ipv6"]).lower(), int(match["port"]))

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}"


@dataclass(frozen=True)
class BrokerAccess:
    """The `[mqtt]` settings. The user name and the password are never shown."""

    username: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)
    tls: bool = False
    #: The authority that signed the broker's certificate; None for the system's.
    ca_file: Path | None = None


ANONYMOUS = BrokerAccess()


def is_one_topic(text: str) -> bool:
    """Whether a message could be published there: no wildcard, and nothing unseen."""
    return (
        0 < len(text) <= LONGEST_TOPIC
        and text.isprintable()
        and text == text.strip()
        and not {"+", "#"} & set(text)
    )
