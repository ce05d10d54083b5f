"""The one error that leaves `hardware`."""


class DeviceFault(Exception):
    """A device cannot be used. `remedy` is the command or wire that mends it."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy
