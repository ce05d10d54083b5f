"""The remote in a real browser, against a real table with no reader and no screen."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from companion.engine.levels import Level
from companion.games.setup import make_setup
from companion.state.commands import Start
from companion.storage.pairing import Pairing
from tests.support.browser import device, needs_browser, shows
from tests.support.driver import NAMES
from tests.support.phones import Phone, table_for_phones

pytestmark = needs_browser
NIMMT = Start(make_setup("6nimmt", NAMES[:3], {}))
INCHIKI = Start(make_setup("inchiki", NAMES[:3], {"careful": "yes"}))
#: Each input takes 200 ms to arrive, and its answer as long. The second answer is lost.
SLOW_CONNECTION = """() => {
    const send = fetch, wait = () => new Promise((done) => setTimeout(done, 200))
    let posts = 0
    window.fetch = async (url, request) => {
        if (request.method !== "POST") return send(url, request)
        await wait()
        const response = await send(url, request)
        await wait()
        if (++posts === 2) throw new TypeError("the Wi-Fi dropped")
        return response
    }
}"""
#: Presses the buttons with these labels, and sends what is in [brackets] as a line.
THUMB = """async ([labels, gap]) => {
    for (const label of labels) {
        if (Array.isArray(label)) {
            document.querySelector("#line").value = label[0]
            document.querySelector("#typing").requestSubmit()
        } else {
            const shown = [...document.querySelectorAll("button")]
                .filter((button) => button.checkVisibility())
            shown.find((button) => button.textContent === label).click()
        }
        if (gap) await new Promise((done) => setTimeout(done, gap))
    }
}"""
#: A person takes in a new view, and is no longer in a double press, after this long.
LOOKS_FOR = 300
#: In place of waiting that long between presses, the page's clock is put forward.
CLOCK = """const now = performance.now.bind(performance)
window.skipped = 0
performance.now = () => now() + skipped"""
STOP_THE_CLOCK = "() => { const at = performance.now(); performance.now = () => at }"


@pytest.fixture(scope="module")
def phone(browser):
    with device(browser, reduced_motion="reduce") as page:
        page.add_init_script(CLOCK)
        yield page


@pytest.fixture
def page(phone):
    """Each table has a port of its own, and so the browser keeps no secret for it."""
    yield phone
    phone.goto("about:blank")
    phone.context.clear_cookies()


def pair(page, runner):
    page.goto(runner.phones.pairing_link())
    page.locator("#controls").wait_for()


def look(page):
    page.evaluate(f"() => {{ skipped += {LOOKS_FOR} }}")


def button(page, label):
    return page.locator("button:visible", has_text=label).first


@contextmanager
def answered(page):
    """Waits until the page shows the table's answer."""
    look(page)
    with page.expect_response(lambda each: each.request.method == "POST") as response:
        yield
    page.locator(f"body[data-id='{response.value.json()['id']}']").wait_for()


def press(page, *labels):
    for label in labels:
        with answered(page):
            button(page, label).dispatch_event("click")


def write(page, line):
    with answered(page):
        thumb(page, [line])


def thumb(page, *labels, gap=0):
    page.evaluate(THUMB, [labels, gap])


def all_sent(page):
    page.locator("body:not(.sending)").wait_for()


def totals(page):
    return page.locator("#totals .total").all_text_contents()


def cards_in_rows(runner):
    return Phone(runner.web_url).ask("api/view").json["rows"]


def test_a_whole_evening_from_a_phone_alone(page, store):
    with table_for_phones(store) as runner:
        pair(page, runner)
        assert "#" not in page.url
        press(page, "New game", "6 nimmt!")
        write(page, "佐々木, Jürgen, Mary Ann")
        press(page, "Start the game")
        write(page, "10 30 50 70 2 31 51")
        shows(page, "#prompt", "佐々木, your 2 is too low.")
        press(page, "Row 1")
        assert totals(page) == ["3", "0", "0"]

        press(page, "Mend", "Choose the wrong tap", "Trick 1: the 2", "Change")
        write(page, "12")
        press(page, "Yes", "Back to the game")
        assert page.locator(".row .card b").all_text_contents()[:2] == ["10", "12"]
        assert totals(page) == ["0", "0", "0"]
        port = urlsplit(runner.web_url).port

    shows(page, "#link", "Out of date")
    with table_for_phones(store, port=port):
        page.reload()
        press(page, "Mend", "Close this round")
        write(page, "70 5 9")
        shows(page, "#prompt", "Jürgen wins!")
        press(page, "Rematch")
        assert totals(page) == ["0", "0", "0"]
    first, second = sorted(store.journal.summaries(), key=lambda game: game.id)
    assert first.scores == {"佐々木": 70, "Jürgen": 5, "Mary Ann": 9}
    assert set(second.scores) == set(first.scores)


