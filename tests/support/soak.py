"""Taps under dropout, noise, resets and unplugging, on a simulated clock."""

from collections import Counter
from functools import partial
from random import Random

from hardware.readers.listener import Listener
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import ReaderEvent
from hardware.simulated.clock import SimulatedClock
from hardware.simulated.rc522 import SimulatedRc522

IN_A_SHARD = 500
MUST_BE_READ = 0.150


def soak(seed: int, taps: int = IN_A_SHARD) -> Counter[str]:
    luck, clock = Random(seed), SimulatedClock()
    chip = SimulatedRc522(
        clock, collisions_from="uid" if seed % 2 else "first byte", seed=seed
    )
    chip.dropout, chip.noise = 0.10, 0.02
    working_time: dict[str, float] = {}
    now = 0.5
    for _ in range(taps):
        uid = "04" + luck.randbytes(luck.choice((3, 6, 6, 9))).hex().upper()
        uid = uid if uid not in working_time else uid[:8] + "AABB80"
        # Mostly near the limit, where a miss is likeliest; some rest, and could double.
        lies = (
            luck.uniform(0.3, 1.0)
            if luck.random() < 0.1
            else luck.uniform(MUST_BE_READ, 0.17)
        )
        trouble, strikes_at, outage = luck.random(), now + luck.uniform(0, lies), 0.0
        if trouble < 0.02:
            clock.at(strikes_at, chip.sag)
        elif trouble < 0.03:
            outage = luck.uniform(0.05, 1.5)
            clock.at(strikes_at, partial(chip.unplug, luck.choice((0x00, 0xFF))))
            clock.at(strikes_at + outage, chip.plug)
        clock.at(now, partial(chip.place, uid))
        clock.at(now + lies + outage, partial(chip.lift, uid))
        # A reader counts as working again after a quarter of a second to recover.
        unbroken = max(strikes_at - now, now + lies - strikes_at - 0.25)
        working_time[uid] = lies if trouble >= 0.03 else unbroken
        now += lies + outage + luck.uniform(0.01, 0.04) + 0.25 * (trouble < 0.03)

    events: list[ReaderEvent] = []
    listener = Listener(
        Rc522(opener=chip.open, clock=clock), events.append, clock=clock.monotonic
    )
    while clock.monotonic() < now + 0.5:
        clock.sleep(listener.step())
    arrivals = Counter(event.uid for event in events if event.event == "arrived")
    owed = [uid for uid, seconds in working_time.items() if seconds >= MUST_BE_READ]
    return Counter(
        taps=len(working_time),
        owed=len(owed),
        outages=sum(event.event == "lost" for event in events),
        doubled=sum(times > 1 for times in arrivals.values()),
        invented=len(arrivals.keys() - working_time.keys()),
        missed=sum(uid not in arrivals for uid in owed),
    )
