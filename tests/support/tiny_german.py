"""A catalogue of two messages, in place of the real ones."""

from contextlib import contextmanager
from unittest import mock

from companion.language import catalogues

_CATALOGUE = r"""
msgid ""
msgstr "Language: de\nContent-Type: text/plain; charset=utf-8\n"

msgid "Tap the start card of row {row}."
msgstr "Startkarte {row}"

msgid "Live"
msgstr "Aktuell"
"""


@contextmanager
def tiny_german(folder):
    (folder / "de.po").write_text(_CATALOGUE)
    catalogues.load_language.cache_clear()
    try:
        with mock.patch.object(catalogues, "TRANSLATIONS", folder):
            yield
    finally:
        catalogues.load_language.cache_clear()