def test_a_thumb_on_a_slow_connection_loses_nothing(page, store):
    with table_for_phones(store, NIMMT) as runner:
        pair(page, runner)
        page.evaluate(SLOW_CONNECTION)
        thumb(page, "20", "23", "24", "100", "104", ["7"], ["25 26"], ["27"], gap=120)
        all_sent(page)
        assert cards_in_rows(runner) == [[23], [24, 25, 26, 27], [104], [7]]
        shows(page, ".row", "27")
        thumb(page, "20")
        played = page.locator(".card-key.played").all_text_contents()
        assert played == ["23", "24", "25", "26", "27"]

        press(page, "Mend", "Close this round")
        look(page)
        thumb(page, *"23", "Done", *"112", "Delete", "Done", "4", "Done", gap=120)
        all_sent(page)
        for entered in ("Ana: 23", "Ben: 11", "Cho: 4"):
            shows(page, ".items button", entered)


def test_a_card_pressed_before_its_keys_have_come_is_no_instruction(page, store):
    with table_for_phones(store, INCHIKI) as runner:
        pair(page, runner)
        thumb(page, "3", "5", "7")
        all_sent(page)
        view = Phone(runner.web_url).ask("api/view").json
        assert (view["instruction"], view["face_down"]) == (3, 2)


def test_the_keys_do_not_give_a_verdict_away(fed, table):
    table.start("inchiki", words="i1 1 1 1 2", careful="yes")
    fed.use("upright").show(table.play("win").scene)
    assert fed.texts("#keys button") == [], "as after a win that holds"
    shows(fed.page, "#keys .instruction", "9")


def test_a_key_stays_under_the_thumb_while_the_page_is_redrawn(fed, table):
    fed.use("upright")

    def stays(key, words):
        fed.show(table.scene)
        held = fed.page.locator(key, has_text="7").element_handle()
        fed.show(table.play(words).scene)
        return held.evaluate("(key) => key.isConnected")

    table.start("6nimmt", words="10")
    assert stays("#keys .card-key", "2")
    table.play("mend").choose("Close this round")
    assert stays(".keypad button", "row1 row2")
    assert fed.texts(".keypad output") == ["2"]


def test_a_deal_to_a_computer_has_its_keys_and_leaves_no_trace(fed, table):
    def deal(game):
        setup = make_setup(game, NAMES[:3], {}, {"Ben": Level.EASY})
        table.session.carry_out(Start(setup))
        table.router.show()
        fed.use("upright").show(table.scene)

    deal("inchiki")
    assert fed.page.locator("#keys .ant").count() == 1
    deal("6nimmt")
    before = fed.page.inner_html("#keys")
    thumb(fed.page, "40", "44")
    assert fed.page.inner_html("#keys") == before


def test_nothing_counts_after_a_refusal_and_the_phone_says_so(page, store):
    with table_for_phones(store, NIMMT) as runner:
        pair(page, runner)
        thumb(page, ["10"], ["10"], ["20"], ["30"])
        shows(page, "#notice", "did not count")
        assert cards_in_rows(runner) == [[10], [], [], []]
        assert page.locator("#line").input_value() == "20 30"
        notice = page.evaluate(
            """() => { document.querySelector("#keys .card-key").click()
                return document.querySelector("#notice").textContent }"""
        )
        assert "did not count" in notice, "the next press leaves time to read it"
        all_sent(page)


