import csv
import io

import pytest

from companion.engine.errors import BadInput
from companion.formats.deck_file import read_deck, write_deck
from companion.formats.deck_uids import UidForm
from companion.games.decks import DECKS, Tag

NIMMT = DECKS["6nimmt"]


@pytest.mark.parametrize(
    "text",
    [
        "card,uid\n1,04A1B2C3D4E580\nrow2,6E8AE2B0\n",
        "Our deck;;\n\nUID;Note;Card\n"
        "04:a1:b2:c3:d4:e5:80;x;1\n;;\n6e 8a e2 b0;;Row 2\n",
        'sep=\t\n"card"\t"uid"\n１\t0x04A1B2C3D4E580\n'
        "ROW2\t0x6E 0x8A 0xE2 0xB0\n1\t04A1B2C3D4E580",
        "card,uid\n1.0,04A1B2C3D4E580\nrow2,6E8AE2B0\n",
        "card, uid\n01, 4 A1 B2 C3 D4 E5 80\nrow2, '6E-8A-E2-B0\n",
    ],
)
def test_deck_files(saved, text):
    assert read_deck(NIMMT, saved(text)).tags == [
        Tag("6nimmt", "04A1B2C3D4E580", "1"),
        Tag("6nimmt", "6E8AE2B0", "row2"),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2,6.1E+07", "spreadsheet turned"),
        ("2,4123456789080", "leading zero"),
        ("2,1854595760", "decimal or hex"),
        ("2,6e8ae2b0", "on two cards.*line 2"),
        ("2,", "no UID"),
        ('2,AABBCCDD,"bent\n3,AABBCCEE', "quote is left open"),
        ("2,AABBCCDD,AABBCCEE", "outside the columns"),
        ("2,04A1B2C3D4 05A1B2C3D5", "more than one UID"),
        ("2,04:A1:B2:C3:D4 05:A1:B2:C3:D5", "more than one UID"),
        ("2,04A1B2C3D4-05A1B2C3D5", "more than one UID"),
        ("2,04 A1 B2 C3 D4   05 A1 B2 C3 D5", "more than one UID"),
        ("#NAME?,AABBCCDD", "spreadsheet wrote #NAME"),
        ("#WERT!,AABBCCDD", "spreadsheet wrote #WERT"),
        ("2,#N/A", "spreadsheet wrote #N/A"),
        ("2,1234567", "--uids decimal"),
        ("2,0001234567", "--uids decimal"),
        ("2,hello!", "not hex"),
        ("105,AABBCCDD", "not a card of 6 nimmt!"),
    ],
)
def test_what_is_ambiguous_in_a_deck_file_names_its_line(saved, row, message):
    with pytest.raises(BadInput, match=f"line 3: .*{message}"):
        read_deck(NIMMT, saved(f"card,uid\n1,6E8AE2B0\n{row}"))


def test_our_deck_export_survives_a_spreadsheet(saved):
    def as_a_spreadsheet_saves(cell):
        assert not cell.startswith(("=", "@"))
        try:
            return f"{float(cell):G}"
        except ValueError:
            return cell

    uids = ["04123456789080", "61E00007", "00123456", "1854595760", "6E8AE2B0"]
    tags = [
        Tag("6nimmt", uid, word)
        for uid, word in zip(uids, ["1", "2", "undo", "@Zoë; Jr", "4"], strict=True)
    ]
    tags.append(Tag("6nimmt", "AABBCCDD", "4", replacement=True))
    out = io.StringIO()
    rows = csv.reader(write_deck(tags).splitlines())
    csv.writer(out, delimiter=";").writerows(
        [map(as_a_spreadsheet_saves, row) for row in rows]
    )
    assert read_deck(NIMMT, saved(out.getvalue())).tags == tags


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("card,uid,spare\n1,6E8AE2B0,\n2,AABBCCDD,AABBCCEE", 3),
        ("card,uid,,card 2,uid 2\n1,6E8AE2B0,,53,AABBCCEE", 2),
        ("card,uid,,,\n1,6E8AE2B0,,,\n,,,53,04:A1:B2:C3", 3),
        ("card,uid,,card,uid\n1,6E8AE2B0,,53,AABBCCEE", 1),
        ("card,uid,replacement\n1,6E8AE2B0,AABBCCEE", 2),
        ("2,AABBCCDD\ncard,uid\n1,6E8AE2B0", 1),
    ],
)
def test_no_uid_is_passed_over(saved, text, line):
    with pytest.raises(BadInput, match=f"line {line}: .*(row of its own|Move it)"):
        read_deck(NIMMT, saved(text))


