"""What the system's own files say of the Pi. `root` is where they are looked for."""

import re
from contextlib import suppress
from pathlib import Path

THIS_SYSTEM = Path("/")


def read_system_file(path: Path) -> str:
    """Empty if there is none, as on a computer that is no Pi."""
    with suppress(OSError):
        return path.read_text("utf-8", "replace").strip("\0 \n")
    return ""


def model(root: Path = THIS_SYSTEM) -> str:
    return read_system_file(root / "proc/device-tree/model")


def lacks_wifi_country(root: Path = THIS_SYSTEM) -> bool:
    """Raspberry Pi OS keeps the radio off until raspi-config has noted a country."""
    kernel_line = read_system_file(root / "boot/firmware/cmdline.txt")
    return bool(kernel_line) and "cfg80211.ieee80211_regdom=" not in kernel_line


def turns_touches_itself(root: Path = THIS_SYSTEM) -> bool:
    config = read_system_file(root / "boot/firmware/config.txt")
    return bool(re.search(r"^[^#\n]*\b(swapxy|invx|invy)\b", config, re.MULTILINE))


def has_loaded(module: str, root: Path = THIS_SYSTEM) -> bool:
    return (root / "sys/module" / module).exists()
