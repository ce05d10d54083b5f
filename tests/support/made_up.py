"""A language with no Latin letter, in which any English that is left stands out."""

import io
import re
import string
from functools import cache
from gettext import GNUTranslations

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from companion.language.language import Language
from tests.support.messages import source_messages

_LETTERS = "абцдефгхийклмнопярстувшжыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
#: Its lists are Russian, which Babel knows.
LOCALE = "ru"


def disguised(message):
    pieces = re.split(r"(\{.*?\})", message)
    return "".join(p if p.startswith("{") else p.translate(_CYRILLIC) for p in pieces)


@cache
def made_up_language():
    catalogue = Catalog(LOCALE, fuzzy=False)
    for message in filter(lambda message: message.id, source_messages()):
        if message.pluralizable:
            one, many = map(disguised, message.id)
            catalogue.add(message.id, (one, many, many))
        else:
            catalogue.add(message.id, disguised(message.id), context=message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return Language(LOCALE, GNUTranslations(compiled))
