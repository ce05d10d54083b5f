"""Shows one user's folder as another's, to this process alone: an ID-mapped mount.

Bookworm's `mount` cannot make one, so this calls the C library. See mount_setattr(2).
"""

import ctypes
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pwd import struct_passwd

# From the kernel's sched.h, mount.h and fcntl.h.
CLONE_NEWNS = 0x20000
MS_REC, MS_SLAVE = 0x4000, 0x80000
OPEN_TREE_CLONE, MOVE_MOUNT_F_EMPTY_PATH, MOUNT_ATTR_IDMAP = 1, 4, 0x100000
AT_FDCWD, AT_EMPTY_PATH = -100, 0x1000
ROOT = 0


class MountAttributes(ctypes.Structure):
    """The kernel's `struct mount_attr`."""

    _fields_ = tuple(
        (name, ctypes.c_uint64)
        for name in ("attr_set", "attr_clr", "propagation", "userns_fd")
    )


def lend(folder: Path, owner: struct_passwd, borrower: struct_passwd) -> None:
    """Needs root. The owner's own processes go on using the same files."""
    _call("unshare", CLONE_NEWNS)
    _call("mount", None, b"/", None, ctypes.c_ulong(MS_REC | MS_SLAVE), None)
    tree = _call("open_tree", AT_FDCWD, bytes(folder), OPEN_TREE_CLONE | os.O_CLOEXEC)
    with _namespace_that_swaps(owner, borrower) as namespace:
        wanted = MountAttributes(attr_set=MOUNT_ATTR_IDMAP, userns_fd=namespace)
        size = ctypes.c_size_t(ctypes.sizeof(wanted))
        _call("mount_setattr", tree, b"", AT_EMPTY_PATH, ctypes.byref(wanted), size)
    _call("move_mount", tree, b"", AT_FDCWD, bytes(folder), MOVE_MOUNT_F_EMPTY_PATH)


@contextmanager
def _namespace_that_swaps(one: struct_passwd, other: struct_passwd) -> Iterator[int]:
    """The kernel takes the mapping as a user namespace, which a process must make."""
    holding = ["unshare", "--user", "sh", "-c", "echo && read _"]
    pipe = subprocess.PIPE
    with subprocess.Popen(holding, stdin=pipe, stdout=pipe) as holder:
        assert holder.stdout
        holder.stdout.readline()
        process = Path("/proc", str(holder.pid))
        (process / "uid_map").write_text(_swap(one.pw_uid, other.pw_uid))
        (process / "gid_map").write_text(_swap(one.pw_gid, other.pw_gid))
        with (process / "ns/user").open("rb") as namespace:
            yield namespace.fileno()


def _swap(one: int, other: int) -> str:
    # A file with no mapping, such as settings written with sudo, cannot be replaced.
    mapping = {ROOT: ROOT, one: other, other: one}
    return "".join(f"{stored} {shown} 1\n" for stored, shown in mapping.items())


def _call(function: str, *arguments: object) -> int:
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
