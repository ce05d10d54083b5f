"""`settings.toml`: the readers, the panel's pins, the page for phones and the voice."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from companion.engine.errors import BadInput
from companion.engine.words import tidy
from companion.formats.text import read_lines, write_text
from companion.language.language import ENGLISH
from companion.language.text import excerpt, one_of
from hardware.broker.address import ANONYMOUS, BrokerAccess
from hardware.panel.wiring import BUTTONS, LIGHTS, Wiring

FILE_NAME = "settings.toml"
MOST_LINES, LONGEST_LINE = 500, 500
_WORKING = "settings-last-working.toml"
_KEYS = ("readers", "web", "voice", "buzzer", "buttons", "lights", "mqtt")
_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")
_MQTT_KEYS = ("username", "password", "tls", "ca_file")
#: A line whose value counts letter for letter.
_EXACT_LINE = re.compile(
    r'\s*"?((?:mqtt\.)?(?:user ?name|password|ca_file)|mqtt)"?\s*=', re.IGNORECASE
)
_OWNER_ONLY = 0o600


@dataclass(frozen=True)
class Settings:
    readers: tuple[str, ...] = ()
    web: str | None = None
    voice: bool = False
    wiring: Wiring = field(default_factory=Wiring)
    mqtt: BrokerAccess = ANONYMOUS


def template() -> str:
    return files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8")


def read_settings(home: Path, name: str = FILE_NAME) -> Settings:
    path = home / name
    values = _document(path).unwrap()
    try:
        _check_names(values, _KEYS, "setting")
        readers = values.get("readers", [])
        readers = [readers] if isinstance(readers, str) else readers
        if not isinstance(readers, list) or not all(
            isinstance(reader, str) for reader in readers
        ):
            raise BadInput(
                'readers must be a list of texts. Write it like readers = ["rc522"].'
            )
        if not isinstance(values.get("web", ""), str):
            raise BadInput(
                'web must be an address. Write it like web = "0.0.0.0:8080".'
            )
        if not isinstance(values.get("voice", False), bool):
            raise BadInput("voice must be true or false, without quotes.")
        buzzer = _pin("buzzer", values["buzzer"]) if "buzzer" in values else None
        wiring = Wiring(
            _pins(values, "buttons", BUTTONS), _pins(values, "lights", LIGHTS), buzzer
        )
        mqtt = _broker_access(values.get("mqtt", {}), home)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return Settings(
        tuple(readers), values.get("web"), values.get("voice", False), wiring, mqtt
    )


def remember_as_working(home: Path) -> None:
    with suppress(BadInput):  # there may be no file, or no room for a copy
        lines = read_lines(home / FILE_NAME)
        if not (home / _WORKING).exists() or lines != read_lines(home / _WORKING):
            _write(home / _WORKING, "\n".join(lines))


def last_working_settings(home: Path) -> Settings:
    return read_settings(home, _WORKING)


def save_readers(home: Path, readers: Sequence[str]) -> None:
    """Change that one setting, and keep the comments."""
    document = _document(home / FILE_NAME)
    document["readers"] = list(readers)
    _write(home / FILE_NAME, document.as_string())


def _write(path: Path, text: str) -> None:
    write_text(path, text)
    _keep_private(path, text.split("\n"))


def _holds_a_password(lines: Sequence[str]) -> bool:
    """One that has been commented out counts, unless it is the template's."""
    return any(
        "password" in unicodedata.normalize("NFKC", line).lower()
        for line in set(lines) - set(template().split("\n"))
    )


def _keep_private(path: Path, lines: Sequence[str]) -> None:
    with suppress(OSError):  # it may be another user's, or on a read-only card
        if path.stat().st_mode & 0o077 and _holds_a_password(lines):
            path.chmod(_OWNER_ONLY)


def _document(path: Path) -> tomlkit.TOMLDocument:
    lines = read_lines(path) if path.exists() else template().split("\n")
    _keep_private(path, lines)
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise BadInput(
            f"{path} is over {MOST_LINES} lines, or has one over {LONGEST_LINE} characters. Shorten it."
        )
    try:
        return tomlkit.parse(_as_toml(lines))
    except TOMLKitError as error:
        place = f"line {error.line}: " if hasattr(error, "line") else ""
        remedy = "Write each setting once, as name = value, with quotes around text."
        # The library quotes the text that it stumbles over.
        cause = "This cannot be read" if _holds_a_password(lines) else error
        raise BadInput(f"{path}: {place}{cause}. {remedy}") from None


