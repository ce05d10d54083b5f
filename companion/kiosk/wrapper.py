"""The installed `companion` command: the service's data, with the caller's files.

The service's user cannot reach a home folder, and the caller cannot reach the data. So
this starts under sudo, lends the data to the caller, and runs the command as them, in
their folder. Whatever it stores still belongs to the service.
"""

import os
import pwd
import sys
from collections.abc import Sequence
from pathlib import Path

from companion.kiosk.lending import lend

SERVICE_USER, DATA = "companion", Path("/var/lib/companion")


def main(caller_id: int, arguments: Sequence[str]) -> None:
    service, user = pwd.getpwnam(SERVICE_USER), pwd.getpwuid(caller_id)
    try:
        lend(DATA, owner=service, borrower=user)
    except OSError as error:
        print(
            f"Cannot lend you {DATA}: {error.strerror}. So file names start there. "
            "For your own files, write - and use < or >.",
            file=sys.stderr,
        )
        user = service
        os.chdir(DATA)
    # The service's groups open the readers. lgpio makes its pipes in LG_WD.
    os.setgroups([*_groups(user), *_groups(service)])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    os.environ.update(COMPANION_HOME=str(DATA), LG_WD=str(DATA), HOME=user.pw_dir)
    program = Path(sys.executable).with_name("companion")
    os.execv(program, [str(program), *arguments])


def _groups(user: pwd.struct_passwd) -> list[int]:
    return os.getgrouplist(user.pw_name, user.pw_gid)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
