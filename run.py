"""Sets up `.venv` when it has to, then runs a test, or any command."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")


def set_up(extra: str) -> None:
    stamp, project = (
        VENV / f"installed{extra}",
        (ROOT / "pyproject.toml").read_text("utf-8"),
    )
    if stamp.exists() and stamp.read_text("utf-8") == project:
        return
    print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr)
    if not (VENV / "bin" / "pip").exists():
        # On a Pi, lgpio and spidev come from apt.
        shared = ["--system-site-packages"] if Path("/etc/rpi-issue").exists() else []
        call(
            sys.executable,
            "-m",
            "venv",
            *shared,
            str(VENV),
            remedy="Run: sudo apt install python3-venv",
        )
    pip, remedy = (
        (PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"),
        "Check the network.",
    )
    call(*pip, "-e", f"{ROOT}{extra}", remedy=remedy)
    # Without its dependencies, which build only for a Pi.
    call(*pip, "--no-deps", "mfrc522==0.0.7", remedy=remedy)
    stamp.write_text(project, "utf-8")


def call(*command: str, remedy: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"Setting up failed. {remedy} Then try again.")


def main(arguments: list[str]) -> None:
    # This file is what an older Python meets first.
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The companion needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        # One more than there are cores, since many tests wait for another process.
        workers = ["-n", str(min((os.cpu_count() or 1) + 1, 8)), "--dist", "worksteal"]
        os.execv(PYTHON, [PYTHON, "-m", "pytest", *workers, *arguments[1:]])
    set_up("")
    if arguments[:1] in (["boot-test"], ["arm-test"]):
        os.environ["PYTHONPATH"] = str(ROOT)
        module = "tests." + arguments[0].split("-")[0]
        os.execv(PYTHON, [PYTHON, "-m", module, *arguments[1:]])
    os.execv(PYTHON, [PYTHON, "-m", "companion", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
