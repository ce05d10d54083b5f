"""Fixed scripts give the views that the first release gave for them."""

import gzip
import json
from pathlib import Path

import pytest

from tests.released.make_views import SCRIPTS, VIEWS, views_of

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", SCRIPTS)
def test_every_released_key_keeps_its_value(name):
    released = json.loads(gzip.decompress(VIEWS.read_bytes()))[name]
    views = views_of(SCRIPTS[name], PROJECT)
    assert len(views) == len(released)
    for number, (view, old) in enumerate(zip(views, released, strict=True)):
        assert {key: view.get(key) for key in old} == old, f"after word {number}"
        assert ("refused" in view) == ("refused" in old), f"after word {number}"