def test_a_double_press_and_two_phones_at_once_each_count_once(page, store):
    with table_for_phones(store, NIMMT) as runner:
        pair(page, runner)
        write(page, "10 20 30 40")
        with answered(page):
            button(page, "Undo").dblclick()
        all_sent(page)
        shows(page, "#notice", "counted once")
        assert cards_in_rows(runner) == [[10], [20], [30], []]

        look(page)
        page.evaluate(
            """() => new MutationObserver((_, observer) => { observer.disconnect()
                document.querySelector("#buttons button").click()
            }).observe(document.querySelector("#board"), { childList: true })"""
        )
        Phone(runner.phones.pairing_link()).send("undo")
        shows(page, "#notice", "The table has moved on.")
        assert cards_in_rows(runner) == [[10], [20], [], []]


def test_a_double_press_does_not_reach_the_button_that_comes_next(page, store):
    with table_for_phones(store, NIMMT) as runner:
        pair(page, runner)
        press(page, "Menu")
        box = button(page, "Back to the game").bounding_box()
        place = (box["x"] + box["width"] / 4, box["y"] + box["height"] / 2)
        look(page)
        # However slow this machine is, the second half comes at once.
        page.evaluate(STOP_THE_CLOCK)
        page.mouse.click(*place)
        page.locator("#menu").wait_for(state="hidden")
        page.mouse.click(*place)
        shows(page, "#notice", "counted once")


def test_a_turn_of_inchiki_leaves_no_trace_of_its_card(page, store):
    with table_for_phones(store, INCHIKI) as runner:
        pair(page, runner)
        press(page, "1")
        pages = []
        for card in (":first-child", ":has(.ant)"):
            with answered(page):
                page.locator(f"#keys .card-key{card}").click()
            all_sent(page)
            assert page.evaluate("document.activeElement === document.body")
            pages.append(page.locator("body").evaluate("body => body.innerHTML"))
            calls = page.locator("#answers button").all_text_contents()
            assert calls == ["Cheating", "No cheating", "Win"]
            press(page, "Undo" if len(pages) == 1 else "Cheating")
        assert pages[0] == pages[1]
        shows(page, ".verdict", "Caught!")


def test_the_menus_work_for_the_phone_in_the_hand(page, store):
    with table_for_phones(store, NIMMT) as runner:
        pair(page, runner)
        write(page, "10")
        press(page, "Menu", "Home", "History", "Game 1")
        with page.expect_download() as download:
            press(page, "Save its record")
        assert download.value.suggested_filename == "game-1.txt"
        assert "Ana" in Path(download.value.path()).read_text()

        for title in ("History", "Card Table Companion"):
            page.wait_for_function("() => history.state?.menu")
            with answered(page):
                page.evaluate("history.back()")
            assert title in page.locator("#title, #prompt").all_text_contents()

        other = Phone(runner.phones.pairing_link())
        press(page, "Pair a phone", "Forget all phones", "Yes")
        assert other.ask("page/remote").status == 401

        press(page, "Back", "Language")
        look(page)
        button(page, "Deutsch").dispatch_event("click")
        page.locator("html[lang=de] #controls").wait_for()


@contextmanager
def another_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_another_site_can_neither_press_nor_unpair(page, store):
    with table_for_phones(store, NIMMT) as runner, another_site() as elsewhere:
        pair(page, runner)
        phone = Phone(runner.phones.pairing_link())
        after = phone.drawing()["id"]
        page.goto(elsewhere)
        page.evaluate(
            """([url, after, secret]) => {
                const request = { method: "POST", credentials: "include",
                    body: JSON.stringify({ word: "10", after }) }
                const headers = { Authorization: `Bearer ${secret}` }
                return Promise.allSettled([
                    fetch(url, { ...request, headers, mode: "no-cors" }),
                    fetch(url, { ...request, headers }),
                ]) }""",
            [runner.web_url + "api/input", after, phone.secret],
        )
        assert phone.drawing()["id"] == after
        page.goto(runner.web_url + "#MADEUP")
        page.locator("#controls").wait_for()
        write(page, "10")

        Pairing(store.home).forget_phones()
        look(page)
        button(page, "Undo").click()
        shows(page, "#notice", "not paired")
        page.locator("#controls").wait_for(state="hidden")
        assert page.locator(".row .card").count() == 1, "it still watches"
