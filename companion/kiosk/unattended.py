"""The main process of a unit with no screen: any command, with its faults counted."""

import os
import sys
from pathlib import Path

from companion.kiosk.faults import Attempt, run_command

if __name__ == "__main__":
    attempt = Attempt(Path(os.environ["RUNTIME_DIRECTORY"]))
    sys.exit(attempt.conclude(run_command(sys.argv[1:])))
