"""The measured side of `idle`: `companion play`, with a panel and an RC522."""

import socket
import sys
import threading
import time

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from benchmarks.reader import WiredChip, load_of
from benchmarks.replies import replying
from companion.cli import main as companion
from hardware import pace
from tests.support.stock import stock_mfrc522

#: Instead of two minutes, so that a run is short.
IDLE_AFTER = 1.0


def _obey(orders: socket.socket, chip: WiredChip) -> None:
    """Each order is a number of seconds, and is answered with the load in them."""

    def rest() -> bool:
        time.sleep(seconds)
        return False

    while chip.transfers < 200:  # until the reader has been polling for a while
        time.sleep(0.1)
    with replying(orders) as reply:
        for order in orders.makefile():
            seconds = float(order)
            reply(load_of(rest, chip, seconds))


def main(orders: socket.socket) -> None:
    chip = WiredChip()
    pace.IDLE_AFTER = IDLE_AFTER
    Device.pin_factory = MockFactory(pin_class=MockPWMPin)
    threading.Thread(target=_obey, args=(orders, chip), daemon=True).start()
    sys.argv[1:] = ["play", "6nimmt", "--players", "Ana,Ben,Cho", "--reader", "rc522"]
    with stock_mfrc522(chip):
        companion()


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])))
