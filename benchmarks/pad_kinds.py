"""The people of `people` on each kind of pad, with the pad's own messages between."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from benchmarks.figures import Figure
from benchmarks.people.companion import MIDDLE, NAMES, Card, Companion
from benchmarks.people.games import Sitting
from benchmarks.people.manners import SLIPPING
from benchmarks.people.tally import Tally
from companion.storage.store import Store
from hardware.readers.lines import Lines
from hardware.readers.messages import read_message
from hardware.readers.presence import BACK_WITHIN, Presence
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import Holding

#: In Inchiki a card counts as it arrives, so every kind of pad does alike.
GAME, GAMES_OF_EACH = "6nimmt", 150
#: After these many seconds without news, a tag may have left.
LOOKS = (BACK_WITHIN, Lines.gone_after, Lines.repeats_within)
#: Our Wi-Fi pad looks only this often, so no card is on it for less.
SHORTEST_STAY = 0.2

#: From the tags that lay on a pad and those that lie there now, to what it sends.
Firmware = Callable[[Sequence[str], Sequence[str]], object]


def serial_pad(_before: Sequence[str], now: Sequence[str]) -> object:
    return {"lying": list(now)}


def wifi_pad(_before: Sequence[str], now: Sequence[str]) -> object:
    return {"lying": _heard_by_esphome(now)}


def earlier_wifi_pad(before: Sequence[str], now: Sequence[str]) -> object:
    tag = _heard_by_esphome(now)
    return {"uid": tag if tag != _heard_by_esphome(before) else ""}


def stock_sketch(before: Sequence[str], now: Sequence[str]) -> object:
    return {"uid": now[-1] if len(now) > len(before) else ""}


def _heard_by_esphome(tags: Sequence[str]) -> str:
    """Its driver has no anticollision, so two tags are as good as none."""
    return tags[0] if len(tags) == 1 else ""


#: None is a reader that the companion polls itself.
PADS: dict[str, Firmware | None] = {
    "RC522, PN532": None,
    "our serial pad": serial_pad,
    "our Wi-Fi pad": wifi_pad,
    "its earlier firmware": earlier_wifi_pad,
    "a sketch that prints a card once": stock_sketch,
}


class CompanionWithFirmware(Companion):
    """What happens on a pad reaches it as a message, through the shipped parser."""

    def __init__(
        self, store: Store, game: str, options: Mapping[str, str], firmware: Firmware
    ) -> None:
        at_first = read_message(json.dumps(firmware([], [])).encode())
        super().__init__(store, game, options, pads_sense_lifting=bool(at_first))
        self._firmware = firmware
        self._lying: dict[str, list[str]] = {pad: [] for pad in NAMES}
        self._listened_to = dict.fromkeys(NAMES, 0.0)
        self._put_at = dict.fromkeys(NAMES, 0.0)
        self._presence = {
            pad: Presence(Lines.gone_after, repeats_within=Lines.repeats_within)
            for pad in NAMES
        }

    def put(self, card: Card, on: str) -> None:
        if on == MIDDLE:
            super().put(card, on)
        elif card.uid not in self._lying[on]:
            self._put_at[on] = self.now
            self._change(on, [*self._lying[on], card.uid], self.now)

    def lift(self, card: Card, off: str) -> None:
        """The people call this when an RC522 would have missed the card."""
        rest = [uid for uid in self._lying[off] if uid != card.uid]
        lifted_at = self.now - Rc522.gone_after
        self._change(off, rest, max(lifted_at, self._put_at[off] + SHORTEST_STAY))

    def _change(self, pad: str, lying: list[str], at: float) -> None:
        before, self._lying[pad] = self._lying[pad], lying
        self._listen(pad, json.dumps(self._firmware(before, lying)), at)
        for seconds in LOOKS:
            self._later(
                at + seconds + 0.001 - self.now, lambda: self._listen(pad, "", self.now)
            )

    def _listen(self, pad: str, message: str, at: float) -> None:
        seconds = max(0.0, at - self._listened_to[pad])
        self._listened_to[pad] += seconds
        heard = read_message(message.encode())
        sightings = [each for each in heard if isinstance(each, str | Holding)]
        presence = self._presence[pad]
        for change in [*presence.hear([], seconds), *presence.hear(sightings, 0)]:
            self._report(
                change.event,
                pad,
                uid=change.uid,
                outlasted_by=change.outlasted_by,
            )


@dataclass(frozen=True)
class SittingOnPads(Sitting):
    """All four seats have the same kind of pad."""

    firmware: Firmware | None

    def set_up(self, store: Store, options: Mapping[str, str], seed: int) -> Companion:
        if self.firmware is None:
            return Companion(store, self.game, options, pads_sense_lifting=True)
        return CompanionWithFirmware(store, self.game, options, self.firmware)


def measure(share: float) -> Iterator[Figure]:
    seeds = range(max(1, round(GAMES_OF_EACH * share / len(SLIPPING))))
    for name, firmware in PADS.items():
        sittings = [
            SittingOnPads(
                GAME, has_pads=True, kind=kind, careful=True, firmware=firmware
            )
            for kind in SLIPPING
        ]
        tally = sum((sitting.play(seeds) for sitting in sittings), Tally())
        yield Figure(
            f"6 nimmt! on pads: {name}",
            f"{tally.wrong} wrong rounds of {tally.rounds}; "
            f"{tally.extra_taps / tally.games:.1f} extra taps a game",
            "none",
            met=True,
        )
