"""The page and the printouts, measured in a real browser."""

from contextlib import closing
from dataclasses import replace
from unittest import mock
from urllib.request import urlopen

import pytest

from companion.formats.card_sheet import write_card_sheet
from companion.formats.recap_page import write_recap_page
from companion.language.catalogues import available_languages
from companion.language.language import ENGLISH
from companion.language.short_names import short_labels
from companion.outputs.web import server
from companion.outputs.web.server import WebServer
from companion.storage.store import open_store
from tests.support.browser import (
    IN_FIREFOX,
    PHONE,
    SMALL_TELEVISION,
    TELEVISION,
    chromium,
    device,
    measure,
    needs_browser,
    shows,
)
from tests.support.driver import NAMES, TableDriver
from tests.support.pads import PadTable
from tests.support.screens import HARD_NAMES, screens

pytestmark = needs_browser
MARKUP = "<img src=x onerror=alert(1)>"
LONG_NAMES = [
    *HARD_NAMES[:2],
    *(
        "Alexander",
        "Alexandra",
        "Hans-Jürgen Großkreutz",
        "Anna-Lena Müller-Lüdenscheidt",
    ),
    *(
        "佐々木小次郎",
        "佐々木小太郎",
        "勘解由小路さくらこ",
        "ヴィクトリア・アレクサンドラ",
    ),
]
DELAYS = """(selector) => document.getAnimations()
    .filter(({ effect }) => effect.target.matches(selector))
    .map(({ effect }) => [effect.getTiming().delay, effect.target.textContent])
    .sort(([one], [other]) => one - other)"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def web():
    with (
        mock.patch.object(server, "SCREEN_GOES_FIRST", 0),
        closing(WebServer("127.0.0.1:0")) as web,
    ):
        yield web


@pytest.fixture(scope="module")
def open_page(browser, web):
    with device(browser) as page:
        page.goto(web.url)
        shows(page, "#link", "Live")
        yield page


@pytest.fixture
def page(open_page):
    open_page.set_viewport_size(PHONE)
    return open_page


def draw(page, web, scene):
    """Waits until the page has drawn it, and stops the clock of what moves."""
    page.evaluate(
        """() => { window.drawn = new Promise((done) => new MutationObserver(
            () => done(document.getAnimations().forEach((each) => each.pause()))
        ).observe(document.querySelector("#sheet"), { childList: true })) }"""
    )
    web.show(scene)
    page.evaluate("window.drawn")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


@pytest.fixture(scope="module")
def moments(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("moments"), "play") as store:
        return dict(fullest_moments(TableDriver(store)))


def fullest_moments(table):
    for name, scene in screens("most").items():
        if scene.view and not scene.menu:
            yield name, scene
    table.start("6nimmt", LONG_NAMES, "10 20 30 40 9 8 7 6 5 4 3 2 1 104", limit="999")
    yield "too low", table.scene
    yield "two takes", table.play("row1").scene
    twelve_rounds = f"totals={'/'.join(['15'] * 10)} " * 12
    yield "round 13", table.play(twelve_rounds + "10 20 30 40").scene
    pile = " ".join(map(str, range(1, 61)))
    yield "piles", table.play(f"piles @Alexander {pile}").scene
    table.start("inchiki", LONG_NAMES[:8], "hands=20/1/1/1/1/1/1/1 i1" + " 1" * 19)
    yield "many backs", table.scene
    yield "long reveal", table.play("cheat").scene
    yield "long names at the end", table.finish().scene
    table.start("inchiki", LONG_NAMES[:8], "i1 1", careful="yes")
    yield "questioned", table.press("win").scene
    yield "hands to confirm", table.play("win").scene


@pytest.mark.parametrize(
    ("size", "code"),
    [(TELEVISION, "en"), *((SMALL_TELEVISION, code) for code in available_languages())],
    ids=lambda value: value if isinstance(value, str) else value["height"],
)
def test_every_moment_fits_a_television(browser, web, moments, size, code):
    with device(browser, size, locale=code) as page:
        page.goto(web.url)
        page.locator("[data-link=live]").wait_for()
        for name, scene in moments.items():
            draw(page, web, replace(scene, fresh=False))
            whole = measure(page, "html")
            assert (whole["cut"], whole["scrolls"]) == ([], []), name
            read_from_afar = measure(page, "#prompt, td.total, .seats .card b")
            assert read_from_afar["smallest"] >= size["height"] / 45, name


def test_a_phone_always_shows_the_prompt_the_news_and_the_totals(page, web, moments):
    for name, scene in moments.items():
        draw(page, web, replace(scene, fresh=False))
        assert measure(page, "#prompt, #link, #totals, #news")["cut"] == [], name
        assert "HTML" not in measure(page, "html")["scrolls"], name
        totals = [str(total) for total in scene.view.scores.values()]
        assert texts(page, "#totals .total") == totals, name


@pytest.mark.parametrize("code", available_languages()[1:])
def test_the_fullest_moments_fit_in_the_other_languages(browser, web, moments, code):
    on_a_phone = "#prompt, #link, #totals, #news"
    fullest = {name: moments[name] for name in moments if name not in screens("most")}
    for size, selector in ((SMALL_TELEVISION, "html"), (PHONE, on_a_phone)):
        with device(browser, size, locale=code) as page:
            web.show(moments["too low"])
            page.goto(web.url)
            page.locator(f"html[lang={code}] #prompt:not(:empty)").wait_for()
            for name, scene in fullest.items():
                draw(page, web, replace(scene, fresh=False))
                assert measure(page, selector)["cut"] == [], name
                assert "HTML" not in measure(page, "html")["scrolls"], name


def test_the_measure_notices_what_is_cut_off_or_scrolls(page, web, table):
    draw(page, web, table.start("6nimmt", NAMES, "10 20 30 40").scene)
    page.evaluate("document.querySelector('#totals').style.width = '200vw'")
    whole = measure(page, "html")
    page.evaluate("document.querySelector('#totals').style.width = ''")
    assert ("Jo" in whole["cut"], "HTML" in whole["scrolls"]) == (True, True)


def test_a_phone_keeps_the_totals_and_the_notice_in_view(browser, table):
    table.start("6nimmt", LONG_NAMES, f"totals={'/'.join('9' * 10)} " * 7)
    with device(browser) as page:
        with closing(WebServer("127.0.0.1:0")) as web:
            web.show(table.play(f"totals={'/'.join('8' * 10)}").scene)
            page.goto(web.url)
            page.locator(".notes").scroll_into_view_if_needed()
        shows(page, "#link", "Out of date")
        assert texts(page, "td.total") == ["71"] * 10
        assert (
            measure(page, "#prompt, #link, #totals, tbody tr:last-child .sum")["cut"]
            == []
        )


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
            web.show(table.start("inchiki").finish().scene)
            shows(page, "#highlights", "smuggled")
            link = page.locator("#bgstats").get_attribute("href")
            assert link.startswith("https://app.bgstatsapp.com/")
            assert page.locator("#chart polyline").count() == 3
        with closing(WebServer(f"127.0.0.1:{web.port}")):
            shows(page, "#prompt", "No game is being played.")
            assert (texts(page, "#link"), texts(page, ".card, .total")) == (
                ["Live"],
                [],
            )
    assert all(url.startswith(web.url) for url in requests)
    assert not any("chart" in url for url in requests), "it comes with the drawing"


def test_the_page_tells_the_truth_about_the_table(page, web, table):
    draw(page, web, table.start("inchiki", words="i1 ant 1").scene)
    assert texts(page, ".hand b") == ["2", "4", "4"]
    assert page.locator(".card.back").count() == 2

    draw(page, web, table.play("menu").scene)
    assert texts(page, "#link, #prompt") == ["Paused", "A menu is open at the table."]

    table.start("6nimmt", NAMES[:3], "totals=1/2/3 leave=Cho 10 20 30 40 5 50 row1")
    draw(page, web, table.scene)
    assert texts(page, "#news") == ["Ana takes row 1 with the 5: 3 bull heads."]
    assert texts(page, "tr.left .who") == ["Choleft"]
    assert "* entered by hand" in texts(page, ".notes span")

    draw(page, web, table.play("60 undo").scene)
    assert texts(page, "#news, .take") == ["Undone: the 60."]
    assert texts(page, "#announcer") == ["Undone: the 60.\nAna, tap your card."]
    assert page.locator("#announcer").get_attribute("aria-live") == "polite"

    draw(
        page,
        web,
        table.start("6nimmt", words="10 20 30 40 5 50 60 row1", order="any").scene,
    )
    assert texts(page, "#prompt") == ["The 5 takes a row. Whose card is it?"]
    assert texts(page, ".choice, .asked b") == ["Ana", "Ben", "Cho", "5"]
    assert texts(page, ".choice.pointed") == ["Ana"]

    draw(page, web, table.start("6nimmt", variant="tactics+professional").scene)
    assert "professional" in texts(page, "#title")[0]


def test_names_stay_apart_and_bull_heads_can_be_counted(page, web, table):
    draw(page, web, table.start("6nimmt", LONG_NAMES, "55 20 30 40").scene)
    for place in (".seats", "#totals", "#sheet"):
        assert len(set(texts(page, f"{place} .name"))) == len(LONG_NAMES), place
    allowed = {*LONG_NAMES, *short_labels(LONG_NAMES).values()}
    assert set(LONG_NAMES) != set(texts(page, ".name")) <= allowed
    assert texts(page, ".seats .name")[2:4] == ["Alexander", "Alexandra"]
    assert page.locator(".row .card .head").first.bounding_box()["height"] >= 12


def test_cards_are_placed_lowest_first_and_then_taken(page, web, table):
    page.set_viewport_size(SMALL_TELEVISION)
    table.start("6nimmt", words="10 20 30 40 11 12 13 14 50 51 61 15")
    draw(page, web, table.play("21").scene)
    placed = page.evaluate(DELAYS, ".row .card")
    assert [card for _, card in placed] == ["15", "21", "61"]
    assert len({delay for delay, _ in placed}) == 3
    assert texts(page, ".taken b") == ["10", "11", "12", "13", "14"]
    assert page.evaluate(DELAYS, ".taker") == [[0, "Bentakes row 1 with the 15+11"]]
    assert measure(page, ".taken")["cut"] == [], "they wait in their row, in sight"
    assert "The 21 goes to row 2." in texts(page, "#announcer")[0]


def test_a_reveal_turns_one_card_at_a_time(page, web, table):
    draw(page, web, table.start("inchiki", words="i1 1 2 cheat").scene)
    *order, news = [text for _, text in page.evaluate(DELAYS, "*")]
    assert news.startswith("Caught!")
    assert order == ["1ok", "2wrong", "Caught!The cards go back. Ana draws 2."]


@pytest.mark.skipif(IN_FIREFOX, reason="its driver cannot ask for reduced motion")
def test_nothing_moves_where_motion_is_unwelcome(page, web, table):
    page.emulate_media(reduced_motion="reduce")
    draw(page, web, table.start("inchiki", words="i1 1 2 cheat").scene)
    page.emulate_media(reduced_motion="no-preference")
    assert (page.evaluate(DELAYS, "*"), texts(page, ".verdict b")) == ([], ["Caught!"])


def test_pads_show_who_has_laid_and_then_place_the_cards(page, web, store):
    table = PadTable(store).with_decks().start("6nimmt", words="10 20 30 40")
    draw(page, web, table.trick(11, 12, 13).put("Ben", 44).scene)
    assert texts(page, ".seat") == ["Ana", "Benlaid", "Cho"]
    assert page.locator(".seat .back").count() == 1
    draw(page, web, table.put("Ana", 45).put("Cho", 21).wait().scene)
    placed = [card for _, card in page.evaluate(DELAYS, ".row .card")]
    assert placed == ["21", "44", "45"]


def test_piles_show_where_they_differ_from_the_tricks(page, web, table):
    table.start("6nimmt", words="10 20 30 40 11 12 13")
    draw(page, web, table.play("5 50 60 row2 piles @Ana 55").scene)
    assert texts(page, ".pile.open .extra, .pile.open small") == [
        "55",
        "not tapped: 20",
    ]
    assert texts(page, ".sum-of-pile") == ["7", "0", "0"]


def test_a_question_takes_the_place_of_the_prompt(page, web, table):
    table.start("inchiki", words="i1 1", careful="yes")
    draw(page, web, table.press("win").scene)
    assert texts(page, "#prompt, .refused") == [table.refusal]
    assert texts(page, ".choice") != []


def test_a_phone_speaks_its_browsers_language_until_switched(browser, web, table):
    web.show(table.start("6nimmt").scene)
    with device(browser, locale="de-AT") as page:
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
        assert measure(page, "#link")["cut"] == []


def test_the_printouts_keep_names_whole_and_as_text(browser, table):
    names = [MARKUP, "Wolfeschlegelsteinhausen", "佐々木小次郎"]
    view = table.start("6nimmt", names, "totals=7/8/9 " * 8).scene.view
    with device(browser) as page:
        page.set_content(write_recap_page(view, view.recap, ENGLISH))
        assert (page.locator("img").count(), page.locator("polyline").count()) == (0, 3)
        assert texts(page, "th bdi") == names
        lines = "(names) => names.map((name) => name.getClientRects().length)"
        assert page.locator("th bdi").evaluate_all(lines)[1:] == [1, 1]
        page.set_content(write_card_sheet([MARKUP]))
        box = page.locator("article").last.bounding_box()
        millimetres = [round(box[side] * 25.4 / 96) for side in ("width", "height")]
        assert millimetres == [63, 88]
        assert page.locator("h2").last.inner_text() == MARKUP
