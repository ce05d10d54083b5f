"""Checks of one setting's value. Each returns it, or says how to write it."""

import re
from collections.abc import Sequence

from companion.engine.errors import BadInput
from companion.engine.notation import tidy
from companion.language.language import ENGLISH
from companion.language.text import excerpt, one_of


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInput(f"{name} must be true or false, without quotes.")
    return value


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(f"{name} must be text. Put quotes around it.")
    return value


def address(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(f'{name} must be an address. Write {name} = "HOST:PORT".')
    return value


def reader_list(name: str, value: object) -> tuple[str, ...]:
    specs = [value] if isinstance(value, str) else value
    if not isinstance(specs, list) or not all(isinstance(s, str) for s in specs):
        raise BadInput(
            f'{name} must be a list of texts. Write it like {name} = ["rc522"].'
        )
    return tuple(specs)


def choice(name: str, value: object, choices: Sequence[str]) -> str:
    if (chosen := tidy(str(value))) in choices:
        return chosen
    allowed = ENGLISH.say(one_of(f'"{word}"' for word in choices))
    raise BadInput(f"{name} cannot be {excerpt(str(value))}. Use {allowed}.")


def pin(name: str, value: object) -> int:
    if number := re.fullmatch(r"(?:gpio|bcm)?([0-9]{1,3})", tidy(str(value))):
        return int(number[1])
    raise BadInput(
        f"The pin of {name} cannot be {excerpt(str(value))}. "
        "Write its GPIO number, like 17."
    )
