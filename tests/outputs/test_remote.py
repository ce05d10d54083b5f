"""The remote's routes, its secret and its commands, on a real table."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from companion.engine.inputs import Origin, Source
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.outputs.web import hotspot, remote, server
from companion.outputs.web.remote_drawing import for_remotes
from companion.outputs.web.site import LARGEST_BODY
from companion.outputs.web.wording import worded
from companion.state.commands import Start
from companion.storage.pairing import Pairing
from tests.support.driver import NAMES
from tests.support.phones import DEADLINE, Phone, next_event, table_for_phones
from tests.support.screens import screens
from tests.support.waiting import wait_for

NIMMT = Start(make_setup("6nimmt", NAMES[:3], {}))


@pytest.fixture
def runner(store):
    with table_for_phones(store, NIMMT) as runner:
        yield runner


@pytest.fixture
def phone(runner):
    return Phone(runner.phones.pairing_link())


def pick(phone, *labels):
    for label in labels:
        drawing = phone.drawing()
        items = {item["label"]: item["item"] for item in drawing["menu"]["items"]}
        assert (
            phone.post("page/pick", item=items[label], after=drawing["id"]).status
            == 200
        )


def test_an_input_is_stored_or_refused(phone, store):
    stored = phone.send("10")
    assert (stored.status, stored.json["rows"][0]) == (200, [10])
    assert store.journal.latest().timeline.view().board.rows[0] == (10,)
    refused = phone.send("10", after=stored.json["id"])
    assert (refused.status, refused.json["id"]) == (200, stored.json["id"])
    assert "already been played" in refused.json["refused"]


def test_the_same_request_from_many_phones_at_once_counts_once(phone):
    after = phone.send("10 20 30").json["id"]
    with ThreadPoolExecutor(6) as phones:
        answers = list(phones.map(lambda _: phone.send("undo", after), range(6)))
    assert sorted(answer.status for answer in answers) == [200, *[409] * 5]
    for answer in answers:
        assert answer.json["rows"] == [[10], [20], [], []], "each catches up"


def test_a_question_sent_twice_does_not_answer_itself(store):
    careful = Start(make_setup("inchiki", NAMES[:3], {"careful": "yes"}))
    with table_for_phones(store, careful) as runner:
        phone = Phone(runner.phones.pairing_link())
        after = phone.send("i1 1").json["id"]
        assert "refused" in phone.send("win", after).json
        assert phone.send("win", after).status == 409
        assert phone.send("win").json["verdicts"] == ["win"]


@pytest.mark.parametrize("route", ["api/input", "page/press"])
def test_a_remote_learns_nothing_of_the_card_that_it_enters(store, route):
    def heard(card):
        inchiki = Start(make_setup("inchiki", NAMES[:3], {}))
        with table_for_phones(store, inchiki) as runner:
            phone, answers = Phone(runner.phones.pairing_link()), []
            for word in (card, "i1", card, "undo", "redo", "mend", "mend", card):
                answer = phone.post(route, word=word, after=phone.drawing()["id"])
                drawing = phone.drawing() | {"id": ""}
                answers.append((answer.status, answer.json | {"id": ""}, drawing))
            assert answer.json["face_down"] == 1
            return answers

    assert heard("1") == heard("ant")


def test_in_a_menu_a_pressed_number_is_the_card_and_a_typed_one_an_item(phone):
    after = phone.send("menu").json["id"]
    assert phone.post("page/press", word="2", after=after).json["rows"][0] == [2]
    phone.send("menu")
    assert phone.send("2").json["rows"] == [[2], [], [], []]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"undo", 400),
        (b"\xff\xfe\xfd", 400),
        (b"[" * 4000, 400),
        (b'["10", "ID"]', 400),
        (b'{"word": "10"}', 400),
        (b'{"word": 10, "after": "ID"}', 400),
        (b'{"word": " ", "after": "ID"}', 400),
        (b'{"word": "join=\\ud800", "after": "ID"}', 400),
        (b'{"word": "10", "after": "ID"}' + b" " * LARGEST_BODY, 413),
        (b'{"word": "10", "after": "old"}', 409),
    ],
    ids=lambda value: repr(value)[:32],
)
def test_a_bad_body_changes_nothing(phone, body, status):
    before = phone.drawing()["id"]
    assert phone.ask("api/input", body.replace(b"ID", before.encode())).status == status
    assert phone.drawing()["id"] == before


def test_without_the_secret_nothing_changes_and_no_menu_shows(runner, phone):
    after = phone.drawing()["id"]
    body = json.dumps({"word": "10", "item": 0, "after": after}).encode()
    watcher = Phone(runner.web_url)
    for headers in (
        {},
        {"Authorization": "Bearer "},
        {"Authorization": f"Bearer {phone.secret[:-1]}"},
        {"Authorization": "Bearer \xe4"},
        {"Authorization": f"Basic {phone.secret}"},
        {"Cookie": f"secret={phone.secret}"},
    ):
        for path in ("api/input", "page/press", "page/pick"):
            assert watcher.ask(path, body, **headers).status == 401, headers
        assert watcher.ask("page/remote", **headers).status == 401
    assert phone.drawing()["id"] == after


def test_it_is_off_by_default(store, home):
    with table_for_phones(store, NIMMT, remote=False) as runner:
        assert not (home / "pairing.json").exists()
        phone = Phone(Pairing(home).keys().link(runner.web_url))
        after = phone.ask("api/view").json["id"]
        assert phone.send("10", after).status == 404


def test_only_the_phones_themselves_can_use_up_their_rate(store, monkeypatch):
    monkeypatch.setattr(remote, "BURST", 3)
    monkeypatch.setattr(remote, "PER_SECOND", 0.001)
    with table_for_phones(store, NIMMT) as runner:
        phone, stranger = Phone(runner.phones.pairing_link()), Phone(runner.web_url)
        assert {stranger.send("10", "any").status for _ in range(5)} == {401}
        statuses = [phone.send(card).status for card in ("10", "20", "30", "40")]
        assert statuses == [200, 200, 200, 429]
        assert phone.drawing()["board"]["rows"][3]["cards"] == []


def test_watchers_cannot_crowd_a_remote_out(store, monkeypatch):
    monkeypatch.setattr(server, "MOST_VIEWERS", 1)
    with table_for_phones(store, NIMMT) as runner:
        phone = Phone(runner.phones.pairing_link())
        with phone.open("page/events"):
            assert phone.ask("page/events").status == 503
            assert phone.send("10").status == 200


def test_no_route_or_view_gives_a_secret_away(runner, phone, home, monkeypatch, capfd):
    monkeypatch.setattr(hotspot, "own_addresses", lambda: [hotspot.ADDRESS])
    keys, seen = Pairing(home).keys(), []
    for step in ("phones", "confirm"):
        seen += [phone.send(step).text, json.dumps(phone.drawing())]
        for path in ("", "api/view", "api/bgstats", "chart.svg", "pairing.json"):
            response = phone.ask(path)
            seen += [response.text, str(response.headers)]
        for path in ("api/events", "page/events"):
            with phone.open(path) as stream:
                seen.append(json.dumps(next_event(stream)))
    everything = "".join(seen) + capfd.readouterr().out
    assert "Join the table's Wi-Fi" in everything
    assert "scan the code on the table's screen" in everything
    assert keys.secret not in everything
    assert keys.wifi_password not in everything


def test_the_screen_shows_the_codes_in_the_order_they_are_needed(
    runner, table, home, monkeypatch
):
    table.process.phones, table.process.web_url = runner.phones, runner.web_url
    keys = Pairing(home).keys()
    assert table.start("6nimmt", words="phones").menu.qr == keys.link(runner.web_url)
    assert table.choose("Show the code for watching").menu.qr == runner.web_url
    monkeypatch.setattr(hotspot, "own_addresses", lambda: [hotspot.ADDRESS])
    joining = f"WIFI:T:WPA;S:{keys.wifi_name};P:{keys.wifi_password};;"
    assert table.play("undo phones").menu.qr == joining
    assert table.play("confirm").menu.qr == keys.link(runner.web_url)


def test_a_phone_stays_paired_until_all_are_forgotten(store, home):
    with table_for_phones(store, NIMMT) as runner:
        secret = Phone(runner.phones.pairing_link()).secret
    assert len(secret) * 5 >= 128
    assert (home / "pairing.json").stat().st_mode & 0o777 == 0o600
    with table_for_phones(store) as runner:
        phone = Phone(f"{runner.web_url}#{secret}")
        phone.send("phones")
        pick(phone, "Forget all phones", "No, go back", "Forget all phones")
        with phone.open("page/remote") as stream:
            next_event(stream)
            pick(phone, "Yes, forget them")
            assert next_event(stream) is None
        assert phone.send("10", "any").status == 401
        assert Phone(runner.phones.pairing_link()).send("menu").status == 200


def test_a_table_with_no_screen_keeps_its_phones_unless_one_asks(runner, phone):
    phone.send("phones")
    pick(phone, "Forget all phones")
    runner.inbox.type("row2", Origin(Source.KEYBOARD))
    wait_for(lambda: "has no screen" in phone.drawing()["news"]["text"])
    assert phone.send("menu").status == 200


@pytest.mark.parametrize("damage", ["", "{}", "[]", '{"secret": ""}', '{"secret": 1}'])
def test_a_damaged_file_admits_nobody_and_is_made_anew(home, damage):
    pairing = Pairing(home)
    old = pairing.keys().secret
    (home / "pairing.json").write_text(damage)
    assert not any(map(pairing.admits, (old, "", "1")))
    assert pairing.admits(pairing.keys().secret)


def test_the_command_prints_the_link_and_forgets_beside_a_running_table(
    phone, companion
):
    new = Phone(companion("pair", "--forget").stdout.strip())
    assert (new.url, new.send("10").status) == (phone.url, 200)
    assert phone.send("20", "any").status == 401


def test_the_remote_needs_the_page(companion):
    playing = ("play", "6nimmt", "--players", "A,B", "--headless", "--remote")
    assert "Add --web" in companion(*playing, status=1).stderr
    assert "not been switched on" in companion("pair", status=1).stderr


@pytest.mark.parametrize("is_a_log", [False, True])
def test_a_headless_table_writes_the_link_unless_to_the_journal(home, is_a_log):
    ours, theirs = os.pipe()
    pipe = os.fstat(theirs)
    journal = f"{pipe.st_dev}:{pipe.st_ino}" if is_a_log else "1:1"
    playing = "play 6nimmt --players A,B --headless --web 127.0.0.1:0 --remote"
    with ExitStack() as stack:
        process = subprocess.Popen(
            [sys.executable, "-m", "companion", *playing.split()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=theirs,
            env=os.environ | {"JOURNAL_STREAM": journal},
        )
        stack.callback(process.wait, DEADLINE)
        stack.callback(process.terminate)
        os.close(theirs)
        written = stack.enter_context(os.fdopen(ours)).readline()
        keys = Pairing(home).keys()
        link = keys.link(f"http://{keys.address}/")
        assert written.endswith("companion pair\n" if is_a_log else f" {link}\n")
        assert Phone(link).send("10").status == 200, "it outlives its standard input"


def test_the_hotspot_command_holds_what_the_joining_code_says(companion, home):
    words = shlex.split(companion("hotspot").stdout)
    properties = dict(zip(words[3::2], words[4::2], strict=True))
    keys = Pairing(home).keys()
    assert words[:3] == ["nmcli", "connection", "add"]
    assert properties["wifi.ssid"] == keys.wifi_name
    assert properties["wifi-sec.psk"] == keys.wifi_password


def test_a_phone_has_every_item_of_every_menu_and_each_way_back_once():
    ways_back = ["Back", "Back to the game"]
    for name, scene in screens("most").items():
        if menu := scene.menu:
            drawing = worded(for_remotes(scene), ENGLISH)
            buttons = [*drawing["menu"]["items"], *drawing["controls"]["buttons"]]
            touched = menu.items[menu.keypad.choices if menu.keypad else 0 :]
            wanted = [
                each for each in map(ENGLISH.say, touched) if each not in ways_back
            ]
            wanted += ways_back if scene.view else ["Back"]
            assert [button["label"] for button in buttons] == wanted, name
