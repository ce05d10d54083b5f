"""Builds the guest's disks, and keeps what is slow to make.

The system disk is Debian with the latest release installed. The supplies disk, made
anew for each run, holds the working tree and the wheels that installing it needs.
"""

import shutil
import tempfile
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
from tests.support.released import LATEST_RELEASE, PROJECT, released_checkout

SYSTEM_PACKAGES = (
    "systemd,systemd-sysv,udev,dbus,sudo,login,passwd,kmod,kbd,procps,python3,"
    "linux-image-amd64,initramfs-tools"
)
AGENT_UNIT = """\
[Service]
ExecStartPre=/bin/mount -o ro /dev/vdb /supplies
ExecStart=/usr/bin/python3 /supplies/project/tests/boot/agent.py
[Install]
WantedBy=multi-user.target
"""
GUEST_FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults 0 0\n",
    "etc/hostname": "guest\n",
    "etc/hosts": "127.0.0.1 localhost guest\n",
    "etc/pip.conf": PIP_OFFLINE,
    "etc/sudoers.d/maker": "maker ALL=(ALL) NOPASSWD: ALL\n",
    "etc/systemd/system/agent.service": AGENT_UNIT,
    "etc/modules-load.d/agent.conf": "uinput\n",
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nCOMPRESS=gzip\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
    "usr/local/bin/raspi-config": "#!/bin/sh\n",
    "tmp/stub/DEBIAN/control": PI_PACKAGE_CONTROL,
}
#: The guest has no network, so its list of sources moves out of apt's sight.
FIRST_SET_UP = """
mv /etc/apt/sources.list /etc/apt/build.list
chmod +x /usr/local/bin/raspi-config
dpkg-deb -b /tmp/stub /tmp/stub.deb; dpkg -i /tmp/stub.deb
groupadd -r spi; groupadd -r gpio; useradd -m maker
systemctl enable agent.service
systemctl mask apt-daily.timer apt-daily-upgrade.timer serial-getty@ttyS0.service
update-initramfs -u
"""
#: Process 1 stays outside the root, by which udevadm knows that no udev runs there.
ENTER = """
mount -t proc proc "$0/proc"
mount --rbind /dev "$0/dev"
chroot "$0" sh -ec "$1" || exit
"""


@dataclass(frozen=True)
class Images:
    """The files of one Debian suite, in the cache."""

    suite: str
    folder: Path
    mirror: str

    @property
    def root(self):
        return self.folder / "root"

    @property
    def system_disk(self):
        return self.folder / "system.img"

    @property
    def kernel(self):
        return next(self.root.glob("boot/vmlinuz-*"))

    @property
    def initrd(self):
        return next(self.root.glob("boot/initrd.img-*"))

    def build(self, installer_options):
        """Does only what the cache lacks."""
        released = self.folder / f"released-{LATEST_RELEASE[:7]}"
        if not released.exists():
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir(parents=True)
            self._bootstrap()
            self._install_released()
            released.touch()
        self._add_packages(apt_packages(PROJECT, *installer_options))
        if not self.system_disk.exists():
            unfinished = self.folder / "unfinished.img"
            make_disk(self.root, unfinished, "4G")
            unfinished.rename(self.system_disk)

    def make_supplies(self, disk):
        with tempfile.TemporaryDirectory() as folder:
            supplies = Path(folder)
            supplies.chmod(0o755)
            copy_working_tree(supplies / "project")
            shutil.copytree(self._wheels(PROJECT), supplies / "wheels")
            make_disk(supplies, disk, "1G")

    def _bootstrap(self):
        print(f"Building Debian {self.suite} in {self.folder}, once.", flush=True)
        run(
            *("mmdebstrap", "--variant=apt", "--components=main,contrib,non-free"),
            *(f"--include={SYSTEM_PACKAGES}", "--dpkgopt=force-unsafe-io"),
            *(self.suite, self.root, self.mirror),
        )
        write_files(self.root, GUEST_FILES)
        self._inside(FIRST_SET_UP)

    def _install_released(self):
        """By its own installer, but in a chroot, which is many times quicker."""
        supplies = self.root / "supplies"
        tree = supplies / "project"
        with released_checkout(LATEST_RELEASE) as checkout:
            shutil.copytree(checkout, tree)
        shutil.copytree(self._wheels(tree), supplies / "wheels")
        self._add_packages(apt_packages(tree))
        self._inside("/supplies/project/systemd/install.sh; rm -r /supplies/*")

    def _add_packages(self, packages):
        record = self.folder / "packages"
        present = set(record.read_text().split()) if record.exists() else set()
        if packages <= present:
            return
        self.system_disk.unlink(missing_ok=True)
        apt = "apt-get -o Dir::Etc::SourceList=build.list"
        self._inside(
            f"{apt} update\n"
            f"{apt} install -y --no-install-recommends {' '.join(packages)}\n"
            "apt-get clean; apt-get update"
        )
        record.write_text(" ".join(sorted(present | packages)))

    def _wheels(self, tree):
        return wheels_for(tree, self.suite, "x86_64", self.folder)

    def _inside(self, script):
        """The mounts are private, so that none outlives the script."""
        environment = {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "DEBIAN_FRONTEND": "noninteractive",
            "SYSTEMD_OFFLINE": "1",
        }
        private = ("unshare", "--mount", "--pid", "--fork", "--kill-child")
        run(*private, "sh", "-ec", ENTER, self.root, script, env=environment)


def make_disk(folder, disk, size):
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", folder, disk, size)
