"""Stores games that words alone cannot play: on seat pads, and with repairs.

`make_views` runs this inside a checkout of the second release, so the imports below
are that release's.
"""

from companion.storage.data_directory import find_data_directory
from companion.storage.store import open_store
from tests.support.driver import TableDriver
from tests.support.pads import PadTable

START = "10 30 50 70 "


def on_pads(store):
    table = PadTable(store, "LSL").with_decks().start("6nimmt", words=START)
    table.trick(11, 31, 51)
    table.put("Ana", 12).lift("Ana", 12).put("Ben", 33).put("Ben", 34)
    table.put("Ana", 2).put("Cho", 71).wait().play("row3 undo row1")
    table.lift("Ana", 2).lift("Cho", 71).trick(72, 73, 74).play("again")
    table.trick(75, 73, 74).put("Ben", 99).play("undo").put("Cho", 100)
    assert table.laid == ["Cho"]

    table.start("inchiki", words="i2").touch("Ana", "2", "ant").touch("Ben", "cheat")
    table.play("i1").touch("Ben", "1")
    assert table.view["face_down"] == 1


def mended(store):
    table = TableDriver(store).start("6nimmt", words=START + "11 51 12 32 mend mend")
    table.choose("Trick 1: the 51", "Insert").type("2").play("row4")
    table.choose("Yes", "Done").play("52 mend mend")
    table.choose("Trick 1: the 2", "Give", "Cho", "Yes", "Done").play("99 mend mend")
    table.choose("Trick 3: the 99", "Remove", "Yes", "Done").play("mend mend")
    table.choose("Set-up: the 30", "Change").type("20").choose("Yes", "Done")
    table.play("undo redo 13")

    table.start("inchiki", words="i1 ant honest i2 2 mend mend", careful="yes")
    table.choose("Turn 1: honest", "Change", "cheat", "Yes", "Done").play("honest mend")
    table.choose("Correct").type("4, 5, 6").play("mend").choose("Close").type("9 -4 -5")
    table.play("mend").choose("Someone").type("Mary Ann").choose("After Ana")
    assert "Mary Ann" in table.view["seated"]


if __name__ == "__main__":
    with open_store(find_data_directory(), "play") as store:
        on_pads(store)
        mended(store)
