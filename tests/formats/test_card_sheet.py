import re

from companion.formats.card_sheet import write_card_sheet
from companion.games.decks import CONTROLS
from companion.language.catalogues import available_languages, load_language
from tests.support.browser import chromium, needs_browser

NAMES = ["Wolfeschlegelsteinhausenbergerdorff III", "Anna-Katharina", "W" * 40]
NAMES += ["さくらのみやひめこさま" * 3, "A B C D E F G H I J K L M N O P Q R S T"]
DOTS_A_MILLIMETRE = 96 / 25.4
SPILLING = """boxes => boxes.filter(
  box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth
).map(box => box.innerText)"""
LETTERS = "titles => titles.map(title => parseFloat(getComputedStyle(title).fontSize))"
SIZES = "boxes => boxes.map(box => [box.offsetWidth, box.offsetHeight])"


@needs_browser
def test_every_title_can_be_read_and_a_real_card_fits_each_place():
    with chromium() as browser:
        page = browser.new_page()
        for code in available_languages():
            language = load_language(code)
            page.set_content(write_card_sheet(NAMES, None, language, CONTROLS))
            every = page.eval_on_selector_all
            assert page.locator(".face").count() == len(CONTROLS) + len(NAMES)
            assert every(".face, .place div", SPILLING) == []
            assert min(every("h2", LETTERS)) > 4 * DOTS_A_MILLIMETRE
            for size in every(".place div", SIZES):
                assert [round(side / DOTS_A_MILLIMETRE) for side in size] == [63, 88]


def test_the_sheet_has_a_dozen_control_cards_and_the_rest_on_request(companion):
    def printed(*options):
        sheet = companion("cards", "-", *options).stdout
        places = re.findall(r"<div><b>(\d+)</b>", sheet)
        return re.findall(r"<h2.*?>(.+?)</h2>", sheet), list(map(int, places))

    dozen, places = printed()
    assert sorted(dozen) == [
        *("Cheating", "Confirm", "Mend", "Menu", "No cheating", "Pass"),
        *("Row 1", "Row 2", "Row 3", "Row 4", "Undo", "Win"),
    ]
    assert places == list(range(1, 17))
    titles, places = printed("--all", "--places", "0")
    assert (len(titles), places) == (len(CONTROLS), [])


def test_the_table_shows_the_printed_badges_even_while_it_runs(companion, table):
    names = ["Ana", "Ben", "Cho", "Dev", "Eli", "Fay"]
    sheet = companion("cards", "-", "--players", ",".join(names)).stdout
    printed = re.findall(r'color: (#\w+)">.*?<path[^>]* d="(.*?)"', sheet, re.DOTALL)
    roster = table.start("6nimmt", names[::-1]).scene.roster
    shown = [(each.colour.ink, each.picture.path) for each in map(roster.badge, names)]
    assert printed[-len(names) :] == shown
    assert len(set(shown)) == len(names)


def test_a_file_is_not_replaced_in_silence_nor_misnamed(companion, tmp_path):
    assert "browser" in companion("cards", tmp_path / "x.PDF", status=1).stderr
    assert not (tmp_path / "x.PDF").exists()
    (tmp_path / "x.html").write_text("mine")
    assert "in place of" in companion("cards", tmp_path / "x.html").stdout
