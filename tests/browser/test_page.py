"""What the page shows and how it moves, in a real browser."""

from contextlib import closing
from dataclasses import replace
from urllib.request import urlopen

import pytest

from companion.formats.card_sheet import write_card_sheet
from companion.formats.recap_page import write_recap_page
from companion.language.language import ENGLISH
from companion.outputs.web import server
from companion.outputs.web.server import WebServer
from tests.support.browser import IN_FIREFOX, device, flaws, needs_browser, shows
from tests.support.driver import NAMES
from tests.support.pads import PadTable

pytestmark = needs_browser
MARKUP = "<img src=x onerror=alert(1)>"
DELAYS = """(selector) => document.getAnimations()
    .filter(({ effect }) => effect.target.matches(selector))
    .map(({ effect }) => [effect.getTiming().delay, effect.target.textContent])
    .sort(([one], [other]) => one - other)"""


@pytest.fixture
def watcher(fed):
    return fed.use("watching upright")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_a_page_follows_both_games_and_a_restart_without_one(browser, table):
    requests = []
    with device(browser) as page:
        page.on("request", lambda request: requests.append(request.url))
        with closing(WebServer("127.0.0.1:0")) as web:
            page.goto(web.url)
            table.start("6nimmt", [MARKUP, "constructor"], "10 30 50 70 11 55")
            web.show(table.scene)
            shows(page, "#prompt", f"{MARKUP}, tap your card.")
            assert texts(page, ".row .card b")[:2] == ["10", "11"]
            assert page.locator("img").count() == 0
            web.show(replace(table.start("inchiki").finish().scene, animated=False))
            shows(page, "#highlights", "smuggled")
            link = page.locator("#bgstats").get_attribute("href")
            assert link.startswith("https://app.bgstatsapp.com/")
            assert page.locator("#chart polyline").count() == 3
        shows(page, "#link", "Out of date")
        assert flaws(page, 12, "#link, #prompt, #totals") == []
        with closing(WebServer(f"127.0.0.1:{web.port}")):
            shows(page, "#prompt", "No game is being played.")
            assert (texts(page, "#link"), texts(page, ".card, .total")) == (
                ["Live"],
                [],
            )
    assert all(url.startswith(web.url) for url in requests)
    assert not any("chart" in url for url in requests), "it comes with the drawing"


def test_the_page_tells_the_truth_about_the_table(watcher, table):
    watcher.show(table.start("inchiki", words="i1 ant 1").scene)
    assert watcher.texts(".hand b") == ["2", "4", "4"]
    assert watcher.page.locator(".card.back").count() == 2

    watcher.show(table.play("menu").scene)
    assert watcher.texts("#link, #prompt") == ["Paused", "A menu is open at the table."]

    table.start("6nimmt", NAMES[:3], "totals=1/2/3 leave=Cho 10 20 30 40 5 50 row1")
    watcher.show(table.scene)
    assert watcher.texts("#news") == ["Ana takes row 1 with the 5: 3 bull heads."]
    assert watcher.texts("tr.left .who") == ["Choleft"]
    assert "* entered by hand" in watcher.texts(".notes span")

    watcher.show(table.play("60 undo").scene)
    assert watcher.texts("#news, .take") == ["Undone: the 60."]
    assert watcher.texts("#announcer") == ["Undone: the 60.\nAna, tap your card."]
    assert watcher.page.locator("#announcer").get_attribute("aria-live") == "polite"

    watcher.show(
        table.start("6nimmt", words="10 20 30 40 5 50 60 row1", order="any").scene,
    )
    assert watcher.texts("#prompt") == ["The 5 takes a row. Whose card is it?"]
    assert watcher.texts(".chip, .asked b") == ["Ana", "Ben", "Cho", "5"]
    assert watcher.texts(".chip.pointed") == ["Ana"]

    watcher.show(table.start("6nimmt", variant="tactics+professional").scene)
    assert "professional" in watcher.texts("#title")[0]


def test_the_last_trick_does_not_look_like_the_next(watcher, table):
    ground = "(card) => getComputedStyle(card).backgroundColor"
    card = watcher.page.locator(".seat .card").first
    watcher.show(table.start("6nimmt", words="10 20 30 40 11 12 13").scene)
    of_the_last = card.evaluate(ground)
    watcher.show(table.play("14").scene)
    assert card.evaluate(ground) != of_the_last


def test_the_large_number_can_be_the_points_left(watcher, table):
    scene = table.start("6nimmt", words="totals=6/16/26").scene
    watcher.show(replace(scene, points_left=True))
    assert watcher.texts("#totals .total") == ["60", "50", "40"]
    assert watcher.texts(".sum") == ["Points left", "60", "50", "40"]


def test_cards_are_placed_lowest_first_and_then_taken(watcher, table):
    watcher.use("small television")
    table.start("6nimmt", words="10 20 30 40 11 12 13 14 50 51 61 15")
    watcher.show(table.play("21").scene)
    placed = watcher.page.evaluate(DELAYS, ".slot .card")
    assert [card for _, card in placed] == ["15", "21", "61"]
    assert len({delay for delay, _ in placed}) == 3
    assert watcher.texts(".taken b") == ["10", "11", "12", "13", "14"]
    assert watcher.page.evaluate(DELAYS, ".taker") == [[0, "Ben11"]]
    assert "The 21 goes to row 2." in watcher.texts("#announcer")[0]


