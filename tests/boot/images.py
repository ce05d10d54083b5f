"""Builds the guest's disks, and keeps what is slow to make.

The system disk is Debian with the released commit installed. The supplies disk, made
anew for each run, holds the working tree and the wheels that installing it needs.
"""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tests.support.released import FIRST_RELEASE, PROJECT, released_checkout

PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
SYSTEM_PACKAGES = (
    "systemd,systemd-sysv,udev,dbus,sudo,login,passwd,kmod,kbd,procps,python3,"
    "linux-image-amd64,initramfs-tools"
)
#: Only Raspberry Pi OS has it, so the guest gets an empty package of that name.
PI_PACKAGE = "python3-lgpio"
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
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /supplies/wheels\n",
    "etc/sudoers.d/maker": "maker ALL=(ALL) NOPASSWD: ALL\n",
    "etc/systemd/system/agent.service": AGENT_UNIT,
    "etc/modules-load.d/agent.conf": "uinput\n",
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nCOMPRESS=gzip\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
    "usr/local/bin/raspi-config": "#!/bin/sh\n",
    "tmp/stub/DEBIAN/control": (
        f"Package: {PI_PACKAGE}\nVersion: 0\nArchitecture: all\n"
        "Maintainer: none\nDescription: stands in for the Pi's own\n"
    ),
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


def run(*command, **options):
    words = [str(word) for word in command]
    done = subprocess.run(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stdout[-4000:]}")
    return done.stdout


def host_mirror():
    """The Debian mirror that this computer's apt uses, if it uses one."""
    if not shutil.which("apt-get"):
        return None
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    return next(iter(found.split()), None)


def apt_packages(tree, *options):
    """What the installer in `tree` would ask apt for."""
    steps = run("bash", tree / "systemd/install.sh", "--dry-run", *options)
    words = " ".join(re.findall(r"apt-get install (.*)", steps)).split()
    return {word for word in words if not word.startswith("-")} - {PI_PACKAGE}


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
        released = self.folder / f"released-{FIRST_RELEASE[:7]}"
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
            listed = run("git", "ls-files", "-coz", "--exclude-standard", cwd=PROJECT)
            for name in listed.split("\0"):
                if (PROJECT / name).is_file():
                    copy = supplies / "project" / name
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(PROJECT / name, copy)
            shutil.copytree(self._wheels(PROJECT), supplies / "wheels")
            make_disk(supplies, disk, "1G")

    def _bootstrap(self):
        print(f"Building Debian {self.suite} in {self.folder}, once.", flush=True)
        run(
            *("mmdebstrap", "--variant=apt", "--components=main,contrib,non-free"),
            *(f"--include={SYSTEM_PACKAGES}", "--dpkgopt=force-unsafe-io"),
            *(self.suite, self.root, self.mirror),
        )
        for name, text in GUEST_FILES.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)
        self._inside(FIRST_SET_UP)

    def _install_released(self):
        """By its own installer, but in a chroot, which is many times quicker."""
        supplies = self.root / "supplies"
        tree = supplies / "project"
        with released_checkout() as checkout:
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
        project = tomllib.loads((tree / "pyproject.toml").read_text("utf-8"))
        needed = [
            *project["build-system"]["requires"],
            *project["project"]["dependencies"],
            *project["project"]["optional-dependencies"].get("club", ()),
        ]
        digest = hashlib.sha256(" ".join(needed).encode()).hexdigest()
        wheels = self.folder / f"wheels-{digest[:12]}"
        if wheels.exists():
            return wheels
        pip = (sys.executable, "-m", "pip")
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            built, chosen = Path(scratch, "built"), Path(scratch, "chosen")
            # Some come only as source, and pip builds none for another Python.
            run(*pip, "wheel", "-w", built, *needed)
            run(
                *(*pip, "download", "-d", chosen, "--find-links", built),
                *("--python-version", PYTHONS[self.suite], "--only-binary=:all:"),
                *needed,
            )
            run(*pip, "wheel", "-w", chosen, "--no-deps", "mfrc522==0.0.7")
            chosen.rename(wheels)
        return wheels

    def _inside(self, script):
        """The mounts are private, so that none outlives the script."""
        enter = (
            'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && '
            'exec chroot "$0" sh -ec "$1"'
        )
        environment = {
            "PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "DEBIAN_FRONTEND": "noninteractive",
            "SYSTEMD_OFFLINE": "1",
        }
        run("unshare", "-m", "sh", "-c", enter, self.root, script, env=environment)


def make_disk(folder, disk, size):
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-d", folder, disk, size)
