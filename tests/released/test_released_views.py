"""Words, stored games and records mean today what they meant to each release."""

import gzip
import json
from functools import cache

import pytest

from tests.released.make_views import (
    CAREFUL_SCRIPTS,
    SCRIPTS,
    history,
    played,
    printed_by,
    replayed,
    stored_by,
    walked,
)
from tests.support.released import RELEASES

#: The keys that docs/commands.md promises, but for ids and wording.
PROMISED = (
    *("game", "round", "finished", "events", "scores", "winners", "rounds", "seated"),
    *("options", "awaited", "rows", "piles", "laid", "hands", "verdicts", "face_down"),
)
#: Every other key of the first release keeps its value too.
WORDED = {"refused", "prompt", "happened", "reveal", "recap"}
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda each: each[:7])


@cache
def printed(release):
    return json.loads(gzip.decompress(printed_by(release).read_bytes()))


def without_new_keys(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_keys(now.get(key), then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


def assert_same(views, released, place):
    assert len(views) == len(released) > 0, place
    for number, (view, old) in enumerate(zip(views, released, strict=True)):
        promised = {key: old[key] for key in PROMISED if key in old}
        moment = f"{place}, view {number}"
        assert without_new_keys(view, promised) == promised, moment
        assert view["scores"] == old["scores"], moment
        assert ("refused" in view) == ("refused" in old), moment
        if "id" in old:  # the first release had neither key
            assert view.get("questioned") == old.get("questioned"), moment


@pytest.mark.parametrize("name", SCRIPTS | CAREFUL_SCRIPTS)
def test_words_give_the_released_views(companion, name):
    views = played(companion, (SCRIPTS | CAREFUL_SCRIPTS)[name])
    for release in RELEASES if name in SCRIPTS else RELEASES[1:]:
        assert_same(views, printed(release)["scripts"][name], release[:7])
    if name in SCRIPTS:
        first = [
            {key: view[key] for key in view.keys() - WORDED}
            for view in printed(RELEASES[0])["scripts"][name]
        ]
        assert without_new_keys(views, first) == first


@each_release
def test_stored_games_are_listed_undone_and_redone_as_they_were(
    companion, home, release
):
    home.mkdir()
    (home / "companion.db").write_bytes(
        gzip.decompress(stored_by(release).read_bytes())
    )
    listed = printed(release)["history"]
    assert without_new_keys(history(companion), listed) == listed
    for game, old in printed(release)["games"].items():
        assert_same(walked(companion, game), old["walked"], f"game {game}")


@each_release
def test_exported_records_replay_as_they_did(companion, release):
    for game, old in printed(release)["games"].items():
        assert_same(replayed(companion, old["record"]), old["replayed"], f"game {game}")
