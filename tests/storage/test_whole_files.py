"""A file is replaced whole or not at all, even if the power fails."""

import os
from pathlib import Path

import pytest

from companion.storage.whole_files import drafting


def test_the_content_is_flushed_before_the_rename_and_the_folder_after(
    tmp_path, monkeypatch
):
    path, flushes = tmp_path / "file", []

    def note(descriptor):
        flushed = Path(f"/proc/self/fd/{descriptor}")
        flushes.append((flushed.is_dir() or flushed.read_text(), path.read_text()))

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", note)
    with drafting(path) as draft:
        draft.write_text("new")
    assert flushes == [("new", "old"), (True, "new")]


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    def fill_the_disk():
        with drafting(tmp_path / "file") as draft:
            draft.write_text("ne")
            raise OSError("full")

    (tmp_path / "file").write_text("old")
    with pytest.raises(OSError, match="full"):
        fill_the_disk()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_file_that_came_meanwhile_can_be_kept(tmp_path):
    with drafting(tmp_path / "file", replaces=False) as draft:
        draft.write_text("ours")
        (tmp_path / "file").write_text("theirs")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["theirs"]
