"""Commands in the test's own process, which is far quicker than starting one."""

import csv
import io

from click.testing import CliRunner

from companion.cli import companion as root


def run(*arguments, status=0, typed=None):
    """Gives what it printed, on both streams."""
    return _invoke(arguments, status, typed).output


def printed(*arguments):
    """Gives only its standard output."""
    return _invoke(arguments, 0, None).stdout


def exported(*options):
    text = printed("club", "export", *options).removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text)))


def wins(*options):
    """Each player's games and wins, in the club's standings."""
    rows = exported(*options)
    return {row["player"]: (int(row["games"]), int(row["wins"])) for row in rows}


def _invoke(arguments, status, typed):
    words = list(map(str, arguments))
    done = CliRunner().invoke(root, words, input=typed, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done
