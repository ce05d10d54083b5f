"""`python3 run.py boot-test`: boots Debian under qemu, and checks the appliance."""

import argparse
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.boot.checks import Life
from tests.boot.guest import Guest
from tests.boot.images import Images
from tests.support.debian import CACHE, PYTHONS, host_mirror, passes, require

PROGRAMS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "mmdebstrap": "mmdebstrap",
    "mke2fs": "e2fsprogs",
    "mkfs.vfat": "dosfstools",
    "git": "git",
}


def read_options():
    parser = argparse.ArgumentParser("run.py boot-test", description=__doc__)
    add = parser.add_argument
    add("--suite", choices=PYTHONS, action="append", help="by default, both")
    add("--language", choices=("en", "ja", "de"), default="en", help="to install")
    add("--mirror", metavar="URL", help="by default, the one that apt uses here")
    add(
        "--cache",
        type=Path,
        metavar="DIR",
        default=CACHE / "boot-test",
        help="for the disks and the screen dumps (default: %(default)s)",
    )
    add("--picture", type=Path, metavar="PNG", help="save a game of 6 nimmt! there")
    return parser.parse_args()


def live(images, pictures, installer_options):
    """Returns how many checks passed, and how many there are."""
    with tempfile.TemporaryDirectory() as folder:
        guest = Guest(images, Path(folder))
        checks = Life(guest, pictures, installer_options).checks()
        try:
            for passed, check in enumerate(checks):
                if not passes(check, images.suite):
                    show_evidence(guest, pictures)
                    return passed, len(checks)
        finally:
            guest.cut_power()
    return len(checks), len(checks)


def show_evidence(guest, pictures):
    with suppress(OSError):
        print((guest.folder / "serial.log").read_text(errors="replace")[-2000:])
    with suppress(AssertionError, OSError, ValueError):
        if not guest.is_off():
            guest.save_picture(pictures / "failed.png")
            print(guest.shell("journalctl -b -n 60 -u 'companion-*' -u seatd"))


def main():
    options = read_options()
    require(PROGRAMS)
    if os.geteuid():
        sys.exit("The boot test builds a system in a chroot. Run it with sudo.")
    mirror = options.mirror or host_mirror()
    installer_options = ["--club", "--language", options.language]
    passed = failed = skipped = 0
    for suite in options.suite or PYTHONS:
        images = Images(suite, options.cache.resolve() / suite, mirror)
        images.build(installer_options)
        pictures = images.folder / "pictures"
        shutil.rmtree(pictures, ignore_errors=True)
        pictures.mkdir()
        good, total = live(images, pictures, installer_options)
        print(f"Screen dumps are in {pictures}")
        passed += good
        if good < total:
            failed += 1
            skipped += total - good - 1
        if options.picture and (pictures / "6nimmt.png").exists():
            shutil.copy(pictures / "6nimmt.png", options.picture)
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
