"""`python3 run.py arm-test`: installs and plays on Debian for ARM, under qemu."""

import argparse
import os
import sys
from itertools import product
from pathlib import Path

from tests.arm.checks import INSTALLER_OPTIONS, FirstDay
from tests.arm.root import PROCESSORS, ArmRoot
from tests.support.debian import CACHE, PYTHONS, host_mirror, passes, require

PROGRAMS = {
    **{each.emulator: "qemu-user-static" for each in PROCESSORS.values()},
    "mmdebstrap": "mmdebstrap",
    "git": "git",
}


def read_options():
    parser = argparse.ArgumentParser("run.py arm-test", description=__doc__)
    add = parser.add_argument
    add("--suite", choices=PYTHONS, action="append", help="by default, both")
    add("--arch", choices=PROCESSORS, action="append", help="by default, both")
    add("--upgrade", action="store_true", help="install over the last run's program")
    add("--mirror", metavar="URL", help="by default, the one that apt uses here")
    add(
        "--cache",
        type=Path,
        metavar="DIR",
        default=CACHE / "arm-test",
        help="for the roots (default: %(default)s)",
    )
    return parser.parse_args()


def main():
    options = read_options()
    require(PROGRAMS)
    if os.geteuid():
        sys.exit("The ARM test installs into a chroot. Run it with sudo.")
    mirror = options.mirror or host_mirror()
    failed = []
    for suite, arch in product(options.suite or PYTHONS, options.arch or PROCESSORS):
        root = ArmRoot(suite, arch, options.cache.resolve())
        root.build(mirror, INSTALLER_OPTIONS)
        root.supply()
        if not options.upgrade:
            root.forget_the_installation()
        if not all(passes(check, root.name) for check in FirstDay(root).checks()):
            failed.append(root.name)
    if failed:
        sys.exit(f"Failed on: {', '.join(failed)}")
    print("Every check passed.")


if __name__ == "__main__":
    main()
