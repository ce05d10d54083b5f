"""What `lines` makes of the text that sketches and firmwares print."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.readers.lines import LinesParser
from hardware.readers.messages import read_message
from hardware.readers.numbering import Numbering
from hardware.readers.reader import Holding, Removed
from hardware.readers.trouble import Trouble


def read_line(line, numbering=Numbering.HEX):
    [heard] = LinesParser(numbering).feed(line + b"\n") or [None]
    return heard


#: Each takes a UID's bytes, and gives the line.
FORMS = [
    lambda uid: uid.hex(),
    lambda uid: uid.hex(":"),
    lambda uid: f" {uid.hex(' ').upper()} ",
    lambda uid: f"[{uid.hex(' ')}]",
    lambda uid: f'"{uid.hex()}"',
    lambda uid: f"Card UID: {uid.hex(' ').upper()}",
    lambda uid: f"Reader 0: Card UID: {uid.hex(' ').upper()} PICC type: MIFARE 1KB",
    lambda uid: f"Card UID: {uid.hex(' ').upper()} SAK: 08",
    lambda uid: f"In hex:  {uid.hex(' ').upper()}",
    lambda uid: "UID tag :" + "".join(f" {byte:X}" for byte in uid),
    lambda uid: "  UID Value: " + "".join(f" 0x{byte:X}" for byte in uid),
    lambda uid: "UID Value: " + " ".join(f"0x{byte:02X}" for byte in uid),
    lambda uid: f"UID ({len(uid)} bytes): {uid.hex(' ')}",
    lambda uid: f"UID de la carte : {uid.hex(' ').upper()}",
    lambda uid: f"Karte erkannt: {uid.hex('-').upper()}",
    lambda uid: f"Метка {uid.hex(' ').upper()}",
    lambda uid: f"カード番号：{uid.hex().upper()}",
    lambda uid: f"uid=[{', '.join(f'0x{byte:02X}' for byte in uid)}]",
    lambda uid: f"Lector 1: {uid.hex(' ')}",
    lambda uid: f'{{"PN532": "{uid.hex()}"}}',
    lambda uid: f"TAG:{uid.hex().upper()}",
    lambda uid: f"SCAN\tuid={uid.hex()}",
    lambda uid: f"SCAN\tremovable=no\tuid={uid.hex()}\ttext=hello",
    lambda uid: f"{uid.hex(' ').upper()} detected",
    lambda uid: f"2026-03-04 05:06:07 {uid.hex(' ').upper()}",
    lambda uid: f"05:06:07.089 -> UID <{uid.hex()}> at 2026-03-04",
    lambda uid: f"\x1b[0;36m[D][pn532:295]: Found new tag '{uid.hex('-')}'\x1b[0m",
    lambda uid: f"Card detected 0X{uid[::-1].hex()}  uid={[hex(byte) for byte in uid]}",
    lambda uid: f'{{"Time":"2026-03-04T05:06:07","RC522":{{"UID":"{uid.hex()}"}}}}',
    lambda uid: f'{{"device": "a1b2c3d4", "card": "{uid.hex()}", "at": 1772600767}}',
    lambda uid: f'{{"id": "{uid.hex()}"}}',
    lambda uid: f'{{"uid": {list(uid)}}}',
    lambda uid: f'{{"tags": [{{"id": "{uid.hex(":")}", "removed": false}}]}}',
    lambda uid: f'05:06:07 RSL: SENSOR = {{"PN532":{{"UID":"{uid.hex()}"}}}}',
    lambda uid: f'{{"UID":"{uid.hex()}","DATA":"a "broken" quote"}}',
    lambda uid: f"SCAN\tuid={uid.hex()}\ttext=Gone fishing",
    lambda uid: f"Left reader, UID: {uid.hex()}",
    lambda uid: f"UID: {uid.hex()}, lost: 0",
    lambda uid: f"SCAN removed=false uid={uid.hex()}",
    lambda uid: f"Card UID: {uid.hex(' ')} (waiting for removal)",
    lambda uid: f"Card UID: {uid.hex(' ')}, pad left",
    lambda uid: f"Spielkarte: {uid.hex()}",
    lambda uid: f'{{"lasttag":"{uid.hex()}","left":true}}',
    lambda uid: f'{{"uid_text":"{uid.hex()}","removed":"False","lost":[]}}',
    lambda uid: f"lastCard: {uid.hex()}",
    lambda uid: f'UID: {uid.hex()} text={{"id":"A1B2C3D4"}}',
    lambda uid: f'data: {{"uid":"{uid.hex()}"}}',
    lambda uid: f'{{"data":{{"id":"{uid.hex()}"}}}}',
    lambda uid: f'{{"id":"{uid.hex()}","reader":"A1B2C3D4"}}',
    lambda uid: f'{{"payload":"Card UID: {uid.hex(" ")}"}}',
    lambda uid: f'{{"tagId":"{uid.hex()}","ndef_present":false,"removed":"false"}}',
    lambda uid: f'{{"uid":"{uid.hex()}","wifi":{{"lost":3,"state":"lost"}}}}',
    lambda uid: f'{{"uid":"{uid.hex()}","packets_lost":3,"position":"left"}}',
]
UIDS = ["6E8AE2B0", "6E0AE209", "91827364", "DEADBEEF", "04A1B2C3D40580", "0A00112233"]


@pytest.mark.parametrize("form", FORMS)
def test_a_uid_is_read_wherever_it_stands(form):
    lines = {uid: form(bytes.fromhex(uid)).encode() for uid in UIDS}
    assert {line: read_line(line) for line in lines.values()} == {
        line: uid for uid, line in lines.items()
    }


CHATTER = r"""
Firmware Version: 0x92 = v2.0
Firmware: 32 01 06 07
Using the following key: FF FF FF FF FF FF
  UID Length: 4 bytes
