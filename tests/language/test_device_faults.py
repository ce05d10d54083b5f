"""A device's fault reaches the players in their language."""

import pytest

from companion.language.catalogues import load_language
from companion.language.language import ENGLISH
from companion.scene.device_faults import fault_words
from hardware.faults import DeviceFault, FaultKind
from hardware.readers.specs import make_reader


@pytest.mark.parametrize("kind", FaultKind)
def test_no_kind_of_fault_is_told_in_the_makers_english(kind):
    words = fault_words(DeviceFault("The cause.", "The remedy.", kind, "GPIO4"))
    japanese = load_language("ja").say(words)
    assert "cause" not in japanese
    assert japanese != ENGLISH.say(words)


def test_a_real_driver_says_what_kind_its_fault_is(tmp_path):
    with pytest.raises(DeviceFault) as caught:
        make_reader(f"pn532:{tmp_path}/missing").open()
    assert "nicht eingesteckt" in load_language("de").say(fault_words(caught.value))
