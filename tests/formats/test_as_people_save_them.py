import pytest

from companion.engine.errors import BadInput
from companion.engine.inputs import Leave
from companion.engine.names import LONGEST_NAME
from companion.engine.notation import spell_in_line
from companion.engine.setup import MOST_INPUTS
from companion.formats.record import (
    MOST_MEGABYTES,
    MOST_WORDS,
    read_record,
    replay_record,
    write_record,
)
from companion.formats.settings import read_settings, save_setting, template
from companion.formats.text import read_lines

RECORD = "game: 6nimmt\nplayers: {}, Ben\n\n10 30 50 70  # start\n2 31 row2\n"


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
                "澪",
                "ﾀﾛｳ",
            )
        ),
        *((encoding, "山田さくら") for encoding in ("euc_jp", "iso2022_jp")),
    ],
)
def test_encodings_and_line_ends(saved, capsys, encoding, name, ending):
    assert view(
        saved(RECORD.format(name).replace("\n", ending).encode(encoding))
    ).scores == {
        name: 3,
        "Ben": 0,
    }
    is_told = "was read as" in capsys.readouterr().err
    assert is_told != encoding.startswith("utf-8")


def test_a_wrong_guess_is_told_and_can_be_put_right(companion, tmp_path):
    record, deck = tmp_path / "record", tmp_path / "deck"
    record.write_text(RECORD.format("Ken君"), "cp932")
    deck.write_text("card,uid\n@Ken君,6E8AE2B0\n", "cp932")
    guessed = companion("replay", record)
    assert "Ken君" in guessed.stdout or "read as cp1252" in guessed.stderr
    assert "--encoding" in guessed.stderr

    named = companion("replay", record, "--encoding", "Shift_JIS")
    assert ("Ken君" in named.stdout, named.stderr) == (True, "")
    assert not companion("import", record, "--encoding", "cp932").stderr
    assert "Ken君" in companion("export").stdout
    assert not companion("deck", "import", "controls", deck, "--encoding=cp932").stderr
    assert "Ken君" in companion("deck", "export", "controls").stdout

    wrong = companion("replay", record, "--encoding", "utf-8", status=1)
    assert "is not in utf-8" in wrong.stderr
    for name in ("klingon", "hex", ""):
        unknown = companion("replay", record, "--encoding", name, status=2)
        assert "no encoding" in unknown.stderr


@pytest.mark.parametrize(
    "text",
    [
        "Christmas 2026\n\nGAME: 6 Nimmt!\nPlayers: Ana; Ben\n"
        "10;30;50;70\n2\t31\tRow 2",
        "players：Ana、Ben\ngame：6nimmt\n１０　３０　５０　７０\n２，３１，ＲＯＷ２",
        'game: 6nimmt,,,\n"players: Ana, Ben",,,\n,,,\n10,30,50,70\n02,31,row2,',
        'game: 6nimmt\nplayers: Ana, Ben\n10;30;50;70;"@""Ana""";2;31;row2',
        "game: 6nimmt # ours\nplayers: Ana, Ben # seats\n"
        "options: Limit = 66\n10 30 50 70 5 undo 2 31 row2",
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


def test_the_export_of_a_long_game_replays(tmp_path):
    one_round = " ".join(map(str, range(1, 105)))
    headings = ["game: 6nimmt", "players: A,B,C,D,E,F,G,H,I,J", "options: rounds=20"]
    played = replay_record([*headings, *[one_round] * 20])
    (tmp_path / "long").write_text(write_record(played))
    assert played.match.finished
    assert read_record(tmp_path / "long").match.view() == played.match.view()


def test_a_game_ends_before_its_record_is_too_long(table, monkeypatch):
    assert MOST_INPUTS < MOST_WORDS
    longest_word = spell_in_line(Leave("🂡" * LONGEST_NAME)) + " "
    assert MOST_INPUTS * len(longest_word.encode()) < MOST_MEGABYTES * 1_000_000

    monkeypatch.setattr("companion.table.session.MOST_INPUTS", 3)
    table.start("6nimmt", words="10 20 30")
    assert "as long as a game can be" in table.press("40").refusal
    assert not table.press("undo").refusal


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
        ("1 2 3 4 row1\ngame: 6nimmt\nplayers: A, B", "line 1: cards stand above"),
        (
            "Variant: tactics\ngame: 6nimmt\nplayers: A, B",
            "line 1: .*`options: KEY=VALUE`",
        ),
        *(
            (f"game: 6nimmt\nplayers: {names}", "line 2: # starts a comment")
            for names in (
                "A, Player #2, C",
                "A, C#, D",
                "A, B, C#",
                "A, B, #C",
                "A, B＃",
            )
        ),
        ("game: 6nimmt\nplayers: A, B\njoin=C#", "line 3: # starts a comment"),
        ("game: 6nimmt\nplayers: A, C\n@C# 10", "line 3: # starts a comment"),
        ("game: 6nimmt\nplayers: A, B\njoin" + "9" * 5000 + "=X", "line 3: "),
        (
            "game: 6nimmt\nplayers: A, B\noptions: a" + " " * 99_000 + "b",
            "line 3: longer than 1,000",
        ),
        (b"PK\x03\x04", "office program"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_records(saved, content, message):
    with pytest.raises(BadInput, match=message):
        view(saved(content))


@pytest.mark.parametrize(
    "content",
    [
        'readers = ["rc522"]\nvoice = true\n[buttons]\nrow2 = 6\n',
        "Readers and pins [1]\r\n\r\n"
        "Readers = “rc522”\r\nVOICE = True\r\n"
        "[Buttons]\r\n\tRow 2 = GPIO６;\r\n".encode("utf-16"),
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


def test_utf_8_is_read_as_that_however_odd_its_letters(tmp_path):
    lines = [
        "language = 'de'",
        "[mqtt]",
        "username = 'tisch'",
        "password = '€#9²€+~*äµä/²µ'",
        "",
    ]
    (tmp_path / "odd.toml").write_text("\n".join(lines), "utf-8")
    assert read_lines(tmp_path / "odd.toml") == lines
