"""Finds every message in the source, and brings a catalogue up to date with them.

python -m companion.language.extract CODE
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from companion.language.catalogues import TRANSLATIONS
from companion.language.text import Plural, Text, TextIn

SOURCE = Path(__file__).parents[1]
_KINDS = (Text.__name__, TextIn.__name__, Plural.__name__)


def source_messages(folder: Path = SOURCE) -> Catalog:
    """Babel's own extractor passes over a message that is no literal. This raises."""
    messages = Catalog()
    for path in sorted(folder.rglob("*.py")):
        place = path.relative_to(folder.parent).as_posix()
        for kind, call in _calls(path):
            first_two = [_literal(argument, place) for argument in call.args[:2]]
            if kind == Plural.__name__:
                messages.add(tuple(first_two), locations=[(place, 0)])
            elif kind == TextIn.__name__:
                context, message = first_two
                messages.add(message, context=context, locations=[(place, 0)])
            else:
                messages.add(first_two[0], locations=[(place, 0)])
    return messages


def read_catalogue(code: str) -> Catalog:
    with (TRANSLATIONS / f"{code}.po").open("rb") as file:
        return read_po(file)


def update_catalogue(code: str) -> Catalog:
    """New messages are added empty, and those no longer used are dropped."""
    path = TRANSLATIONS / f"{code}.po"
    known = read_catalogue(code) if path.exists() else Catalog(code)
    updated = Catalog(code, fuzzy=False, header_comment="# Card Table Companion")
    for message in source_messages():
        if message.id:
            old = known.get(message.id, message.context)
            updated.add(
                message.id,
                old.string if old else None,
                locations=message.locations,
                user_comments=old.user_comments if old else (),
                context=message.context,
            ).flags.clear()
    write_catalogue(updated, path)
    return updated


def write_catalogue(catalogue: Catalog, path: Path) -> None:
    """With a header of its own, since Babel's names a date and a translator."""
    header = (
        'msgid ""\nmsgstr ""\n'
        f'"Language: {catalogue.locale}\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.write(header.encode())
        write_po(file, catalogue, width=0, omit_header=True, include_lineno=False)


def _calls(path: Path) -> Iterator[tuple[str, ast.Call]]:
    nodes = ast.walk(ast.parse(path.read_bytes()))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _KINDS:
            yield call.func.id, call


def _literal(argument: ast.expr, place: str) -> str:
    if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
        return argument.value
    raise ValueError(
        f"{place}:{argument.lineno}: a message must be a literal. "
        "Make what varies a field."
    )


if __name__ == "__main__":
    for code in sys.argv[1:]:
        messages = [message for message in update_catalogue(code) if message.id]
        empty = [m for m in messages if not m.string or "" in tuple(m.string)]
        print(f"{code}.po: {len(messages)} messages, {len(empty)} to translate")
