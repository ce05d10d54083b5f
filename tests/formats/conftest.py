import pytest

from companion.formats.text import read_lines


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        (tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return read_lines(tmp_path / name)

    return save
