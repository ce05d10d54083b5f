"""A player is called by the whole name or by one short label, and by nothing else."""

import re
from dataclasses import replace
from random import Random

import pytest
from rich.cells import cell_len

from companion.formats.chart import chart_svg
from companion.language.catalogues import load_language
from companion.language.short_names import short_labels
from companion.outputs.web.drawing import players
from tests.support.frames import screen_text
from tests.support.screens import HARD_NAMES, SIZES, screens


@pytest.mark.parametrize(
    "labels",
    [
        {"Alexander": "Alex…er", "Alexandra": "Alex…ra", "Alex": "Alex"},
        {"Alexander": "Alexan…", "Ben": "Ben"},
        {"Alexander-Maria": "Alex…er", "Alexandra-Maria": "Alex…ra"},
        {"Christian": "Chris…n", "Christiane": "Chris…e"},
        {"佐々木小次郎": "佐々…次", "佐々木小太郎": "佐々…太"},
    ],
)
def test_a_label_keeps_what_tells_the_names_apart(labels):
    assert short_labels(labels) == labels


def test_labels_are_never_alike_and_do_not_depend_on_the_seats():
    luck = Random(1)
    for _ in range(300):
        pieces = ["Anna", "Lena", " ", "a", "…", "1", "木"]
        names = ["".join(luck.choices(pieces, k=luck.randint(1, 6))) for _ in range(10)]
        labels = short_labels(names)
        assert len(set(labels.values())) == len(set(names)), names
        assert max(map(cell_len, labels.values())) <= 7
        assert short_labels(reversed(names)) == labels


def forms_of_maximiliana(text):
    return set(re.findall(r"Max\w*…[\w.]{0,3}|Maximiliana[\w ]*…", text))


@pytest.mark.parametrize("size", [*SIZES, (120, 33)], ids=str)
def test_every_screen_from_seating_to_recap_has_the_same_label(size):
    """The games have ten players and eight, so their seats differ in width too."""
    seen = set()
    for scene in screens("most").values():
        seen |= forms_of_maximiliana(screen_text(scene, size))
    assert seen == {"Max…III", "Max…Jr."}


def test_the_seating_shows_whole_names_whatever_the_last_game_called_them():
    scene = replace(screens("most")["seats"], language=load_language("de"))
    text = " ".join(screen_text(scene).split())
    assert "Wolfeschlegelsteinhausen III" in text
    assert "…" not in text


def test_phones_and_the_chart_have_the_dashboards_labels():
    scene = screens("most")["nimmt-end"]
    on_phones = [each["label"] for each in players(HARD_NAMES, scene.roster)]
    assert on_phones[:2] == ["Max…III", "Max…Jr."]
    chart = chart_svg(scene.view.chart(), scene.language, scene.roster)
    assert forms_of_maximiliana(chart) == {"Max…III", "Max…Jr."}
