"""One line of what `doctor` prints."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from hardware.faults import DeviceFault


@dataclass(frozen=True)
class Finding:
    """How one check came out, and what mends it."""

    state: Literal["ok", "note", "FAULT"]
    subject: str
    text: str
    remedy: str = ""
    #: What a report may say of it. `text` may quote a name, a path or an address.
    shareable: str = ""

    @classmethod
    def of(cls, subject: str, fault: DeviceFault) -> Self:
        kind = fault.kind.name.lower().replace("_", " ")
        return cls(
            "FAULT",
            subject,
            fault.cause,
            fault.remedy,
            shareable=f"{subject.split()[0]}: {kind}",
        )

    @property
    def is_fault(self) -> bool:
        return self.state == "FAULT"

    @property
    def gist(self) -> str:
        """For a report."""
        return self.shareable or self.subject.split()[0]

    def impersonal(self) -> Self:
        """For a text that quotes nothing of the user's."""
        return replace(self, shareable=f"{self.subject}: {self.text}")
