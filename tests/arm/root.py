"""A Debian system for ARM in a folder, and the way into it through qemu.

Emulation is slow, so this computer's own tools unpack Debian's packages, and mark them
as installed. Of their set-up scripts, only those in `SET_UP` are run.
"""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.support.debian import (
    PI_PACKAGE_CONTROL,
    PIP_OFFLINE,
    apt_packages,
    copy_working_tree,
    run,
    wheels_for,
    write_files,
)
from tests.support.released import PROJECT

SYSTEM_PACKAGES = {"apt", "usr-is-merged", "python3", "systemd", "udev"}
#: The first makes the users. The others link the libraries that NumPy needs.
SET_UP = ("base-passwd", "libblas3", "liblapack3")
INSTALLED = "Status: install ok installed"
MERGE_USR = 'for d in bin lib sbin; do mkdir -p "$1/usr/$d"; ln -s "usr/$d" "$1"; done'
MARK_AS_INSTALLED = f"""
for deb in "$1"/var/cache/apt/archives/*.deb; do
  dpkg-deb --field "$deb" && printf '{INSTALLED}\\n\\n'
done > "$1/var/lib/dpkg/status"
mkdir -p "$1/srv"
for name in {" ".join(SET_UP)}; do
  dpkg-deb --control "$1/var/cache/apt/archives/$name"_*.deb "$1/srv/$name"
done
"""
RUN_SET_UP = f"""
/srv/base-passwd/preinst install
for name in {" ".join(SET_UP[1:])}; do /srv/$name/postinst configure; done
# On Trixie pip will not start without this file, which a set-up script would make.
cat /usr/share/ca-certificates/mozilla/* > /etc/ssl/certs/ca-certificates.crt
"""
ROOT_FILES = {
    "etc/apt/sources.list": "",
    "etc/pip.conf": PIP_OFFLINE,
    "usr/local/bin/raspi-config": "#!/bin/sh\n",
}
ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "LANG": "C.UTF-8",
    "SYSTEMD_OFFLINE": "1",
    "PIP_COMPILE": "0",  # most of what is installed is never imported
}
#: Process 1 stays outside the root, by which udevadm knows that no udev runs there.
ENTER = """
root=$1 registration=$2; shift 2
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
printf %s "$registration" > /proc/sys/fs/binfmt_misc/register
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
chroot "$@" || exit
"""
LONGEST_COMMAND = 3600


@dataclass(frozen=True)
class Processor:
    #: As `uname -m` and the names of wheels have it.
    machine: str
    emulator: str
    #: qemu's default model is many times slower.
    model: str
    #: As an ELF header has them: 1 or 2 for 32 or 64 bits, and the processor's number.
    elf_class: int
    elf_machine: int

    def registration(self):
        """Tells binfmt_misc to run such programs with the emulator."""
        magic = b"\x7fELF%c" % self.elf_class + bytes(13) + b"%c\0" % self.elf_machine
        mask = b"\xff" * 5 + bytes(13) + b"\xff" * 2
        spelt = ["\\x" + each.hex(" ").replace(" ", "\\x") for each in (magic, mask)]
        return f":arm:M::{':'.join(spelt)}:{shutil.which(self.emulator)}:F"


#: A Pi 3's, and a Pi 2's.
PROCESSORS = {
    "arm64": Processor("aarch64", "qemu-aarch64-static", "cortex-a53", 2, 183),
    "armhf": Processor("armv7l", "qemu-arm-static", "cortex-a7", 1, 40),
}


class ArmRoot:
    """One suite for one architecture, kept in the cache from run to run."""

    def __init__(self, suite, architecture, cache):
        self.suite, self.architecture = suite, architecture
        self.processor = PROCESSORS[architecture]
        self.name = f"{suite} {architecture}"
        self.folder = cache / f"{suite}-{architecture}"
        self.path = self.folder / "root"

    def build(self, mirror, installer_options):
        """Unless the cache holds it, with all that the installer asks apt for."""
        wanted = SYSTEM_PACKAGES | apt_packages(PROJECT, *installer_options)
        packages, record = ",".join(sorted(wanted)), self.folder / "packages"
        if record.exists() and record.read_text() == packages:
            return
        print(f"Unpacking Debian {self.name} in {self.folder}, once.", flush=True)
        record.unlink(missing_ok=True)
        shutil.rmtree(self.path, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        run(
            *("mmdebstrap", "--variant=extract", f"--arch={self.architecture}"),
            "--components=main,contrib,non-free",
            *("--include=?essential", f"--include={packages}"),
            *(f"--setup-hook={MERGE_USR}", f"--extract-hook={MARK_AS_INSTALLED}"),
            *(self.suite, self.path, mirror),
        )
        write_files(self.path, ROOT_FILES)
        (self.path / "usr/local/bin/raspi-config").chmod(0o755)
        with (self.path / "var/lib/dpkg/status").open("a") as status:
            status.write(f"{PI_PACKAGE_CONTROL}{INSTALLED}\n")
        self.run("sh", "-ec", RUN_SET_UP)
        record.write_text(packages)

    def supply(self):
        """Puts the working tree and its wheels under /supplies."""
        supplies = self.path / "supplies"
        shutil.rmtree(supplies, ignore_errors=True)
        copy_working_tree(supplies / "project")
        wheels = wheels_for(PROJECT, self.suite, self.processor.machine, self.folder)
        shutil.copytree(wheels, supplies / "wheels")

    def forget_the_installation(self):
        for folder in ("opt/companion", "var/lib/companion"):
            shutil.rmtree(self.path / folder, ignore_errors=True)

    def run(self, *command, user="root", status=0):
        """Gives its output. The emulator is registered for this command alone."""
        waiting = ("unshare", "--user", "sh", "-c", 'echo && read _ && exec "$@"', "-")
        private = ("unshare", "--mount", "--pid", "--fork", "--kill-child")
        entering = ("sh", "-ec", ENTER, "-", self.path, self.processor.registration())
        pipe = subprocess.PIPE
        with subprocess.Popen(
            [*waiting, *private, *entering, f"--userspec={user}", self.path, *command],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            env=ENVIRONMENT | {"QEMU_CPU": self.processor.model},
        ) as process:
            try:
                process.stdout.readline()
                _map_every_user(process.pid)
                output, errors = process.communicate("\n", LONGEST_COMMAND)
            finally:
                process.kill()
        said = f"{' '.join(command)}\n{output[-2000:]}\n{errors[-4000:]}"
        assert process.returncode == status, said
        return output


def _map_every_user(process_id):
    """`unshare` would map only root, and the installer makes another user."""
    for name in ("uid_map", "gid_map"):
        Path("/proc", str(process_id), name).write_text("0 0 65536\n")
