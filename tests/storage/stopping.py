"""Ways to stop a process at a chosen moment."""

import os
import resource
import shutil
import signal
import sqlite3
import sys
from contextlib import contextmanager
from functools import partial
from itertools import count

from tests.support.damage import exit_of

_FILE_EVENTS = {"os.rename", "os.remove", "os.mkdir", "os.chmod"}
_WRITES = ("ALTER", "DROP", "CREATE", "COMMIT", "PRAGMA wal", "PRAGMA user_version =")


def killed_at_step(step, work):
    """False if the work has fewer steps."""
    steps = count()

    def die_on_time():
        if next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    status = exit_of(lambda: _watched(work, die_on_time))
    assert status in (0, -signal.SIGKILL)
    return status != 0


def left_at_each_step(home, work):
    """Copies of `home` at each step of `work(home)`: what a kill there would leave.

    One run gives them all, which is far quicker than `left_by_kills`.
    """
    copies, seen, is_copying = home.with_name("steps"), [], False

    def copy_if_new():
        nonlocal is_copying
        if not is_copying and (files := _files_in(home)) not in seen:
            is_copying = True  # copying has steps too
            seen.append(files)
            shutil.copytree(home, copies / f"{len(seen):03}")
            is_copying = False

    assert exit_of(lambda: _watched(partial(work, home), copy_if_new)) == 0
    left = [*sorted(copies.iterdir()), home]
    assert len(left) > 4
    return left


def _watched(work, before_a_step):
    """A step changes a folder or a database file. Only for a process of its own."""

    def connect(address, real=sqlite3.connect, **options):
        connection = real(address, **options)
        if address != ":memory:":
            connection.set_trace_callback(
                lambda sql: sql.startswith(_WRITES) and before_a_step()
            )
        return connection

    sqlite3.connect = connect
    sys.addaudithook(lambda event, _: event in _FILE_EVENTS and before_a_step())
    work()


def killed_at_byte(size, work):
    """In the middle of the write that would take a file past `size`."""

    def die_working():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        with no_file_beyond(size):
            work()

    status = exit_of(die_working)
    assert status in (0, -signal.SIGXFSZ)
    return status != 0


def left_by_kills(home, work, kill=killed_at_step, moments=range(100)):
    """Copies of `home`, as each kill of `work(copy)` leaves it, and then as it ends.

    Many kills leave the same bytes, and only the first of those is given.
    """
    seen = []
    for moment in moments:
        trial = shutil.copytree(home, home.with_name(f"killed at {moment}"))
        was_killed = kill(moment, partial(work, trial))
        if (files := _files_in(trial)) not in seen:
            seen.append(files)
            yield trial
        if not was_killed:
            assert moments.index(moment) > 10, "too few moments were tried"
            return
    raise AssertionError("the work never came to its end")


def _files_in(home):
    paths = (path for path in home.rglob("*") if not path.name.endswith("-shm"))
    return {
        path.relative_to(home): path.is_file() and path.read_bytes() for path in paths
    }


@contextmanager
def no_file_beyond(size):
    """A write that goes further fails, as on a full disk."""
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, roomy[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, roomy)
