"""What the view says of its input: `id` and `events`."""

from tests.support.driver import TableDriver


def test_events_are_facts_of_the_last_input(table):
    table.start("6nimmt", ["Ana", "Ben"], "10 30 50 70 2 31 row3")
    taken = next(e for e in table.json["events"] if e["kind"] == "row_taken")
    assert (taken["player"], taken["card"], taken["row"]) == ("Ana", 2, 3)
    assert table.press("undo").json["events"] == [{"kind": "undone"}]


def test_the_id_changes_with_each_accepted_input_and_never_comes_back(table, store):
    ids = [table.start("6nimmt").json["id"]]
    ids += [table.press(word).json["id"] for word in ("10", "undo", "redo", "menu")]
    ids.append(TableDriver(store).start("6nimmt").json["id"])
    assert len(set(ids)) == len(ids)


def test_a_refused_input_leaves_the_id(table):
    before = table.start("6nimmt", words="10").json["id"]
    assert table.press("10").refusal
    assert table.json["id"] == before


def test_a_refused_input_does_not_repeat_the_events_before_it(table):
    assert table.start("6nimmt", words="10").json["events"]
    assert table.press("10").json["events"] == []
