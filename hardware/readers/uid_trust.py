"""How far the text around some digits says that they are a UID. No I/O."""

import re
from dataclasses import dataclass
from enum import IntEnum

#: Stands for a byte that is not text.
NOISE = "\ufffd"
#: Patterns: one byte in hex, and what may stand between two.
BYTE = r"(?:0x)?[0-9a-f]{1,2}(?![0-9a-z_])"
GAP = r"""(?:["']?,[ ]?["']?|:[ ]?|-|[ \t]+)"""

#: Words by which firmware says that a tag has gone.
REMOVAL = re.compile(
    rf"""(?: \bnot: | (?<![a-z])(?:lost|gone|lifted|absent)\b | departed
           | no[ ]longer | not[ ]present
           | removed | (?<!for[ ])removal
           | (?:(?<=card[ ])|(?<=tag[ ]))(?:has[ ])?left\b
           | (?=\b(?:card|tag)[ ][0-9a-f':\ -]+[ ]left$)
           | entfernt | retir(?:ée?|ad[ao]) | 離れ | 外れ | 外され )
         (?![:=][ ]?(?:0|no|false)\b(?!{GAP}{BYTE}))""",
    re.I | re.VERBOSE,
)


class Trust(IntEnum):
    """From what is surely no UID, to what surely is one."""

    NONE = 0
    SOME_LABEL = 1
    ALONE = 2
    CALLED_A_CARD = 3
    CALLED_A_UID = 4


_UID_WORD = re.compile(r"(?<![uglq])uid|in hex|(?:card|tag)[ _]?id", re.I)
_CARD_WORD = re.compile(
    r"(?<!dis)[ck]a+r[dt]|tag(?!e)|\bid\b"
    r"|tarjeta|rfid|nfc|rc522|pn532|カード|タグ|卡|карт"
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
#: More digits, or more bytes, beyond a damaged one: the run is only a part of the UID.
_DIGITS_GO_ON = re.compile(
    rf"""{NOISE} | [^\s,;|&"')\]}}>][0-9a-f]
       | {GAP}[0-9a-f]{{3,4}}\b
       | {GAP}(?:[0-9a-f]{{2}}\S[0-9a-f]{{2}}|{NOISE}[0-9a-f]{{2,}})\b""",
    re.I | re.VERBOSE,
)
_BYTES_GO_ON = re.compile(
    rf"""{GAP}(?![a-z]{{3}}:)(?:0x)?\S{{1,3}}{GAP}{BYTE}
       | [0-9a-fx\s:,-]*{NOISE}""",
    re.I | re.VERBOSE,
)
#: Digits that are never part of a UID.
_ASIDE = re.compile(
    r"""(?<![0-9a-z:-])(?:
        [0-9]{4}[-/.][01][0-9][-/.][0-3][0-9](?:T[0-9:.+Z]+)?    # a date
      | [0-3][0-9][-/.][0-3][0-9][-/.](?:[0-9]{2}){1,2}
      | [0-2]?[0-9]:[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?           # a time
    )(?![0-9a-z]|[:-][0-9a-f])
    | \(?\b[0-9]{1,2}[ ]bytes\b\)?""",
    re.I | re.VERBOSE,
)
#: As in "Reader 2: ", where the number must not pass for a byte.
_READER_NUMBER = re.compile(
    r"(reader|leser|lect\w+|pad|リーダー) ?#?[0-9]{1,2}(?=: )", re.I
)
#: An accent in another encoding, within a word that cannot be hex.
_FOREIGN_LETTER = re.compile(
    rf"(?<=[g-wyz]){NOISE}|(?<=[a-z ]){NOISE}(?=[g-wyz])", re.I
)
_WRAPPING = " \t\"'[](){}<>"


@dataclass(frozen=True)
class DigitRun:
    """Digits in a line, in one piece or byte by byte, and what stands around them."""

    text: str
    before: str
    after: str
    trust: Trust

    @classmethod
    def at(cls, match: re.Match[str]) -> "DigitRun":
        before, text = match.string[: match.start()], match[0]
        # The last word of a label can be hex too, as in "UID de 5A 17 C3 9E".
        if word := re.match(r"[a-f]{1,2}:? (?=[^a-f]*[A-F][^a-f]*$)", text):
            before, text = before + word[0], text[word.end() :]
        after = match.string[match.end() :]
        return cls(text, before, after, _trust_between(before, after))

    @property
    def is_damaged(self) -> bool:
        starts_short = re.match(rf"(?:0x)?[0-9a-f]{GAP}", self.text, re.I)
        lost_a_digit = starts_short and re.search(r"[^\s:=：\"'(\[<{]$", self.before)
        real_one_is_damaged = NOISE in self.after and _UID_WORD.search(self.after)
        return bool(lost_a_digit or real_one_is_damaged or self._goes_on)

    @property
    def _goes_on(self) -> bool:
        has_gaps = re.search(GAP, self.text)
        bytes_go_on = has_gaps and _BYTES_GO_ON.match(self.after)
        return bool(bytes_go_on or _DIGITS_GO_ON.match(self.after))

    @property
    def is_called_decimal(self) -> bool:
        return bool(_DECIMAL_WORD.search(_label(self.before)))

    @property
    def is_meant_as_a_uid(self) -> bool:
        return self.trust >= Trust.ALONE or self.is_called_decimal


def most_trusted(digits: re.Pattern[str], line: str) -> list[DigitRun]:
    line = _FOREIGN_LETTER.sub("z", line.rstrip(f"{NOISE} \t"))
    line = _READER_NUMBER.sub(r"\1", _ASIDE.sub("|", line))
    runs = [DigitRun.at(match) for match in digits.finditer(line)]
    most = max((run.trust for run in runs), default=Trust.NONE)
    return [run for run in runs if run.trust == most != Trust.NONE]


def trust_in_name(name: str) -> Trust:
    """Of a field in JSON."""
    return Trust.CALLED_A_UID if _is_called_a_uid(name) else _trust_in_label(name)


def in_words(name: str) -> str:
    """As "tag lost" for `tagLost`, `TAG_LOST` or `tag.lost`."""
    return re.sub(r"[_.-]|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def _label(before: str) -> str:
    """The words that belong to what follows, without those of earlier fields."""
    fields = re.split(r"[,;{|]|(?<=[0-9A-F]{2})\s+(?=[^\W\d]{3})", before)
    return str(fields[-1]) if fields[-1].strip(f"{_WRAPPING}:=") else before


def _trust_between(before: str, after: str) -> Trust:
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
    names_a_card = _CARD_WORD.search(in_words(label))
    return Trust.CALLED_A_CARD if names_a_card else Trust.SOME_LABEL
