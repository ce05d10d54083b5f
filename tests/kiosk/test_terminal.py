"""The font and the command that each display gets. `tests/boot` runs the real ones."""

import os
from pathlib import Path

import pytest

from companion.kiosk.terminal import (
    CannotShow,
    cage_command,
    cage_environment,
    cell_for,
)
from hardware.display import Display, find_display
from tests.support.debian import write_files

CARD = Path("/dev/dri/card1")
UPRIGHT = Display("DSI-1", 720, 1280, CARD)
BESIDE_A_MONITOR = Display("DSI-1", 800, 480, CARD, neighbours=("HDMI-A-1",))


@pytest.fixture
def cage_has(tmp_path, monkeypatch):
    def install(option):
        (tmp_path / "cage").write_text(f"#!/bin/sh\necho 'Usage:\n {option}\tfor'\n")
        (tmp_path / "cage").chmod(0o755)

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return install


@pytest.mark.parametrize(
    ("pixels", "cells"),
    [
        ((800, 480), (100, 30)),
        ((1024, 600), (102, 30)),
        ((720, 1280), (106, 30)),
        ((1024, 768), (102, 38)),
        ((1920, 1080), (120, 33)),
        ((3840, 2160), (120, 33)),
    ],
)
def test_every_display_holds_at_least_100_by_30_cells(pixels, cells):
    display = Display("HDMI-A-1", *pixels, CARD)
    cell, (across, down) = cell_for(display), display.picture_size
    assert (across // cell.width, down // cell.height) == cells


def test_bookworms_cage_turns_the_picture_but_cannot_leave_a_display_out(cage_has):
    cage_has("-r")
    assert cage_command(UPRIGHT, ["table"]).count("-r") == 1
    with pytest.raises(CannotShow, match="two displays"):
        cage_command(BESIDE_A_MONITOR, ["table"])


def test_a_later_cage_leaves_both_to_wlr_randr(cage_has):
    cage_has("-m")
    assert "DSI-1 --transform 90 &&" in cage_command(UPRIGHT, ["table"])[-1]
    assert "HDMI-A-1 --off &&" in cage_command(BESIDE_A_MONITOR, ["table"])[-1]


def found_in(root, modes, kernel_line="", console_turn=0):
    write_files(
        root,
        {
            "proc/cmdline": kernel_line,
            "sys/class/graphics/fbcon/rotate": f"{console_turn}\n",
            "sys/class/drm/card1-DSI-1/status": "connected\n",
            "sys/class/drm/card1-DSI-1/modes": modes,
        },
    )
    return find_display(root)


@pytest.mark.parametrize(
    ("console_turn", "quarters_by_cage"), [(0, 0), (2, 2)], ids=["Pi 4", "Pi 5"]
)
def test_an_upside_down_display_is_turned_once_with_its_touches(
    cage_has, tmp_path, console_turn, quarters_by_cage
):
    cage_has("-r")
    display = found_in(
        tmp_path, "800x480", "video=DSI-1:800x480,rotate=180", console_turn
    )
    assert cage_command(display, ["table"]).count("-r") == quarters_by_cage
    assert cage_environment("tty1", display, tmp_path)["COMPANION_CAGE"] == "tty1:180"


def test_a_4k_television_is_run_at_full_hd_where_cage_allows_it(cage_has, tmp_path):
    television = found_in(tmp_path, "3840x2160\n1920x1080\n")
    cage_has("-m")
    command = cage_command(television, ["table"])[-1]
    assert "--mode 1920x1080 &&" in command
    assert "line-height=32px" in command
    cage_has("-r")
    assert "--override=line-height=64px" in cage_command(television, ["table"])


@pytest.mark.parametrize("own", ["1920x1200", "2560x1440", "720x1280"])
def test_a_display_below_4k_keeps_its_own_size(cage_has, tmp_path, own):
    cage_has("-m")
    monitor = found_in(tmp_path, f"{own}\n1920x1080\n")
    assert "1920x1080" not in cage_command(monitor, ["table"])[-1]
