"""The hand that puts tags on the RC522 of a companion in another process."""

import os
from pathlib import Path

STAND_INS = Path(__file__).with_name("stand_ins")
PROJECT = Path(__file__).parents[2]


class FarRc522:
    spec = "rc522"

    def __init__(self, folder):
        self._folder = folder
        folder.mkdir()
        #: For that process.
        self.env = {
            "PYTHONPATH": f"{STAND_INS}{os.pathsep}{PROJECT}",
            "SIMULATED_TAGS": str(folder),
        }

    def place(self, uid):
        (self._folder / uid).touch()

    def lift(self, uid):
        (self._folder / uid).unlink()