def test_a_reveal_turns_one_card_at_a_time_and_nothing_gives_it_away(watcher, table):
    beside_the_board = "#title, #prompt, #totals, #sheet"
    watcher.show(table.start("inchiki", words="i1 1 2").scene)
    before = watcher.texts(beside_the_board)
    watcher.show(table.play("cheat").scene)
    assert (watcher.texts(beside_the_board), watcher.texts("#news")) == (before, [""])
    first, second, *last = watcher.page.evaluate(DELAYS, ".card, .verdict, .seats")
    assert [first, second] == [[0, "1ok"], [450, "2wrong"]]
    assert [delay for delay, _ in last] == [900, 900], "the verdict and the hands"
    shows(watcher.page, "#news", "Caught!")
    assert watcher.texts("#prompt")[0].startswith("Ben, turn over")


@pytest.mark.skipif(IN_FIREFOX, reason="its driver cannot ask for reduced motion")
def test_nothing_moves_where_motion_is_unwelcome(watcher, table):
    watcher.page.emulate_media(reduced_motion="reduce")
    watcher.show(table.start("inchiki", words="i1 1 2 cheat").scene)
    watcher.page.emulate_media(reduced_motion="no-preference")
    assert (watcher.page.evaluate(DELAYS, "*"), watcher.texts(".verdict b")) == (
        [],
        ["Caught!"],
    )


def test_pads_show_who_has_laid_and_then_place_the_cards(watcher, store):
    table = PadTable(store).with_decks().start("6nimmt", words="10 20 30 40")
    watcher.show(table.trick(11, 12, 13).put("Ben", 44).scene)
    assert watcher.texts(".seat") == ["Ana", "Benlaid", "Cho"]
    assert watcher.page.locator(".seat .back").count() == 1
    watcher.show(table.put("Ana", 45).put("Cho", 21).wait().scene)
    placed = [card for _, card in watcher.page.evaluate(DELAYS, ".slot .card")]
    assert placed == ["21", "44", "45"]


def test_piles_show_where_they_differ_from_the_tricks(watcher, table):
    table.start("6nimmt", words="10 20 30 40 11 12 13")
    watcher.show(table.play("5 50 60 row2 piles @Ana 55").scene)
    assert watcher.texts(".held .extra, .held small") == [
        "55",
        "not tapped: 20",
    ]
    assert watcher.texts(".pile .cost") == ["7", "0", "0"]


def test_a_question_and_waiting_cards_stand_beside_the_prompt(watcher, table):
    table.start("inchiki", words="i1 1", careful="yes")
    watcher.show(table.press("win").scene)
    assert "is Ana cheating?" in watcher.texts("#prompt")[0]
    assert watcher.texts("#doubt") == [ENGLISH.say(table.scene.question.text)]
    assert watcher.texts("#question .chip") == ["Yes", "No"]

    table.start("inchiki", words="i1 1 1 1 1 win", careful="yes")
    watcher.show(table.press("i2").press("ant").scene)
    assert watcher.texts("#waiting .card") == ["instruction 2", ""]


def test_a_phone_speaks_its_browsers_language_until_switched(browser, table):
    with (
        closing(WebServer("127.0.0.1:0")) as web,
        device(browser, locale="de-AT") as page,
    ):
        web.show(table.start("6nimmt").scene)
        page.goto(web.url)
        shows(page, "#prompt", "Startkarte")
        assert page.locator("html").get_attribute("lang") == "de"
        page.locator("#language").select_option("en")
        shows(page, "#prompt", "Tap the start card of row 1.")


def test_one_viewer_too_many_is_told_why(browser, monkeypatch):
    monkeypatch.setattr(server, "MOST_VIEWERS", 1)
    with (
        closing(WebServer("127.0.0.1:0")) as web,
        urlopen(web.url + "api/events", timeout=10),
        device(browser) as page,
    ):
        page.goto(web.url)
        shows(page, "#link", "Too many are watching.")
        assert flaws(page, 12, "#link") == []


def test_the_printouts_keep_names_as_text_and_the_totals_in_view(browser, table):
    names = [MARKUP, "Wolfeschlegelsteinhausen", "佐々木小次郎" * 6]
    view = table.start("6nimmt", names, "totals=7/8/9 " * 8).scene.view
    with device(browser) as page:
        page.set_content(write_recap_page(view, view.recap, ENGLISH))
        assert (page.locator("img").count(), page.locator("polyline").count()) == (0, 3)
        assert texts(page, "th bdi") == names
        assert flaws(page, 11, "td.total") == []
        page.set_content(write_card_sheet([MARKUP]))
        box = page.locator("article").last.bounding_box()
        millimetres = [round(box[side] * 25.4 / 96) for side in ("width", "height")]
        assert millimetres == [63, 88]
        assert page.locator("h2").last.inner_text() == MARKUP
