"""The headless unit's main process: `companion kiosk`, with its faults counted."""

import os
import sys
from pathlib import Path

from companion.kiosk.faults import Attempt, run_kiosk

if __name__ == "__main__":
    attempt = Attempt(Path(os.environ["RUNTIME_DIRECTORY"]))
    sys.exit(attempt.conclude(run_kiosk(["--headless"])))
