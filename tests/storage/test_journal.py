from companion.engine.timeline import Timeline
from companion.games.setup import make_setup
from tests.storage.games import SETUP, WORDS, play
from tests.support.records import move, played


def test_notes_are_kept_until_they_are_forgotten(store):
    store.notes.set("names", {"太郎": "たろう"})
    revision = store.journal.revision()
    store.notes.set("names", {"太郎": "たろう"})
    assert store.journal.revision() == revision
    assert store.notes.get("names") == {"太郎": "たろう"}
    store.notes.set("names", None)
    assert store.notes.get("names", "none") == "none"


def test_changes_are_found_by_revision(store):
    first, second = play(store), play(store)
    seen = store.journal.changed_since(0)
    assert [game.id for game in seen.games] == [first.id, second.id]
    assert store.journal.append(first, move("undo")).revision > second.revision
    [changed] = store.journal.changed_since(seen.revision).games
    assert changed.uuid == first.uuid


def test_a_whole_game_is_added_once(store):
    here = play(store, f"{WORDS} 12 undo")
    same = played(Timeline.start(SETUP), WORDS.split())
    other = played(same, ["12"])
    found = [store.journal.add(game) for game in (same, other, other)]
    assert [(added.id, added.is_new) for added in found] == [
        (1, False),
        (2, True),
        (2, False),
    ]
    assert not store.journal.add(played(other, ["13"]), here.uuid).is_new
    assert store.journal.load().id == here.id


def test_history_follows_undo_across_rounds(store):
    game = play(store, "totals=1/2/3 totals=4/5/6 undo undo totals=7/8/9 undo redo 10")
    sheets = [dict(sheet.scores) for sheet in game.timeline.match.view().rounds]
    assert [each["scores"] for each in store.journal.summaries()[0].rounds] == sheets


def test_a_tap_writes_no_more_in_round_400_than_in_round_4(store, home):
    game = store.journal.start(make_setup("6nimmt", ["A", "B"], {"rounds": "999"}))
    written, log = [], home / "companion.db-wal"
    for rounds in (3, 396):
        timeline = played(game.timeline, ["totals=0/0"] * rounds + ["10"])
        game = store.journal.load(store.journal.add(timeline).id)
        before = log.stat().st_size
        store.journal.append(game, move("20"))
        written.append(log.stat().st_size - before)
    assert written[0] == written[1] > 0


def test_the_order_of_games_ignores_the_clock(store, monkeypatch):
    play(store)
    monkeypatch.setattr("time.time", lambda: 5.0)
    play(store)
    assert [summary.id for summary in store.journal.summaries()] == [2, 1]
    assert store.journal.load().id == 2
