"""Each catalogue holds exactly the source's messages, with their fields."""

from functools import cache
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from companion.language.catalogues import available_languages
from companion.language.extract import read_catalogue, source_messages

in_source = cache(source_messages)


def fields(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def by_key(catalogue):
    return {(each.context, each.id): each for each in catalogue if each.id}


def faults(catalogue, source):
    wanted, held = by_key(source), by_key(catalogue)
    found = [("unused", key) for key in held.keys() - wanted.keys()]
    for key, message in wanted.items():
        entry = held.get(key)
        if message.pluralizable:
            english, forms = message.id[1], entry.string if entry else ()
            optional = {"count"}  # as in "one card"
        else:
            english, forms = message.id, (entry.string,) if entry else ()
            optional = set()
        if not forms or not all(forms) or entry.fuzzy:
            found.append(("missing", key))
        elif fields(forms[-1]) != fields(english) or any(
            fields(form) | optional != fields(english) | optional for form in forms
        ):
            found.append(("fields differ", key))
    return found


@pytest.mark.parametrize("code", available_languages()[1:])
def test_a_catalogue_fits_the_source(code):
    remedy = f"python -m companion.language.extract {code}"
    assert faults(read_catalogue(code), in_source()) == [], remedy


def test_each_kind_of_fault_is_found(tmp_path):
    (tmp_path / "texts.py").write_text(
        'Text("Row {row}", row=Text("Lost"))\n'
        'Text("Sound")\n'
        'Plural("{count} ant", "{count} ants", 2)'
    )
    catalogue = Catalog("de")
    catalogue.add("Row {row}", "Reihe {reihe}")
    catalogue.add("Sound", "Heil")
    catalogue.add("Old", "Alt")
    catalogue.add(("{count} ant", "{count} ants"), ("eine Ameise", ""))
    assert faults(catalogue, source_messages(tmp_path)) == [
        ("unused", (None, "Old")),
        ("fields differ", (None, "Row {row}")),
        ("missing", (None, "Lost")),
        ("missing", (None, ("{count} ant", "{count} ants"))),
    ]


def test_a_message_that_is_no_literal_is_refused(tmp_path):
    (tmp_path / "texts.py").write_text('Text(f"Row {row}")')
    with pytest.raises(ValueError, match=r"texts\.py:1: a message must be a literal"):
        source_messages(tmp_path)
