"""Mends what editors and keyboards do to TOML, keeping each line's number."""

import re
import unicodedata
from collections.abc import Sequence

import tomlkit

from companion.engine.notation import tidy
from companion.formats.settings.keys import KEYS

_CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")
#: Anything that was meant as a setting, even if it is written wrongly.
_SETTING = re.compile(
    rf"\s*(\[|.*=|(reader|{'|'.join(KEYS)})(\s*:|\s+\S+$))", re.IGNORECASE
)
#: A line whose value counts letter for letter.
_EXACT_LINE = re.compile(
    r'\s*"?((?:mqtt\.)?(?:user ?name|password|ca_file)|mqtt|table)"?\s*=', re.IGNORECASE
)
_KEY = re.compile(r'^\s*"?(\w[\w .]*)"?\s*=')
_HEADING = re.compile(r"^\s*\[[\w ]+\]")
_FLAG = re.compile(r"(?i)=\s*(true|false)\b")
_PIN = re.compile(r"(?i)=\s*(?:gpio|bcm)?\s*0*([0-9]+)[\s;,]*(?=#|$)")


def as_toml(lines: Sequence[str]) -> str:
    mended = []
    in_title = True  # people head a file with a line of prose
    for raw in lines:
        line = unicodedata.normalize("NFKC", raw).translate(_CURLY_QUOTES)
        if not line.strip(" \t,;") or line.lstrip().startswith("#"):
            mended.append(raw if "#" in raw else "")
        elif exact := _EXACT_LINE.match(line):
            in_title = False
            key = exact[1].lower().replace(" ", "")
            mended.append(f"{key} = {_exact_value(raw)}")
        elif in_title and not _SETTING.match(line):
            mended.append("# " + raw)
        else:
            in_title = False
            mended.append(_mended_setting(line))
    # Without a last line end, older tomlkits put a new key on the same line.
    return "\n".join(mended).rstrip("\n") + "\n"


def _mended_setting(line: str) -> str:
    line = _KEY.sub(lambda key: f"{tidy(key[1])} =", line)
    line = _HEADING.sub(lambda heading: tidy(heading[0]), line)
    line = _FLAG.sub(lambda flag: flag[0].lower(), line)
    return _PIN.sub(r"= \1 ", line).rstrip(" \t;")


def _exact_value(line: str) -> str:
    """Mend only the quotes around it, since a password may hold anything."""
    value = re.split("[=＝]", line, maxsplit=1)[-1].strip().rstrip(";")
    if quoted := re.fullmatch(r"[“”„‘’＂](.*?)[“”‘’＂](\s+#.*)?", value):
        return tomlkit.string(quoted[1]).as_string() + (quoted[2] or "")
    return value
