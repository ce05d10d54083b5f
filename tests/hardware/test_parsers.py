import pickle
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.readers.keys import KeyParser
from hardware.readers.lines import LinesParser
from hardware.readers.pn532 import ACK, Pn532Parser, frame, listed_uids
from hardware.readers.rdm6300 import Rdm6300Parser
from hardware.readers.reader import OneOf
from hardware.readers.trouble import Trouble

TARGET = bytes.fromhex("D54B01010044000704112233445580")
FRAMES = [
    (Rdm6300Parser, b"\x020A00112233" + b"0A\x03", "0A00112233"),
    (Rdm6300Parser, b"\x020A00112233" + b"0A\r\n\x03", "0A00112233"),
    (Rdm6300Parser, b"\x020200112233" + b"\x02\x03", "0200112233"),
    (Rdm6300Parser, b"\x020300112233" + b"\x03\x03", "0300112233"),
    (LinesParser, b"Card UID: 04 11 22 33 44 55 80\r\n", "04112233445580"),
    (Pn532Parser, ACK + frame(TARGET), TARGET),
]


def without_troubles(heard):
    return [each for each in heard if not isinstance(each, Trouble)]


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
    heard = [each for a, b in pairwise(edges) for each in parser.feed(stream[a:b])]
    assert without_troubles(heard) == [found] * 3


@pytest.mark.parametrize(("parser", "data", "found"), FRAMES)
def test_endless_junk_is_not_kept(parser, data, found):
    parser, luck = parser(), Random(1)
    for _ in range(50):
        junk = luck.randbytes(1000).translate(None, b"\r\n")
        assert without_troubles(parser.feed(junk)) == []
    assert len(pickle.dumps(parser)) < 5000
    assert parser.feed(data) == [found]


@pytest.mark.parametrize(
    ("parser", "data", "found"), [case for case in FRAMES if case[0] is not LinesParser]
)
def test_no_flipped_bit_gives_another_uid(parser, data, found):
    for bit in range(8 * len(data)):
        flipped = (int.from_bytes(data) ^ 1 << bit).to_bytes(len(data))
        assert without_troubles(parser().feed(flipped)) in ([], [found])


def test_a_pn532_lists_two_targets_past_an_ats():
    assert listed_uids(
        bytes.fromhex("02 0103442004AABBCCDD 037577 0200040804 11223344")
    ) == [
        "AABBCCDD",
        "11223344",
    ]


KEY_CODES = [*range(2, 12), 30, 48, 46, 32, 18, 33, 51, 28]
KEYS = dict(zip("1234567890ABCDEF,\n", KEY_CODES, strict=True))


def typed(parser, text, at=0.0):
    return [heard for key in text if (heard := parser.press(KEYS[key], at))]


def test_the_keypad_and_shift_make_no_difference():
    parser = KeyParser()
    heard = [parser.press(code, 0) for code in (42, *[82] * 7, 80, 76, 76, 96)]
    assert heard[-1] == "000000FF"


WRONG = Trouble.WRONG_KEYS


@pytest.mark.parametrize(
    ("numbers", "heard"),
    [
        ("1854595760 0001234567", ["6E8AE2B0", "0012D687"]),
        ("185459576 1234567 12345678", ["0B0DE378", "0012D687", "00BC614E"]),
        ("6E8AE2B0 12345678", ["6E8AE2B0", "12345678"]),
        ("04112233445580 0A00112233", ["04112233445580", "0A00112233"]),
        ("12345678", [OneOf(("12345678", "00BC614E"), WRONG)]),
        ("0001234567 001234567", ["0012D687", WRONG]),
        ("9999999999 12 6E8AE2B 018,54919", [WRONG] * 4),
    ],
)
def test_a_usb_reader_is_read_where_it_is_unambiguous(numbers, heard):
    assert typed(KeyParser(), numbers.replace(" ", "\n") + "\n") == heard


def test_a_number_that_was_cut_in_two_is_no_uid():
    parser = KeyParser()
    assert typed(parser, "185") + typed(parser, "4595760\n", at=1) == [WRONG]
    assert typed(parser, "185", at=2) + typed(parser, "1854595760\n", at=3) == [
        "6E8AE2B0"
    ]


def test_a_usb_reader_that_types_no_enter_is_noticed():
    parser = KeyParser()
    typed(parser, "1854595760")
    assert [parser.silence(at) for at in (0.1, 1, 2)] == [None, WRONG, None]
