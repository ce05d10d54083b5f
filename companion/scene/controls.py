"""The few things that a screen may ask of the table."""

from typing import Protocol

from companion.engine.inputs import Input, Origin


class Controls(Protocol):
    """Each call returns at once. The answer comes as a scene."""

    def press(self, pressed: Input) -> None: ...

    def type(self, line: str, origin: Origin) -> None: ...

    def pick(self, item: int) -> None:
        """Choose that item of the open menu."""
