"""The main process of a unit with no screen: any command, with its faults counted."""

import os
import sys
from pathlib import Path

from companion.kiosk.faults import GIVEN_UP, Attempt, run_command

if __name__ == "__main__":
    runtime = Path(os.environ["RUNTIME_DIRECTORY"])
    attempt = Attempt(runtime)
    if attempt.begin():
        sys.exit(GIVEN_UP)
    sys.exit(attempt.conclude(run_command(sys.argv[1:], runtime)))
