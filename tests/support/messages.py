"""The messages in the source, found independently of `pybabel`."""

import ast
from functools import cache

from babel.messages.catalog import Catalog

from tests.support.released import PROJECT

KINDS = ("Text", "TextIn", "Plural")


@cache
def source_messages(folder=PROJECT / "companion"):
    """`pybabel` passes over a message that is no literal. This raises."""
    messages = Catalog()
    for path in folder.rglob("*.py"):
        for call in filter(_is_a_message, ast.walk(ast.parse(path.read_bytes()))):
            literals = [_literal(argument, path) for argument in call.args[:2]]
            match call.func.id:
                case "Plural":
                    messages.add(tuple(literals))
                case "TextIn":
                    messages.add(literals[1], context=literals[0])
                case "Text":
                    messages.add(literals[0])
    return messages


def _is_a_message(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in KINDS


def _literal(argument, path):
    if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
        return argument.value
    raise ValueError(
        f"{path}:{argument.lineno}: a message must be a literal. "
        "Make what varies a field."
    )
