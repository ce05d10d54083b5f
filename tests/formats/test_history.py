from companion.formats.history import records_grid
from companion.language.language import ENGLISH
from tests.support.in_process import run


def test_spellings_of_one_name_share_a_record(table, store):
    for spelling in ("Ｋｅｎ", "KEN", "Ken"):
        table.start("6nimmt", [spelling, "ｹﾝ"], "totals=0/70")
    _header, *rows = records_grid(store.journal.summaries())
    records = [[ENGLISH.say(cell) for cell in row[:4]] for row in rows]
    assert records == [["Ken", "6 nimmt!", "3", "3"], ["ｹﾝ", "6 nimmt!", "3", "0"]]


def test_a_saved_recap_names_its_rounds_in_full(table, tmp_path):
    table.start("6nimmt", ["Ana", "Ben"], "totals=0/70")
    run("recap", "--html", tmp_path / "recap.html")
    page = (tmp_path / "recap.html").read_text()
    assert "<th>Round 1</th>" in page
    assert "Entered by hand: Round 1" in page