Card SAK: 08
  15     63   00 00 00 00  00 00 FF 07  80 69 FF FF  FF FF FF FF
4 12 34 56 78 9A
4 12 34 56 9A
Page  0  1  2  3
  0   04 11 22 BF
 10   33 44 55 80
Page 4: 03 1F D1 01
Strona 4: 03 1F D1 01
PAGE 04: 74 65 73 74  test
74 65 73 74  test
03 1F D1 01  ....
[04] 03 1F D1 01
0x04: 03 1F D1 01
Data: 03 1F D1 01
00 00 00 00
2026-03-04
20260304
20260304050607
26-03-04 05:06:07
04.03.2026 05:06
Started 2026-03-04T05:06:07
05:06:07.089
uptime 12345678
entry 0x400805e4
load:0x3fff0030,len:1344
MAC: A4:CF:12:9B:00:1E
IP address: 192.168.10.20
session 550e8400-e29b-41d4-a716-446655440000
{"Time":"2026-03-04T05:06:07","PN532":{"UID":"","DATA":"A1B2C3D4"}}
Karte: A1 B2 C3 D4, Karte: 11 22 33 4F
{"Time":"2026-03-04T05:06:07","DS18B20":{"Id":"01144A0CB2AA","Temperature":21.5}}
{"BLE":{"Id":"A1B2C3D4","RSSI":-60},"ENERGY":{"Total":12345678,"Power":[1,2,3,4]}}
{"id":"sensor-12345","pressure":101325,"rgbw":[255,128,0,10]}
{"Wiegand":{"UID":0,"Size":0}}
{"ENERGY":{"Voltage":230123,"Percentage":12345}}
{"voltage":12050,"discarded":123456,"liquid":120345}
{"type":"heartbeat","uid":1}
{"id":12345678,"temperature":21}
Voltage: 230123
{"id":[192,168,1,10]}
UID: 04A1B2C3 4E580
UID: 04A1B2C3 �E580
ID: 28FF641E8216C3A1
Card removed
""".strip("\n").splitlines()


def test_dumps_dates_and_banners_are_passed_over_in_silence():
    assert {
        line: found for line in CHATTER if (found := read_line(line.encode()))
    } == {}


@pytest.mark.parametrize(
    ("line", "trouble"),
    [
        ("6eae2b0", Trouble.WRONG_LENGTH),
        ("UID: 4a1b2c3d4e580", Trouble.WRONG_LENGTH),
        ("Card UID: 04 11 22 3", Trouble.WRONG_LENGTH),
        ("Card UID: 04 11 22", Trouble.WRONG_LENGTH),
        ("296763659", Trouble.DECIMAL),
        ("Card number: 474776514742", Trouble.DECIMAL),
        ("In dec:  110 138 226 176", Trouble.DECIMAL),
        ("In dec:  11 22 33 44", Trouble.DECIMAL),
        ("110 38 26 76", Trouble.DECIMAL),
        ("uid=[90, 23, 19, 15]", Trouble.DECIMAL),
        ('{"uid": "090023195158"}', Trouble.DECIMAL),
        ('{"card": 12654321}', Trouble.DECIMAL),
        ('{"PN532": {"UID": "5a7c39e"}}', Trouble.WRONG_LENGTH),
    ],
)
def test_what_was_meant_as_a_uid_is_explained(line, trouble):
    assert read_line(line.encode()) is trouble


@pytest.mark.parametrize("label", ["", "Card UID: ", "Karte: "])
@pytest.mark.parametrize("gap", ["", " ", ":"])
def test_no_damaged_byte_gives_a_part_of_the_uid(label, gap):
    line = (label + gap.join(["04", "A1", "B2", "C3", "D4", "E5", "80"])).encode()
    for at in range(len(label), len(line)):
        for damage in (b"\xc2", b"\x00", b"\x12", b"?", b"Q", b"%"):
            damaged = line[:at] + damage + line[at + 1 :]
            found = read_line(damaged)
            assert not isinstance(found, str), damaged


@pytest.mark.parametrize(
    "line",
    [
        "not:5A-17-C3-F0",
        "Tag removed: 5A 17 C3 F0",
        "[V][rc522:250]: Tag '5A-17-C3-F0' removed",
        "Card left: 5a17c3f0",
        "Karte entfernt, UID: 5A 17 C3 F0",
        '{"method": "tokens.removed", "params": {"uid": "5a17c3f0"}}',
        '{"uid": "5a17c3f0", "present": false}',
        '{"tag_removed": "5a17c3f0"}',
        "Tag 5A17C3F0 left",
        "Card no longer present: 5A17C3F0",
        '{"uid": "5a17c3f0", "event": "remove"}',
        '{"uid": "5a17c3f0", "eventType": "tagLost"}',
        '{"RC522": {"uid": "5a17c3f0", "state": "TAG_LEFT"}}',
        '{"event": {"type": "removed"}, "uid": "5a17c3f0"}',
        '{"uid": "5a17c3f0", "card_present": 0}',
        '{"uid": "5a17c3f0", "rfidPresent": false}',
        '{"uid": "5a17c3f0", "cardstate": "removed"}',
        '{"uid": "5a17c3f0", "was_removed": true}',
        '{"uid": "5a17c3f0", "status": {"present": false}}',
        '{"removed": "5a17c3f0"}',
        '{"removed": {"uid": "5a17c3f0"}}',
        '{"uid": "not:5A-17-C3-F0"}',
        '{"msg": "Tag removed: 5A 17 C3 F0"}',
    ],
)
def test_a_removal_is_no_tap(line):
    assert read_line(line.encode()) == Removed("5A17C3F0")


@pytest.mark.parametrize(
    "line",
    [
        b'{"PN532":{"UID":"5A17C30B", "DATA":"B\xe4r\x01"}}',
        b"Card UID: 5A 17 C3 0B Name: B\xe4r und Co",
        b"UID: 5A 17 C3 0B \xc4pfel",
        b"UID: 5A17C30B " + "りんご 3".encode("shift-jis"),
        b"Karte gew\xe4hlt: 5A 17 C3 0B",
        b'{"params":{"uid":"5a17c30b","text":"%s"}}' % (b"five " * 200),
        b'{"params":{"uid":"5a17c30b","text":"%s"}}' % (b"five " * 2000),
        b"SCAN uid=5a17c30b text=" + b"five " * 2000,
    ],
    ids=range(8),
)
def test_the_text_beside_a_uid_may_be_long_or_in_any_encoding(line):
    assert read_message(line) == [read_line(line)] == ["5A17C30B"]


@pytest.mark.parametrize(
    ("line", "numbering", "uid"),
    [
        ('{"Wiegand":{"UID":7654321,"Size":26}}', "hex", "0074CBB1"),
        ('{"Wiegand":{"UID":12654321,"Size":26}}', "hex", "00C116F1"),
        ("7654321", "decimal", "0074CBB1"),
        ("Card: 12654321", "decimal", "00C116F1"),
        ('{"card": 1511506846}', "decimal", "5A17C39E"),
        ("In dec:  90 23 195 158", "decimal", "5A17C39E"),
        ("090023195158", "espuino", "5A17C39E"),
        ("ID: 386945752592", "mfrc522", "5A17C39E"),
        ("386945752593", "mfrc522", Trouble.DECIMAL),
        ("uptime 12654321", "decimal", None),
    ],
)
def test_decimal_numbers_are_read_once_their_kind_is_known(line, numbering, uid):
    assert read_line(line.encode(), Numbering(numbering)) == uid


def test_our_pads_say_what_lies_on_them():
    assert read_line(b'{"lying":"5A-17-C3-9E"}') == Holding(("5A17C39E",))
    assert read_line(b'{"lying":""}') == read_line(b'{"lying":[]}') == Holding()
    two = b'{"lying":["5A17C39E","6E8AE2B0"]}'
    assert read_line(two) == Holding(("5A17C39E", "6E8AE2B0"))
    assert read_line(two.replace(b"C3", b"C?")) is read_line(two[:-14]) is None


def test_noise_around_a_line_does_no_harm():
    data = b"a1:b2:c3:d4\n\xff\xfeA1B2C3D4\rCard UID: A1 B2 C3 D4\x00\r\n"
    assert LinesParser().feed(data) == ["A1B2C3D4"] * 3


def test_a_line_that_was_cut_off_is_not_joined_to_the_next():
    parser = LinesParser()
    assert parser.feed(b"6E") + parser.silence(2) == []
    assert parser.feed(b"998D5D6D\r\n") == ["998D5D6D"]


def test_the_tail_of_a_line_is_no_shorter_uid():
    line = b"UID Value: 0x04 0xA1 0xB2 0xC3 0xD4 0xE5 0x80\r\n"
    for start in range(1, len(line)):
        heard = LinesParser.joining_midway().feed(line[start:] + line)
        assert heard == ["04A1B2C3D4E580"]


@given(st.text("0123456789abcdefxUID :-,[]\"'\t٣", max_size=60))
def test_whatever_is_read_is_a_whole_uid(line):
    if isinstance(uid := read_line(line.encode()), str):
        assert len(bytes.fromhex(uid)) in (4, 5, 7, 10)


@pytest.mark.parametrize(
    ("burst", "heard"),
    [
        (b"\x8c\xe3\x1f", [Trouble.GARBLED]),
        (b"A1B2C3D4", [Trouble.NO_LINE_END]),
        (b"\x00", []),
        (b"\x8c\xe3\x1f" * 20 + b"Scan a card\r\n", []),
        ("カードをかざしてください\r\n".encode(), []),
    ],
)
def test_silence_ends_a_burst(burst, heard):
    parser = LinesParser()
    assert parser.feed(burst) + parser.silence(2) == heard
