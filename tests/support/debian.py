"""What the boot test and the ARM test both need, to run the installer offline."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
import traceback
from pathlib import Path

from tests.support.released import PROJECT

PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
GLIBCS = {"bookworm": 36, "trixie": 41}
CACHE = Path.home() / ".cache/card-table-companion"
#: Only Raspberry Pi OS has it, so a test's system gets an empty package of that name.
PI_PACKAGE = "python3-lgpio"
PI_PACKAGE_CONTROL = (
    f"Package: {PI_PACKAGE}\nVersion: 0\nArchitecture: all\n"
    "Maintainer: none\nDescription: stands in for the Pi's own\n"
)
#: PyPI has no wheel of it for a 32-bit Pi, so the installer must take it from apt.
FROM_APT = "numpy"
PIP_OFFLINE = "[global]\nno-index = true\nfind-links = /supplies/wheels\n"


def run(*command, **options):
    words = [str(word) for word in command]
    done = subprocess.run(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stdout[-4000:]}")
    return done.stdout


def require(programs):
    """`programs` maps each to its Debian package."""
    missing = {deb for name, deb in programs.items() if not shutil.which(name)}
    if missing:
        sys.exit(f"This test needs more. Run: sudo apt install {' '.join(missing)}")


def passes(check, system):
    print(f"{system}: {check.__name__.replace('_', ' ')} ... ", end="", flush=True)
    began = time.monotonic()
    try:
        check()
    except (AssertionError, OSError, ValueError, subprocess.SubprocessError):
        print(f"FAILED\n{traceback.format_exc()}", flush=True)
        return False
    print(f"ok, {time.monotonic() - began:.0f} s", flush=True)
    return True


def host_mirror():
    """The Debian mirror that this computer's apt uses."""
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    if not found.split():
        sys.exit("apt knows no Debian mirror. Run apt-get update, or add --mirror URL.")
    return found.split()[0]


def apt_packages(tree, *options):
    """What the installer in `tree` would ask apt for."""
    steps = run("bash", tree / "systemd/install.sh", "--dry-run", *options)
    words = " ".join(re.findall(r"apt-get install (.*)", steps)).split()
    return {word for word in words if not word.startswith("-")} - {PI_PACKAGE}


def write_files(root, texts):
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def copy_working_tree(target):
    listed = run("git", "ls-files", "-coz", "--exclude-standard", cwd=PROJECT)
    for name in listed.split("\0"):
        if (PROJECT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, target / name)


def wheels_for(tree, suite, machine, cache):
    """A folder of what pip would choose for `tree` there, with `--prefer-binary`."""
    needed = _requirements(tree, machine)
    digest = hashlib.sha256(" ".join(needed).encode()).hexdigest()
    wheels = cache / f"wheels-{digest[:12]}"
    if wheels.exists():
        return wheels
    pip = (sys.executable, "-m", "pip")
    platforms = [f"manylinux_2_{minor}" for minor in range(GLIBCS[suite], 16, -1)]
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        built, chosen = Path(scratch, "built"), Path(scratch, "chosen")
        # Some come only as source. Of what is built here, only pure Python fits there.
        run(*pip, "wheel", "-w", built, "--no-deps", *needed)
        run(
            *(*pip, "download", "-d", chosen, "--find-links", built),
            *("--python-version", PYTHONS[suite], "--only-binary=:all:"),
            *(f"--platform={name}_{machine}" for name in [*platforms, "manylinux2014"]),
            *needed,
        )
        run(*pip, "wheel", "-w", chosen, "--no-deps", "mfrc522==0.0.7")
        chosen.rename(wheels)
    return wheels


def _requirements(tree, machine):
    project = tomllib.loads((tree / "pyproject.toml").read_text("utf-8"))
    needed = [
        *project["build-system"]["requires"],
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"].get("club", ()),
    ]
    if machine != "x86_64":  # pip would judge a marker by this computer
        needed = [each for each in needed if "== 'x86_64'" not in each]
    return [each for each in needed if not each.startswith(FROM_APT)]