def _as_toml(lines: Sequence[str]) -> str:
    """Mend what editors and keyboards do to TOML, keeping each line's number."""
    mended, in_title = [], True
    for raw in lines:
        line = unicodedata.normalize("NFKC", raw).translate(_CURLY_QUOTES)
        is_a_setting = re.match(
            rf"\s*(\[|.*=|(reader|{'|'.join(_KEYS)})(\s*:|\s+\S+$))",
            line,
            re.IGNORECASE,
        )
        if not line.strip(" \t,;") or line.lstrip().startswith("#"):
            mended.append(raw if "#" in raw else line.strip(" \t,;"))
        elif exact := _EXACT_LINE.match(line):
            in_title = False
            key = exact[1].lower().replace(" ", "")
            mended.append(f"{key} = {_exact_value(raw)}")
        elif in_title and not is_a_setting:
            mended.append("# " + raw)
        else:
            in_title = False
            line = re.sub(
                r'^\s*"?(\w[\w .]*)"?\s*=', lambda key: f"{tidy(key[1])} =", line
            )
            line = re.sub(r"^\s*\[[\w ]+\]", lambda table: tidy(table[0]), line)
            line = re.sub(r"(?i)=\s*(true|false)\b", lambda flag: flag[0].lower(), line)
            mended.append(
                re.sub(
                    r"(?i)=\s*(?:gpio|bcm)?\s*0*([0-9]+)[\s;,]*(?=#|$)", r"= \1 ", line
                ).rstrip(" \t;")
            )
    return "\n".join(mended)


def _exact_value(line: str) -> str:
    """Mend only the quotes around it, since a password may hold anything."""
    value = re.split("[=＝]", line, maxsplit=1)[-1].strip().rstrip(";")
    if quoted := re.fullmatch(r"[“”„‘’＂](.*?)[“”‘’＂](\s+#.*)?", value):
        return tomlkit.string(quoted[1]).as_string() + (quoted[2] or "")
    return value


def _broker_access(table: object, home: Path) -> BrokerAccess:
    if not isinstance(table, dict):
        raise BadInput("mqtt must be a heading. Write [mqtt], then its settings.")
    _check_names(table, _MQTT_KEYS, "setting under [mqtt]")
    for name in ("username", "password", "ca_file"):
        if not isinstance(table.get(name, ""), str):
            raise BadInput(f"{name} must be text. Put quotes around it.")
    username, password, ca_file = (
        table.get(name) or None for name in ("username", "password", "ca_file")
    )
    tls = table.get("tls", ca_file is not None)
    if not isinstance(tls, bool):
        raise BadInput("tls must be true or false, without quotes.")
    if password and not username:
        raise BadInput("A password needs a username. Add one under [mqtt].")
    authority = home / ca_file if ca_file else None
    return BrokerAccess(username, password, tls, authority)


def _pins(values: dict[str, Any], table: str, names: Sequence[str]) -> dict[str, int]:
    pins = values.get(table, {})
    if not isinstance(pins, dict):
        raise BadInput(
            f"{table} must be a heading. Write [{table}], then a line such as row1 = 5."
        )
    _check_names(pins, names, f"part under [{table}]")
    return {name: _pin(name, pin) for name, pin in pins.items()}


def _check_names(values: dict[str, Any], names: Sequence[str], noun: str) -> None:
    for name in values.keys() - names:
        if name in _MQTT_KEYS:
            raise BadInput(f"{name} is in the wrong place. Move it under [mqtt].")
        remedy = (
            "Move it above the first [heading]."
            if name in _KEYS
            else f"Use {ENGLISH.say(one_of(names))}."
        )
        raise BadInput(f"There is no {noun} called {excerpt(name)}. {remedy}")


def _pin(name: str, value: object) -> int:
    if number := re.fullmatch(r"(?:gpio|bcm)?([0-9]{1,3})", tidy(str(value))):
        return int(number[1])
    raise BadInput(
        f"The pin of {name} cannot be {excerpt(str(value))}. Write its GPIO number, like 17."
    )
