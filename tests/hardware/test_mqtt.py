"""Wi-Fi pads, through a real Mosquitto."""

import json
import logging
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from hardware.broker.address import ANONYMOUS, BrokerAccess
from hardware.broker.connection import BrokerConnection, Message
from hardware.faults import DeviceFault
from hardware.readers.pad_messages import PadMessages
from hardware.readers.reader import Holding
from hardware.readers.specs import ReaderOptions, make_reader, make_readers
from hardware.simulated.wifi_pad import SimulatedTapPad, SimulatedWifiPad
from tests.support.mosquitto import Mosquitto
from tests.support.waiting import wait_for
from tests.support.watching import Watching

A, B, C = "5A17C39E", "04A1B2C3D4E580", "6E8AE2B0"
TOPIC = "pads/pad1"
PASSWORDS = {"companion": "Ｓesame “1”", "pad1": "one", "pad2": "two", "guest": "g"}
ACCESS_LIST = Path(__file__).parents[2] / "firmware_notes" / "wifi-pad.acl"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    for name in ("FIRST_RETRY", "LONGEST_RETRY"):
        monkeypatch.setattr(f"hardware.broker.connection.{name}", 0.2)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_broker(stack, tmp_path):
    return lambda **how: stack.enter_context(Mosquitto(tmp_path / "broker", **how))


@pytest.fixture
def broker(start_broker):
    return start_broker()


@pytest.fixture
def watch(stack):
    def watch(broker, access=ANONYMOUS, topic=TOPIC):
        spec = f"mqtt:{broker.address}/{topic}"
        reader = make_reader(spec, ReaderOptions(mqtt=access))
        return stack.enter_context(Watching(reader))

    return watch


@pytest.fixture
def connect(stack):
    def connect(broker, username=None, **how):
        connection = BrokerConnection(broker.address, broker.access(username), **how)
        connection.start()
        stack.callback(connection.stop)
        wait_for(lambda: connection.fault is None)
        return connection

    return connect


def test_any_text_that_lines_reads_is_a_tap_and_nothing_else_is(broker, watch):
    seen = watch(broker).until("ready")
    for junk in (b"", b"\xff\x00", "hello", "[" * 4000, f"UID: {C}\n" * 9999):
        broker.publish(TOPIC, junk)
    broker.publish("pads/pad2", C)
    broker.publish(TOPIC, "5a-17-c3-9e")
    broker.publish(TOPIC, f"Card UID: {bytes.fromhex(B).hex(' ')}\r\n")
    assert seen.arrivals(2) == [A, B]


def test_a_retained_or_repeated_message_is_no_tap(broker, watch):
    broker.publish(TOPIC, C, retain=True)
    seen = watch(broker).until("ready")
    for uid in (A, A, A, B):
        broker.publish(TOPIC, uid)
    assert seen.arrivals(2) == [A, B]


def test_other_firmwares_decimal_numbers_and_removals_are_read(broker, watch):
    seen = watch(broker, topic=f"{TOPIC}#espuino").until("ready")
    broker.publish(TOPIC, "090023195158")
    broker.publish(TOPIC, "not:090023195158")
    assert seen.until("ready").last.present == {A}
    assert seen.until("left").arrivals(1) == [A]


def test_our_pad_senses_lifting_and_a_card_laid_in_an_outage_counts(broker, watch):
    with SimulatedWifiPad(broker.port, TOPIC) as pad:
        seen = watch(broker).until("ready")
        pad.place(A)
        seen.until("arrived")
        pad.unplug()
        seen.until("lost")
        pad.lift(A)
        pad.place(B)
        pad.plug()
        assert seen.until("ready").last.present is not None
        assert seen.until("left").last.uid == A
        pad.lift(B)
        assert seen.until("left").last.uid == B
        assert seen.arrivals(2) == [A, B]


def test_a_pad_that_goes_is_lost_until_it_is_back(broker, watch):
    with SimulatedTapPad(broker.port, TOPIC) as pad:
        seen = watch(broker).until("ready")
        pad.place(A)
        pad.unplug()
        assert "pads/pad1 is offline" in seen.until("lost").fault
        pad.plug()
        seen.until("ready")
        pad.place(B)
        assert seen.arrivals(2) == [A, B]
    assert broker.log.count(" as companion") == 1


