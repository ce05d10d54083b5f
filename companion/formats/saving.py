"""The one way to save a file that somebody asked for."""

from pathlib import Path

from companion.engine.errors import BadInput
from companion.formats.text import write_bytes
from companion.language.text import Text, Words
from companion.storage.data_directory import find_data_directory, is_no_place_to_save

#: Other programs would refuse text under these names.
_NEVER_TEXT = frozenset(
    {".pdf", ".png", ".jpg", ".jpeg", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods"}
)
#: What text is saved as.
WEB_PAGE, SPREADSHEET = ".html", ".csv"


def save_file(path: Path, content: str | bytes, kind: str = WEB_PAGE) -> Words:
    """Gives the sentence to show, which says if a file was replaced."""
    if is_no_place_to_save(path, find_data_directory()):
        raise BadInput(
            Text(
                "Nothing was saved: {path} is a folder, or holds the companion's own "
                "data. Choose another name.",
                path=str(path),
            )
        )
    if isinstance(content, str):
        _check_name_of_text(path, kind)
        content = content.encode()
    replaces = path.exists()
    write_bytes(path, content)
    if replaces:
        return Text(
            "Saved as {path}, in place of the file that was there.", path=str(path)
        )
    return Text("Saved as {path}", path=str(path))


def _check_name_of_text(path: Path, kind: str) -> None:
    if path.suffix.lower() not in _NEVER_TEXT:
        return
    if kind == SPREADSHEET:
        raise BadInput(
            Text(
                "Nothing was saved: this is CSV, and cannot be a {kind} file. Use a "
                "name ending in .csv. Every spreadsheet opens that.",
                kind=path.suffix,
            )
        )
    raise BadInput(
        Text(
            "Nothing was saved: a web page cannot be a {kind} file. Use a name "
            "ending in .html. A browser can then print it, or save it as a PDF.",
            kind=path.suffix,
        )
    )
