"""A table's settings for a club, checked."""

from dataclasses import dataclass
from typing import Self

from companion.club.protocol.topics import broker_address, table_name
from companion.engine.errors import BadInput
from companion.language.text import Text
from hardware.broker.address import BrokerAccess, BrokerAddress


@dataclass(frozen=True)
class Membership:
    """Which club a table belongs to, and under what name."""

    broker: BrokerAddress
    access: BrokerAccess
    table: str

    @classmethod
    def of(cls, club: str, table: str | None, access: BrokerAccess) -> Self:
        if table is None:
            raise BadInput(
                Text(
                    "A table in a club needs a name. "
                    "Add --table NAME, or table to settings.toml."
                )
            )
        return cls(broker_address(club), access, table_name(table))
