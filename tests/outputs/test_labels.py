"""A name is shortened in one way, and no further than its room demands."""

import re
from dataclasses import replace
from random import Random

import pytest
from rich.cells import cell_len

from companion.formats.chart import chart_svg
from companion.language.catalogues import load_language
from companion.language.language import ENGLISH
from companion.language.short_names import ever_shorter, names_within
from companion.scene.roster import Roster
from tests.support.frames import screen_text
from tests.support.screens import HARD_NAMES, screens


@pytest.mark.parametrize(
    "labels",
    [
        {"Alexander": "Alex…er", "Alexandra": "Alex…ra", "Alex": "Alex"},
        {"Alexander": "Alexan…", "Ben": "Ben"},
        {"Alexander-Maria": "Alex…er", "Alexandra-Maria": "Alex…ra"},
        {"Christian": "Chris…n", "Christiane": "Chris…e"},
        {"Anna Müller": "Ann…Mül", "Anna Meier": "Ann…Mei"},
        {"佐々木小次郎": "佐々…次", "佐々木小太郎": "佐々…太"},
    ],
)
def test_a_label_keeps_what_tells_the_names_apart(labels):
    assert names_within(7, labels) == labels


def test_labels_are_never_alike_and_do_not_depend_on_the_seats():
    luck = Random(1)
    for _ in range(300):
        pieces = ["Anna", "Lena", " ", "a", "…", "1", "木"]
        names = ["".join(luck.choices(pieces, k=luck.randint(1, 6))) for _ in range(10)]
        labels = names_within(7, names)
        assert len(set(labels.values())) == len(set(names)), names
        assert max(map(cell_len, labels.values())) <= 7
        assert names_within(7, reversed(names)) == labels
        cells = luck.randint(4, 20)
        labels = names_within(cells, names)
        assert len(set(labels.values())) == len(set(names)), (cells, names)
        assert max(map(cell_len, labels.values())) <= cells


def test_a_name_uses_the_room_that_it_has():
    names = ["Maximilian Huber", "Maximilian Meier", "Mohammed Mahmud"]
    assert list(names_within(15, names).values()) == [
        "Maximilian Hub…",
        "Maximilian Mei…",
        "Mohammed Mahmud",
    ]
    assert list(names_within(11, names).values()) == [
        "Maximil…Hub",
        "Maximil…Mei",
        "Mohammed M…",
    ]


def test_two_players_never_share_a_form_whatever_room_each_has():
    forms = [form for each in ever_shorter(HARD_NAMES).values() for form in each]
    assert len(set(forms)) == len(forms) > len(HARD_NAMES)


def forms_of_maximiliana(text):
    return set(re.findall(r"Max\w*…[\w.]{0,3}|Maximiliana[\w ]*…", text))


@pytest.mark.parametrize(("size", "cells"), [((80, 24), 9), ((100, 30), 12)], ids=str)
def test_every_screen_from_seating_to_recap_shortens_a_name_alike(size, cells):
    seen = set()
    for scene in screens("most").values():
        seen |= forms_of_maximiliana(screen_text(scene, size))
    usual = set(names_within(cells, HARD_NAMES[:2]).values())
    assert usual <= seen <= usual | set(names_within(7, HARD_NAMES[:2]).values())


def test_the_seating_shows_whole_names_whatever_the_last_game_called_them():
    scene = replace(screens("most")["seats"], language=load_language("de"))
    text = " ".join(screen_text(scene).split())
    assert "Wolfeschlegelsteinhausen III" in text
    assert "…" not in text


def test_the_chart_shortens_only_what_has_no_room():
    chart = dict.fromkeys([*HARD_NAMES[:2], "Mohammed Mahmud"], (40, 104))
    svg = chart_svg(chart, ENGLISH, Roster())
    assert re.findall(">104 (.*)<", svg) == [
        "Maximiliana W…III",
        "Maximiliana W…Jr.",
        "Mohammed Mahmud",
    ]
