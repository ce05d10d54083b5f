"""The club's processor time and memory at 500 simulated tables, against 50.

Every table brings a history and then plays as many inputs, at the same pace, while
one viewer follows the page. A run with no table shows what is only the start-up.
"""

import multiprocessing
import os
import re
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from http.client import HTTPException
from multiprocessing.synchronize import Barrier
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.request import urlopen

from benchmarks.club_parts import ClubProcess
from benchmarks.figures import Figure
from companion.club.member.membership import Membership
from companion.demo.club import give_history, simulated_tables
from hardware.broker.address import ANONYMOUS, BrokerAddress
from tests.support.club import records_in_journals
from tests.support.mosquitto import Mosquitto

SMALL, FACTOR, TARGET = 50, 10, 12
#: For each table: games that are over, inputs to come, and seconds between those.
EARLIER, INPUTS, PACE = 1, 8, 6.0
READY_WITHIN = 900.0


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    wrong: int


def measure(share: float) -> list[Figure]:
    few = max(2, round(SMALL * share))
    idle, small, large = (_cost(groups, few) for groups in (0, 1, FACTOR))
    title = f"at {few * FACTOR} tables, against {few}"
    wrong = small.wrong + large.wrong
    return [
        _figure(
            f"The club's time {title}", "s", idle.seconds, small.seconds, large.seconds
        ),
        _figure(
            f"The club's memory {title}",
            "MB",
            *(cost.megabytes for cost in (idle, small, large)),
        ),
        Figure("Standings of those runs that differ", str(wrong), "none", not wrong),
    ]


def _figure(title: str, unit: str, idle: float, small: float, large: float) -> Figure:
    value = f"{large / small:.1f} ({large:.1f} {unit} against {small:.1f} {unit}"
    if small > idle:
        net = (large - idle) / (small - idle)
        value += f"; {net:.1f} without the {idle:.1f} {unit} of an empty club"
    return Figure(title, value + ")", f"at most {TARGET}", large / small <= TARGET)


def _cost(groups: int, size: int) -> Cost:
    """Each group has a process, since the MQTT library stops at 1,024 files."""
    context = multiprocessing.get_context("spawn")
    together = context.Barrier(groups + 1, timeout=READY_WITHIN)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for number in range(groups * size):
            give_history(
                folder / "tables" / str(number), number, EARLIER, Random(number)
            )
        broker = stack.enter_context(Mosquitto(folder / "broker"))
        for first in range(0, groups * size, size):
            numbers = range(first, first + size)
            group = context.Process(
                target=_play,
                args=(folder / "tables", broker.address, numbers, together),
            )
            group.start()
            stack.callback(group.join)
            stack.callback(group.kill)
        together.wait()
        club = stack.enter_context(ClubProcess(folder / "club", broker.address))
        threading.Thread(target=_watch, args=[club.url], daemon=True).start()
        together.wait()
        time.sleep(INPUTS * PACE)
        together.wait()
        truth = records_in_journals(folder.glob("tables/*"))
        # Only a club that has counted everything has done all its work.
        wrong = club.wrong_records(truth, groups * size)
        return Cost(*_used(club.process.pid), wrong)


def _play(
    folder: Path, broker: BrokerAddress, numbers: range, together: Barrier
) -> None:
    members = [Membership(broker, ANONYMOUS, str(number)) for number in numbers]
    luck = Random(numbers.start)
    with simulated_tables(folder, members, luck, numbers.start) as tables:
        together.wait()
        together.wait()
        began = time.monotonic()
        for turn, table in enumerate(tables * INPUTS):
            time.sleep(max(0.0, began + turn * PACE / len(tables) - time.monotonic()))
            table.play()
        together.wait()
        time.sleep(READY_WITHIN)


def _watch(url: str) -> None:
    with suppress(OSError, HTTPException), urlopen(url + "page/events") as stream:
        while stream.read1():
            pass


def _used(pid: int) -> tuple[float, float]:
    """Processor seconds, and the peak of resident memory."""
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert peak
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK"), int(peak[1]) / 1024
