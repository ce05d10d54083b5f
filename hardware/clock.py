"""Time, as a driver needs it. The `time` module is one such clock."""

from typing import Protocol


class Clock(Protocol):
    """As much of `time` as a driver uses, so that a simulated clock can stand in."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...
