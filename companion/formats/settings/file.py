"""Reading and writing `settings.toml`, with its comments and its password kept."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from companion.engine.errors import BadInput
from companion.formats.settings.keys import KEYS, Settings, settings_from
from companion.formats.settings.mending import as_toml
from companion.formats.text import line_count, read_lines, write_text
from companion.storage.data_directory import SETTINGS
from companion.storage.settings_file import settle_settings

FILE_NAME = SETTINGS
MOST_LINES, LONGEST_LINE = 500, 500
_LAST_WORKING = "settings-last-working.toml"
_OWNER_ONLY = 0o600


def template() -> str:
    return files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8")


def read_settings(home: Path, name: str = FILE_NAME) -> Settings:
    settle_settings(home)
    path = home / name
    document = _document(path).unwrap() if path.exists() else {}
    try:
        return settings_from(document, home)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def remember_as_working(home: Path) -> None:
    copy = home / _LAST_WORKING
    with suppress(BadInput):  # there may be no file, or no room for a copy
        lines = read_lines(home / FILE_NAME)
        if not copy.exists() or lines != read_lines(copy):
            _write(copy, "\n".join(lines))


def last_working_settings(home: Path) -> Settings:
    return read_settings(home, _LAST_WORKING)


def save_setting(home: Path, name: str, value: object) -> None:
    """Change one plain key, and leave every other line as it is."""
    path = home / FILE_NAME
    document = _document(path)
    if name not in document:
        document = _with_example_in_use(document, name)
    document[name] = list(value) if isinstance(value, tuple) else value
    _write(path, document.as_string())


def _with_example_in_use(
    document: tomlkit.TOMLDocument, name: str
) -> tomlkit.TOMLDocument:
    """So that a new value stands under the comment that explains it."""
    top, *rest = re.split(r"(?m)^(?=\[)", document.as_string(), maxsplit=1)
    top = re.sub(rf"(?m)^# {name} = .*$", f'{name} = ""', top, count=1)
    return tomlkit.parse("".join([top, *rest]))


def _document(path: Path) -> tomlkit.TOMLDocument:
    lines = read_lines(path) if path.exists() else template().split("\n")
    _keep_private(path, lines)
    if line_count(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise BadInput(
            f"{path} is over {MOST_LINES} lines, "
            f"or has one over {LONGEST_LINE} characters. Shorten it."
        )
    toml = as_toml(lines)
    _check_headings(path, toml)
    try:
        return tomlkit.parse(toml)
    except TOMLKitError as error:
        place = f"line {error.line}: " if hasattr(error, "line") else ""
        remedy = "Write each setting once, as name = value, with quotes around text."
        # The library quotes the text that it stumbles over.
        cause = "This cannot be read" if _holds_a_password(lines) else error
        raise BadInput(f"{path}: {place}{cause}. {remedy}") from None


def _check_headings(path: Path, toml: str) -> None:
    """Lines that are pasted at the end of the file bring their own heading."""
    lines = [line.partition("#")[0].strip() for line in toml.split("\n")]
    for number, line in enumerate(lines, start=1):
        is_heading = line in (f"[{key}]" for key in KEYS)
        if is_heading and (first := lines.index(line) + 1) < number:
            raise BadInput(
                f"{path}: line {number}: {line} is on line {first} already. "
                "Move its settings there, and take this heading out."
            )


def _write(path: Path, text: str) -> None:
    write_text(path, text)
    _keep_private(path, text.split("\n"))


def _keep_private(path: Path, lines: Sequence[str]) -> None:
    with suppress(OSError):  # it may be another user's, or on a read-only card
        if path.stat().st_mode & 0o077 and _holds_a_password(lines):
            path.chmod(_OWNER_ONLY)


def _holds_a_password(lines: Sequence[str]) -> bool:
    """One that has been commented out counts, unless it is the template's."""
    return any(
        "password" in unicodedata.normalize("NFKC", line).lower()
        for line in set(lines) - set(template().split("\n"))
    )