@pytest.mark.parametrize(
    ("topic", "status", "word"),
    [
        ("pad", "pad/status", "offline"),
        ("pad/tag", "pad/status", "offline"),
        ("tele/pad/SENSOR", "tele/pad/LWT", "Offline"),
    ],
)
def test_a_pad_that_went_earlier_is_never_ready(broker, watch, topic, status, word):
    broker.publish(status, word, retain=True)
    seen = watch(broker, topic=topic).until("lost")
    assert len(seen.events) == 1
    broker.publish(topic, A)
    assert seen.arrivals(1) == [A]


def test_it_waits_for_a_broker_and_outlives_its_restart(broker, watch):
    broker.stop()
    seen = watch(broker).until("lost")
    assert "No MQTT broker listens" in seen.fault
    broker.start()
    seen.until("ready")
    broker.publish(TOPIC, A)
    seen.arrivals(1)
    broker.kill()
    seen.until("lost")
    broker.start()
    seen.until("ready")
    broker.publish(TOPIC, B)
    assert seen.arrivals(2) == [A, B]


def test_a_tap_that_a_stalled_broker_held_up_is_dropped(
    broker, watch, connect, monkeypatch
):
    monkeypatch.setattr("hardware.readers.mqtt.LATE_AFTER", 1.2)
    pad, seen = connect(broker), watch(broker).until("ready")
    with broker.stalled():
        assert pad.publish(Message(TOPIC, A.encode()))
        assert "does not answer" in seen.until("lost").fault
    seen.until("ready")
    broker.publish(TOPIC, B)
    assert seen.arrivals(1) == [B]


def test_a_tap_that_bad_wifi_held_up_is_dropped(broker, watch, monkeypatch):
    monkeypatch.setattr("hardware.readers.pad_messages.LATE_AFTER", 1.0)
    with SimulatedTapPad(broker.port, TOPIC) as pad:
        seen = watch(broker).until("ready")
        pad.place(A)
        seen.until("arrived")
        pad.lose_wifi()
        pad.place(C)
        time.sleep(1.2)
        pad.regain_wifi()
        pad.place(B)
        assert seen.arrivals(2) == [A, B]


def stamped(seconds, uid=None, boot=7):
    fields = {"boot": boot, "ms": round(seconds * 1000) % 2**32}
    return json.dumps({"uid": uid, **fields} if uid else fields).encode()


def test_our_pads_taps_count_once_and_in_order():
    pad = PadMessages()
    assert pad.read(stamped(10), 500) == []
    assert pad.read(stamped(10, A), 500) == [A]
    assert pad.read(stamped(11, B), 501) == [B]
    assert pad.read(stamped(10, A), 501) == pad.read(stamped(11, B), 502) == []
    assert pad.read(stamped(1, B, boot=8), 503) == [B]
    assert pad.read(stamped(11, B), 503) == []


def test_a_late_or_older_report_of_what_lies_there_gives_way_to_the_next():
    def report(seconds, uid):
        return json.dumps({"lying": uid, "boot": 7, "ms": seconds * 1000}).encode()

    pad = PadMessages()
    assert pad.read(report(10, ""), 10) == [Holding()]
    assert pad.read(report(10, A), 10) == [Holding((A,))]
    assert pad.read(report(9, B), 10) == pad.read(report(11, B), 15) == []
    assert pad.read(report(15, B), 15) == [Holding((B,))]
    assert pad.read(b'{"Temperature": 21.5}', 16) == []
    assert (pad.is_gone(20), pad.is_gone(22)) == (False, True)


def test_a_long_backlog_is_late_up_to_its_last_seconds():
    pad = PadMessages()
    pad.read(stamped(0), 0)
    counted = [sent for sent in range(1, 100) if pad.read(stamped(sent, A), 100)]
    assert counted == [97, 98, 99]


@pytest.mark.parametrize("rate", [0.9998, 1.0002])
def test_drift_and_a_wrapping_uptime_lose_no_tap(rate):
    pad, start = PadMessages(), 2**32 / 1000 - 3600
    for now in range(0, 86400, 60):
        assert pad.read(stamped(start + now * rate, A), now) == [A]


@pytest.mark.parametrize("before", [0, 500])
def test_a_clock_that_jumped_is_trusted_again(before):
    pad = PadMessages()
    pad.read(stamped(before, B), 0)
    for second in range(1, 13):
        pad.read(stamped(second), 60 + second)
    assert pad.read(stamped(13, A), 73) == [A]


def test_only_a_pad_that_gives_signs_of_life_is_lost_by_silence():
    ours, other = PadMessages(), PadMessages()
    ours.read(stamped(0), 0)
    other.read(A.encode(), 0)
    assert (ours.is_gone(5), ours.is_gone(7), other.is_gone(7)) == (False, True, False)
    ours.read(stamped(8), 8)
    assert not ours.is_gone(8)