@pytest.mark.parametrize(
    "note", ["2026-12-25", "20261225", "25-12-2026", "1854595760", "B0E28A6E", "faded"]
)
def test_a_date_or_the_same_uid_again_may_stand_beside_it(saved, note):
    found = read_deck(NIMMT, saved(f"card,uid,note\n1,6E8AE2B0,{note}"))
    assert (found.tags, found.warnings) == ([Tag("6nimmt", "6E8AE2B0", "1")], [])


def test_a_row_that_is_commented_out_is_named(saved):
    found = read_deck(NIMMT, saved("card,uid\n# ours\n#2,AABBCCDD\n1,6E8AE2B0"))
    assert [tag.word for tag in found.tags] == ["1"]
    assert found.warnings == ["line 3 begins with #, so its tag is left out."]


@pytest.mark.parametrize(
    ("cell", "meaning"),
    [
        *((cell, True) for cell in ("yes", "TRUE", "x", "1", "WAHR", "Ja", "○", "✔️")),
        *((cell, False) for cell in ("", "no", "FALSE", "0", "FALSCH", "-")),
    ],
)
def test_replacement_as_people_mark_it(saved, cell, meaning):
    found = read_deck(NIMMT, saved(f"card,uid,replacement\n1,6E8AE2B0,{cell}"))
    assert found.tags[0].replacement is meaning


@pytest.mark.parametrize("cell", ["maybe", "×", "2"])
def test_an_unclear_replacement_is_refused(saved, cell):
    with pytest.raises(BadInput, match=r"line 2: .*neither yes nor no"):
        read_deck(NIMMT, saved(f"card,uid,replacement\n1,6E8AE2B0,{cell}"))


@pytest.mark.parametrize(
    "cell", ["0001234567", "1234567", "01234567", "1.234.567", "0x0012D687"]
)
def test_decimal_uids(saved, cell):
    found = read_deck(NIMMT, saved(f"card;uid\n1;{cell}"), UidForm.DECIMAL)
    assert found.tags == [Tag("6nimmt", "0012D687", "1")]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("4294967296", "is over 4294967295"),
        ("1,23E+09", "digits may be lost"),
        ("6E8AE2B0", "not a decimal number"),
        ("1234567;7654321", "outside the columns"),
    ],
)
def test_bad_decimal_uids(saved, cell, message):
    with pytest.raises(BadInput, match=f"line 2: .*{message}"):
        read_deck(NIMMT, saved(f"card;uid\n1;{cell}"), UidForm.DECIMAL)


@pytest.mark.parametrize("cell", ["386945752592", "386.945.752.592", "0x5A17C39E"])
def test_the_numbers_that_simplemfrc522_prints(saved, cell):
    found = read_deck(NIMMT, saved(f"card;uid\n1;{cell}"), UidForm.MFRC522)
    assert found.tags == [Tag("6nimmt", "5A17C39E", "1")]


@pytest.mark.parametrize(
    ("cell", "form", "message"),
    [
        ("386945752592", UidForm.HEX, "add --uids mfrc522"),
        ("386945752592", UidForm.DECIMAL, "use --uids mfrc522"),
        ("386945752593", UidForm.MFRC522, "check byte is wrong"),
    ],
)
def test_advice_on_such_numbers_leads_to_no_second_refusal(saved, cell, form, message):
    with pytest.raises(BadInput, match=f"line 2: .*{message}"):
        read_deck(NIMMT, saved(f"card;uid\n1;{cell}"), form)


def test_a_file_of_eight_digit_numbers_is_hex_with_a_warning(saved):
    found = read_deck(NIMMT, saved("card,uid\n1,12345678"))
    assert found.tags[0].uid == "12345678"
    assert "--uids decimal" in found.warnings[0]


def test_importing_an_export_keeps_a_new_sticker_and_its_secret(home, companion):
    deck = "card,uid,replacement\nant,AAAAAAAA,\ni1,BBBBBBBB,\nant,CCCCCCCC,yes\n"
    companion("deck", "import", "inchiki", "-", typed=deck)
    companion("play", "inchiki", "--players", "A,B,C", "--headless", typed="i1 ant")
    exported = companion("deck", "export", "inchiki").stdout
    assert "CCCCCCCC" not in exported

    shorter = exported.replace("i1,BBBBBBBB\n", "")
    companion("deck", "import", "inchiki", "-", typed=shorter)
    assert (home / "inchiki-before-1.csv").read_text() == exported
    companion("play", "6nimmt", "--players", "A,B", "--headless")
    assert "ant,CCCCCCCC,yes" in companion("deck", "export", "inchiki").stdout
