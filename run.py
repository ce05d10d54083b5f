"""Sets up `.venv` when it has to, then runs the tests, `messages` or any command."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / "bin" / "python")
TRANSLATIONS = ROOT / "companion" / "language" / "translations"
#: For `pybabel`: the calls that hold a message, and in which of their arguments.
KEYWORDS = "Text TextIn:1c,2 Plural:1,2"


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
    # Most of what is installed is never imported, so Python compiles only what is.
    options = ("-q", "--no-compile", "--disable-pip-version-check")
    pip, remedy = (PYTHON, "-m", "pip", "install", *options), "Check the network."
    call(*pip, "-e", f"{ROOT}{extra}", remedy=remedy)
    # Without its dependencies, which build only for a Pi.
    call(*pip, "--no-deps", "mfrc522==0.0.7", remedy=remedy)
    stamp.write_text(project, "utf-8")


def call(*command: str, remedy: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit(f"Setting up failed. {remedy} Then try again.")


def update_catalogues(new_codes: list[str]) -> None:
    """New messages are added empty, and those no longer used are dropped."""
    with tempfile.NamedTemporaryFile(suffix=".pot") as template:
        pybabel(
            "extract companion --no-default-keywords --add-location=file",
            f"--keywords={KEYWORDS}",
            "--project=card-table-companion",
            "--header-comment=# Card Table Companion",
            f"--output-file={template.name}",
        )
        for code in {*new_codes, *(path.stem for path in TRANSLATIONS.glob("*.po"))}:
            pybabel(
                "update --init-missing --ignore-obsolete --no-fuzzy-matching",
                "--update-header-comment",
                "--ignore-pot-creation-date",
                f"--locale={code}",
                f"--input-file={template.name}",
                f"--output-file={TRANSLATIONS / code}.po",
            )


def pybabel(command: str, *options: str) -> None:
    program = str(VENV / "bin" / "pybabel")
    arguments = [program, "-q", *command.split(), "--no-wrap", *options]
    if status := subprocess.call(arguments, cwd=ROOT):
        sys.exit(status)


def main(arguments: list[str]) -> None:
    # This file is what an older Python meets first.
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The companion needs Python 3.11 or newer.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start compiles anew
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        # One more than there are cores, since many tests wait for another process.
        workers = ["-n", str(min((os.cpu_count() or 1) + 1, 8)), "--dist", "worksteal"]
        os.execv(PYTHON, [PYTHON, "-m", "pytest", *workers, *arguments[1:]])
    set_up("")
    if arguments[:1] == ["messages"]:
        update_catalogues(arguments[1:])
        return
    if arguments[:1] in (["boot-test"], ["arm-test"]):
        os.environ["PYTHONPATH"] = str(ROOT)
        module = "tests." + arguments[0].split("-")[0]
        os.execv(PYTHON, [PYTHON, "-m", module, *arguments[1:]])
    os.execv(PYTHON, [PYTHON, "-m", "companion", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
