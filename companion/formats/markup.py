"""HTML and SVG from Jinja2 templates, in which users' text stays text.

A template holds no sentence. It is given `Words`, and `{{ value }}` puts them into the
language, so that every message is a `Text` in Python, where Babel finds it.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from companion.language.language import Language
from companion.language.text import Average, Fact, Listed, Name, Text

if TYPE_CHECKING:
    from jinja2 import Environment

#: The `Words` that are no plain string or number.
UNWORDED = Text | Name | Average | Listed | Fact


def render(
    template: str, language: Language, /, package: str = __package__, **values: Any
) -> str:
    """Fill in a file of that package's `templates` folder. It may include ours."""
    found = _environment(package, language).get_template(template)
    return found.render(values)


@cache
def _environment(package: str, language: Language) -> "Environment":
    # Slow to load.
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    def worded(value: object) -> object:
        return language.say(value) if isinstance(value, UNWORDED) else value

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=worded,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["language"] = language.code
    return environment
