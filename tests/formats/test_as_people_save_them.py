import csv
import io

import pytest

from companion.engine.errors import BadInput
from companion.formats.deck_file import read_deck, write_deck
from companion.formats.record import replay_record, write_record
from companion.formats.settings import read_settings, save_setting, template
from companion.formats.text import read_lines
from companion.games.decks import DECKS, Tag

RECORD = "game: 6nimmt\nplayers: {}, Ben\n\n10 30 50 70  # start\n2 31 row2\n"
NIMMT = DECKS["6nimmt"]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        (tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return read_lines(tmp_path / name)

    return save


def view(lines):
    return replay_record(lines).match.view()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(
            (encoding, "Zoë 太郎")
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
        ),
        *(
            ("cp1252", name)
            for name in (
                "José",
                "Renée",
                "Jürgen",
                "Ángel",
                "Émile",
                "Zoë",
                "D’Arcy",
                "Françoise",
            )
        ),
        *(
            ("cp932", name)
            for name in (
                "太郎",
                "さくら",
                "ケン",
                "健",
                "Aさん",
                "髙橋",
                "A子",
                "Ken君",
                "澪",
                "ﾀﾛｳ",
            )
        ),
        *((encoding, "山田さくら") for encoding in ("euc_jp", "iso2022_jp")),
    ],
)
def test_encodings_and_line_ends(saved, encoding, name, ending):
    assert view(
        saved(RECORD.format(name).replace("\n", ending).encode(encoding))
    ).scores == {
        name: 3,
        "Ben": 0,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Christmas 2026\n\nGAME: 6 Nimmt!\nPlayers: Ana; Ben\n10;30;50;70\n2\t31\tRow 2",
        "players：Ana、Ben\ngame：6nimmt\n１０　３０　５０　７０\n２，３１，ＲＯＷ２",
        'game: 6nimmt,,,\n"players: Ana, Ben",,,\n,,,\n10,30,50,70\n02,31,row2,',
        'game: 6nimmt\nplayers: Ana, Ben\n10;30;50;70;"@""Ana""";2;31;row2',
        "game: 6nimmt # ours\nplayers: Ana, Ben # seats\noptions: Limit = 66\n10 30 50 70 5 undo 2 31 row2",
    ],
)
def test_records_as_typed(saved, text):
    assert view(saved(text)) == view(saved(RECORD.format("Ana")))


@pytest.mark.parametrize(
    "name",
    ["Mary Ann", 'Say "hi"', "Smith, J", "C#", "=1+1", "[/]", "row 2", "@home", "“Q”"],
)
def test_any_name_survives_export(table, name):
    table.start("6nimmt", ["Ana", name], "10 30 50 70").press(f"@{name}")
    timeline = table.play("11").timeline
    assert view(write_record(timeline).splitlines()) == timeline.match.view()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no `game:` line"),
        ("game: chess\nplayers: A, B", "line 1: There is no game called 'chess'"),
        (
            "game: 6nimmt\nplayers: Ana, ANA",
            "line 2: Ana and ANA count as the same name",
        ),
        ("game: 6nimmt\nplayers: Ana, " + "x" * 41, "line 2: .* at most 40"),
        ("game: 6nimmt\nplayers: Ana, B\x1b[2J", "line 2: .*cannot be shown"),
        ("game: inchiki\nplayers: A, B", "line 2: .*3 to 8"),
        (
            "game: 6nimmt\nplayers: A, B\noptions: limit=lots",
            "line 3: The option limit",
        ),
        (
            "game: 6nimmt\nplayers: A, B\noptions: colour=red",
            "line 3: .*no option 'colour'",
        ),
        ("game: 6nimmt\nplayers: A, B\n1 2\n\n2", "line 5: The 2 has already"),
        ("1 2 3 4\ngame: 6nimmt\nplayers: A, B", "line 1: cards stand above"),
        (
            "game: 6nimmt\nplayers: A, B\n" + "1 undo\n" * 10_001,
            "more than 20,000 words",
        ),
        ("1 2 3 4 row1\ngame: 6nimmt\nplayers: A, B", "line 1: cards stand above"),
        (
            "Variant: tactics\ngame: 6nimmt\nplayers: A, B",
            "line 1: .*`options: KEY=VALUE`",
        ),
        ("game: 6nimmt\nplayers: A, Player #2, C", "line 2: # starts a comment"),
        (
            "game: 6nimmt\nplayers: A, B\noptions: a" + " " * 99_000 + "b",
            "line 3: longer than 1,000",
        ),
        (b"PK\x03\x04", "office program"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        (b"x" * 1_000_001, "limit of 1 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_records(saved, content, message):
    with pytest.raises(BadInput, match=message):
        view(saved(content))


@pytest.mark.parametrize(
    "text",
    [
        "card,uid\n1,04A1B2C3D4E580\nrow2,6E8AE2B0\n",
        "Our deck;;\n\nUID;Note;Card\n04:a1:b2:c3:d4:e5:80;x;1\n;;\n6e 8a e2 b0;;Row 2\n",
        'sep=\t\n"card"\t"uid"\n１\t0x04A1B2C3D4E580\nROW2\t0x6E 0x8A 0xE2 0xB0\n1\t04A1B2C3D4E580',
        "card, uid\n01, 4 A1 B2 C3 D4 E5 80\nrow2, '6E-8A-E2-B0\n",
    ],
)
def test_deck_files(saved, text):
    assert read_deck(NIMMT, saved(text)) == [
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
    assert read_deck(NIMMT, saved(out.getvalue())) == tags


@pytest.mark.parametrize(
    "content",
    [
        'readers = ["rc522"]\nvoice = true\n[buttons]\nrow2 = 6\n',
        "Readers and pins [1]\r\n\r\n"
        "Readers = “rc522”\r\nVOICE = True\r\n[Buttons]\r\n\tRow 2 = GPIO６;\r\n".encode(
            "utf-16"
        ),
    ],
)
def test_settings(saved, tmp_path, content):
    saved(content, "settings.toml")
    settings = read_settings(tmp_path)
    assert (settings.readers, settings.voice, settings.wiring.buttons) == (
        ("rc522",),
        True,
        {"row2": 6},
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("reader: rc522", "line 1"),
        ("reader = 1", "no setting called 'reader'"),
        ("voice = true\nreaders = [rc522]", "line 2"),
        ("[lights]\nbuzzer = 12", "Move it above"),
        ("[buttons]\nundo = 1.5", "GPIO number"),
        ('voice = "no"', "true or false"),
    ],
)
def test_bad_settings(saved, tmp_path, content, message):
    saved(content, "settings.toml")
    with pytest.raises(BadInput, match=message):
        read_settings(tmp_path)


def test_the_templates_pins_fit_together_and_saving_keeps_its_comments(saved, tmp_path):
    lines = [
        line.removeprefix("# ") if " = " in line else line
        for line in template().splitlines()
    ]
    saved("\n".join(lines), "settings.toml")
    save_setting(tmp_path, "readers", ["rc522"])
    settings = read_settings(tmp_path)
    settings.wiring.check(settings.readers)
    assert (len(settings.wiring.parts()), settings.readers) == (15, ("rc522",))
    assert "# Each button goes" in (tmp_path / "settings.toml").read_text()
