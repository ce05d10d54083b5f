"""How far the text around some hex digits says that they are a UID. No I/O."""

import re
from enum import IntEnum

#: Stands for a byte that is not text.
NOISE = "\ufffd"
#: Patterns: one byte in hex, and what may stand between two.
BYTE = r"(?:0x)?[0-9a-f]{1,2}(?![0-9a-z_])"
GAP = r"""(?:["']?,[ ]?["']?|:[ ]?|-|[ \t]+)"""


class Trust(IntEnum):
    NONE = 0
    SOME_LABEL = 1
    ALONE = 2
    CALLED_A_CARD = 3
    CALLED_A_UID = 4


_UID_WORD = re.compile(r"(?<![ugl])uid|in hex|(?:card|tag)[ _]?id", re.I)
_CARD_WORD = re.compile(
    r"[ck]a+r[dt]|tag|tarjeta|rfid|nfc|rc522|pn532|\bid\b|カード|タグ|卡|карт", re.I
)
_DECIMAL_WORD = re.compile(r"\bde[cz](?:imal)?\b", re.I)
_OTHER_THING = re.compile(
    r"page|blo[ckq]|se[ck]tor|seite|p[aá]gina|ページ|ブロック|データ|dump|payload|ndef"
    r"|dat[aeou]|time|zeit|fecha|key|schl[üu]ssel|passw|pwd|length|size|error|fail"
    r"|firmware|version|build|chip|device|uuid|heap|addr|crc|checksum"
    r"|\b(?:mac|ip|sak|atqa|ats|load|entry|text)\b",
    re.I,
)

#: A dump numbers its lines, in any language. A chip's or a reader's number is harmless.
_AFTER_A_NUMBER = re.compile(r"(?<!rc52)(?<!pn53)[0-9]\W*$", re.I)
#: Bytes before a damaged one: the run is only the end of the UID.
_HAD_BEGUN = re.compile(
    rf"""(?: \b{BYTE}{GAP}\S{{1,4}}{GAP} | [0-9a-f]{{2}}[^\w\s:="'(\[<{{] )$""",
    re.I | re.VERBOSE,
)
_BEGUN_BEFORE_NOISE = re.compile(rf"[0-9a-f]{{2}}(?:[ :-]|{NOISE}+$)", re.I)
_WRAPPING = " \t\"'[](){}<>"


def _label(before: str) -> str:
    """The words that belong to what follows, without those of earlier fields."""
    fields = re.split(r"[,;{|]|(?<=[0-9A-F]{2})\s+(?=[^\W\d]{3})", before)
    return str(fields[-1]) if fields[-1].strip(f"{_WRAPPING}:=") else before


def trust_between(before: str, after: str) -> Trust:
    if _is_called_a_uid(before):
        return Trust.CALLED_A_UID
    noisy, noise, clean = before.rpartition(NOISE)
    if _BEGUN_BEFORE_NOISE.search(noisy + noise) or _HAD_BEGUN.search(before):
        return Trust.NONE
    if not clean.strip(f"{_WRAPPING}|"):
        if not after.strip(f"{_WRAPPING}|,;"):
            return Trust.ALONE
        # A dump may follow its bytes with their letters, after a wider gap.
        return _trust_in_label(after) if re.match(r"\S?[ ,]\w", after) else Trust.NONE
    if noise or _AFTER_A_NUMBER.search(before):
        return Trust.NONE
    return _trust_in_label(_label(before))


def _is_called_a_uid(before: str) -> bool:
    *earlier, since = _UID_WORD.split(before)
    ends_the_field = re.search(rf"[0-9,;{NOISE}]|[:=].*\w", since)
    return bool(earlier) and not ends_the_field and not _OTHER_THING.search(since)


def _trust_in_label(label: str) -> Trust:
    if _OTHER_THING.search(label) or not re.search(r"[^\W\d]{2}|[^\W -~]", label):
        return Trust.NONE
    return Trust.CALLED_A_CARD if _CARD_WORD.search(label) else Trust.SOME_LABEL


def is_called_decimal(before: str) -> bool:
    return bool(_DECIMAL_WORD.search(_label(before)))


def mentions_decimal(before: str) -> bool:
    return bool(_DECIMAL_WORD.search(before))
