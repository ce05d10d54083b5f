"""Each catalogue holds exactly the source's messages, with their fields."""

from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import read_po

from companion.language.catalogues import TRANSLATIONS, available_languages
from run import KEYWORDS
from tests.support.messages import source_messages
from tests.support.released import PROJECT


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
    with (TRANSLATIONS / f"{code}.po").open("rb") as file:
        found = faults(read_po(file), source_messages())
    assert found == [], "Run: python3 run.py messages"


def test_pybabel_finds_every_message():
    keywords = parse_keywords(KEYWORDS.split())
    extracted = extract_from_dir(PROJECT / "companion", keywords=keywords)
    found = {(context, message) for _, _, message, _, context in extracted}
    assert found == by_key(source_messages()).keys()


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
    assert set(faults(catalogue, source_messages(tmp_path))) == {
        ("unused", (None, "Old")),
        ("fields differ", (None, "Row {row}")),
        ("missing", (None, "Lost")),
        ("missing", (None, ("{count} ant", "{count} ants"))),
    }


def test_a_message_that_is_no_literal_is_refused(tmp_path):
    (tmp_path / "texts.py").write_text('Text(f"Row {row}")')
    with pytest.raises(ValueError, match=r"texts\.py:1: a message must be a literal"):
        source_messages(tmp_path)
