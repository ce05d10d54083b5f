"""One line of `doctor`'s report."""

from dataclasses import dataclass
from typing import Literal, Self

from hardware.faults import DeviceFault


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "note", "FAULT"]
    subject: str
    text: str
    remedy: str = ""

    @classmethod
    def of(cls, subject: str, fault: DeviceFault) -> Self:
        return cls("FAULT", subject, fault.cause, fault.remedy)

    @property
    def is_fault(self) -> bool:
        return self.state == "FAULT"
