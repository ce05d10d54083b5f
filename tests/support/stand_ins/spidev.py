"""On `PYTHONPATH`, this gives a companion in another process a simulated RC522.

Its tags are the names of the files in the folder `SIMULATED_TAGS`, so they stay
where they are when that process is killed.
"""

import os
from pathlib import Path

from hardware.simulated.rc522 import SimulatedRc522

#: Counted in transfers, of which a poll has several.
LOOK_EVERY = 8


class SpiDev(SimulatedRc522):
    def __init__(self):
        super().__init__()
        self.needs_gain = int(os.environ.get("SIMULATED_MAT_NEEDS_GAIN", "0"))
        self._lying = set()

    def xfer2(self, data):
        if self.transfers % LOOK_EVERY == 0:
            lying = {file.name for file in Path(os.environ["SIMULATED_TAGS"]).iterdir()}
            for uid in lying - self._lying:
                self.place(uid)
            for uid in self._lying - lying:
                self.lift(uid)
            self._lying = lying
        return super().xfer2(data)