def test_a_dated_message_counts_once():
    pad = PadMessages()
    first, second = (
        json.dumps({"Time": f"2026-01-02T03:04:{at}", "PN532": {"UID": A}}).encode()
        for at in (10, 20)
    )
    assert [pad.read(each, 0) for each in (first, first, second)] == [[A], [], [A]]


def test_a_login_over_tls_and_each_way_to_get_it_wrong(start_broker, watch, caplog):
    caplog.set_level(logging.DEBUG)
    broker = start_broker(passwords=PASSWORDS, tls=True)
    right = broker.access("companion")
    login = (right.username, right.password)
    mistakes = {
        "refused the login": BrokerAccess("pad1", login[1], True, right.ca_file),
        "is not trusted": BrokerAccess(*login, tls=True),
        "tls under [mqtt]": BrokerAccess(*login),
        "No certificate can be read": BrokerAccess(*login, True, ACCESS_LIST),
    }
    shown = [repr(ReaderOptions(mqtt=right))]
    for words, access in mistakes.items():
        shown.append(watch(broker, access).until("lost").fault)
        assert words in shown[-1]
    seen = watch(broker, right).until("ready")
    broker.publish(TOPIC, A, username="pad1")
    assert seen.arrivals(1) == [A]
    assert "esame" not in f"{shown} {caplog.text}"


def test_tls_to_a_plain_port_says_so(broker, watch):
    assert "not speak TLS" in watch(broker, BrokerAccess(tls=True)).until("lost").fault


def test_the_notes_access_list_keeps_cards_secret(start_broker, watch, connect):
    broker = start_broker(passwords=PASSWORDS, acl=ACCESS_LIST.read_text())
    seen = watch(broker, broker.access("companion")).until("ready")
    overheard = []
    others = [
        connect(broker, name, topics=["#", TOPIC], on_message=overheard.append)
        for name in ("pad2", "guest")
    ]
    for name in ("pad2", "guest"):
        broker.publish(TOPIC, C, username=name)
    with SimulatedWifiPad(broker.port, TOPIC, "pad1", PASSWORDS["pad1"]) as pad:
        pad.place(A)
        assert seen.arrivals(1) == [A]
    seen.until("lost")
    published_by = time.monotonic()
    for other in others:
        wait_for(lambda other=other: other.probe() or other.caught_up_to > published_by)
    assert overheard == []
    assert "refused the login" in watch(broker).until("lost").fault


def test_a_connection_outlives_its_callbacks_errors(broker, connect):
    heard = []

    def fail(message):
        heard.append(message)
        raise ValueError

    connection = connect(broker, topics=["a"], on_message=fail, qos=1)
    for payload in (b"1", b"2"):
        connection.publish(Message("a", payload))
    wait_for(lambda: heard == [Message("a", b"1"), Message("a", b"2")])


def test_a_connection_that_is_cut_leaves_its_will_and_comes_up_again(broker, connect):
    heard, ups = [], []
    connect(broker, topics=["state"], on_message=heard.append)
    will = Message("state", b"gone")
    connection = connect(broker, will=will, on_up=lambda: ups.append(True))
    connection.publish(Message("a/" * 300, b""))  # so deep that Mosquitto hangs up
    wait_for(lambda: heard == [will] and len(ups) == 2)


@pytest.mark.parametrize(
    "address",
    [
        *("", "pi", "pi:1883", "pi:1883/", "pi/pad", "pi:0/pad", "pi:70000/pad"),
        *("a..b:1883/pad", "pi:1883/pads/#", "pi:1883/+/tag", "pi:1883/a\0"),
        *("ana:sesame@pi:1883/pad", "//ana:sesame/1@pi:1883/pad"),
    ],
)
def test_a_bad_address_is_refused_and_a_password_in_it_not_shown(address):
    with pytest.raises(DeviceFault, match="mqtt:HOST:PORT/TOPIC") as refusal:
        make_reader(f"mqtt:{address}")
    assert "sesame" not in str(refusal.value)


def test_a_topic_is_one_device():
    assert len(make_readers(["mqtt:[::1]:1883/a", "mqtt:[::1]:1883/b"])) == 2
    with pytest.raises(DeviceFault, match="same device"):
        make_readers(["mqtt:localhost:1883/a", "MQTT:LocalHost:1883/a"])
