import pickle
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.readers.lines import LinesParser
from hardware.readers.pn532 import ACK, Pn532Parser, frame, listed_uids
from hardware.readers.rdm6300 import Rdm6300Parser
from hardware.readers.usb import KeyParser

TARGET = bytes.fromhex("D54B01010044000704112233445580")
FRAMES = [
    (Rdm6300Parser, b"\x020A00112233" + b"0A\x03", "0A00112233"),
    (Rdm6300Parser, b"\x020A00112233" + b"0A\r\n\x03", "0A00112233"),
    (Rdm6300Parser, b"\x020200112233" + b"\x02\x03", "0200112233"),
    (Rdm6300Parser, b"\x020300112233" + b"\x03\x03", "0300112233"),
    (LinesParser, b"Card UID: 04 11 22 33 44 55 80\r\n", "04112233445580"),
    (Pn532Parser, ACK + frame(TARGET), TARGET),
]


@pytest.mark.parametrize(("parser", "data", "found"), FRAMES)
@given(
    cuts=st.lists(st.integers(0, 150)),
    noise=st.binary(max_size=20),
    cut_off=st.integers(0, 11),
)
def test_any_split_with_noise_and_a_cut_off_frame(
    parser, data, found, cuts, noise, cut_off
):
    stream, parser = data + noise + data[:cut_off] + data + data, parser()
    edges = [0, *sorted(cuts), len(stream)]
    assert [each for a, b in pairwise(edges) for each in parser.feed(stream[a:b])] == [
        found
    ] * 3


@pytest.mark.parametrize(("parser", "data", "found"), FRAMES)
def test_endless_junk_is_not_kept(parser, data, found):
    parser, luck = parser(), Random(1)
    for _ in range(50):
        assert (
            parser.feed(luck.randbytes(1000).replace(b"\n", b"").replace(b"\r", b""))
            == []
        )
    assert len(pickle.dumps(parser)) < 500
    assert parser.feed(data) == [found]


@pytest.mark.parametrize(
    ("parser", "data", "found"), [case for case in FRAMES if case[0] is not LinesParser]
)
def test_no_flipped_bit_gives_another_uid(parser, data, found):
    for bit in range(8 * len(data)):
        flipped = (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))
        assert parser().feed(flipped) in ([], [found])


@pytest.mark.parametrize(
    ("text", "uids"),
    [
        ("In hex:  A1 B2 C3 D4\r\nIn dec:  11 22 33 44\r\n", ["A1B2C3D4"]),
        ("UID tag : 9 8D 5D 6D \r\n", ["098D5D6D"]),
        ("  UID Length: 4 bytes\n  UID Value: 0xA1 0xB2 0xC3 0xD4\n", ["A1B2C3D4"]),
        ("a1:b2:c3:d4\nA1B2C3D4\r\xff\xfeA1B2C3D4\n", ["A1B2C3D4"] * 3),
        (
            "Firmware Version: 0x92 = v2.0\r\nUsing the following key: FF FF FF FF FF FF\n",
            [],
        ),
        (
            "  15     63   00 00 00 00  00 00 FF 07  80 69 FF FF  FF FF FF FF\n4 12 34 56 78 9A\n",
            [],
        ),
        ("Page  0  1  2  3\r\n  0   04 11 22 BF\r\n 10   33 44 55 80\r\n", []),
        (
            "Card UID: 04 11 2\xc2 33 44 55 80\nCard UID: 04 11 22 3\n041\xc22233445580\n",
            [],
        ),
        ("Card UID: A1 B2 C3 D4\x00\r\n", ["A1B2C3D4"]),
        ("Card UID: 04 11 22\n04 11 22 \xff33 44 55 80\n", []),
    ],
)
def test_lines(text, uids):
    assert LinesParser().feed(text.encode("latin-1")) == uids


def test_a_pn532_lists_two_targets_past_an_ats():
    assert listed_uids(
        bytes.fromhex("02 0103442004AABBCCDD 037577 0200040804 11223344")
    ) == [
        "AABBCCDD",
        "11223344",
    ]


def test_usb_digits_by_key_code_with_a_cut_off_number_before():
    top_row, keypad = [11, 11, 11, 11, 11, 11, 11, 3, 6, 6], [82] * 7 + [80, 76, 76]
    presses = [(code, 0.0) for code in top_row[:4]]
    presses += [
        (code, 1.0)
        for code in (42, *top_row, 28, *keypad, 96, 2, 3, 28, *[10] * 10, 28)
    ]
    parser = KeyParser()
    assert [uid for press in presses if (uid := parser.press(*press))] == [
        "000000FF"
    ] * 2
