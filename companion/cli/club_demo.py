"""`demo club`: simulated tables, a real Mosquitto and the real board."""

import socket
import tempfile
from pathlib import Path
from random import Random

from companion.cli.club import show_club
from companion.club.broker.files import BrokerFiles
from companion.club.member.membership import Membership
from companion.club.running import run_club
from companion.demo.club import give_history, playing, simulated_tables
from hardware.broker.address import BrokerAccess, BrokerAddress


def show_demo_club(
    count: int, pace: float, seed: int | None, web: str | None, headless: bool
) -> None:
    luck, address = Random(seed), _free_address()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = BrokerFiles(folder)
        members = [
            Membership(address, BrokerAccess(name, files.add_login(name)), name)
            for name in map(str, range(1, count + 1))
        ]
        for number, member in enumerate(members):
            give_history(folder / member.table, number, games=1, luck=luck)
        with (
            run_club(folder, address) as running,
            simulated_tables(folder, members, luck) as tables,
            playing(tables, pace),
        ):
            show_club(running, web, headless, seconds=None)


def _free_address() -> BrokerAddress:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return BrokerAddress(*probe.getsockname())
