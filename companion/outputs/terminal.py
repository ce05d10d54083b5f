"""Lets a Textual app end although its terminal is gone, as when SSH drops.

Textual draws through a thread that dies at the first failed write. The app would then
wait for it for ever, holding its locks and ports.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from textual import constants

_STANDARD_ERROR = 2


class _Forgiving(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


@contextmanager
def outliving_the_terminal() -> Iterator[None]:
    """Put this around `App.run`, which draws on `sys.__stderr__`."""
    original, raw = sys.__stderr__, _Forgiving(_STANDARD_ERROR, "w", closefd=False)
    with io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", "replace") as forgiving:
        sys.__stderr__ = forgiving  # type: ignore[misc]
        try:
            yield
        finally:
            sys.__stderr__ = original  # type: ignore[misc]


def keep_to_plain_keys() -> None:
    """Before `App.run`. Textual's parser gives up on a key of more than 32 bytes.

    With the kitty keyboard protocol, five characters from an input method are one such.
    """
    constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]
