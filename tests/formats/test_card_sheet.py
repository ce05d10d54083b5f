import re

import pytest

from companion.formats.card_sheet import write_card_sheet
from companion.games.decks import CONTROLS
from companion.language.catalogues import available_languages, load_language
from tests.support.browser import CHROMIUM, chromium

NAMES = ["Wolfeschlegelsteinhausenbergerdorff III", "Anna-Katharina", "WWWWWWWWWWWW"]
NAMES += ["さくらのみやひめこさま", "A B C D E F G H I J K L M N O P Q R S T"]
SPOILT = """cards => cards.filter(card => {
  const box = card.getBoundingClientRect();
  const isOutside = each => each.left < box.left || each.right > box.right;
  const words = [...card.querySelectorAll("span")].map(word => word.getClientRects());
  return card.scrollHeight > card.clientHeight
    || words.some(parts => parts.length > 1 || isOutside(parts[0]));
}).map(card => card.innerText)"""


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_no_word_breaks_or_leaves_its_card():
    with chromium() as browser:
        page = browser.new_page()
        for code in available_languages():
            page.set_content(write_card_sheet(NAMES, language=load_language(code)))
            assert page.locator(".face").count() == len(CONTROLS) + len(NAMES)
            assert page.eval_on_selector_all(".face", SPOILT) == []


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
