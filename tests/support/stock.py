"""The stock `mfrc522` package, with a simulated chip where its SPI device would be."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock


@contextmanager
def stock_mfrc522(spi: Any) -> Iterator[Any]:
    """Within this, `import mfrc522` and `import spidev` work, for our driver too."""
    board = mock.Mock()
    board.GPIO.getmode.return_value = None
    stand_ins = {
        "spidev": mock.Mock(SpiDev=lambda: spi),
        "RPi": board,
        "RPi.GPIO": board.GPIO,
    }
    with mock.patch.dict(sys.modules, stand_ins):
        yield importlib.import_module("mfrc522")
