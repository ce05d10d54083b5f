"""What keeps the source easy to find one's way in. pyproject.toml has the layers."""

import ast
from collections import Counter
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support.released import PROJECT


@cache
def modules(root=PROJECT):
    """Each dotted name, with `.__init__` for a package's own file, and its tree."""
    paths = [*root.glob("companion/**/*.py"), *root.glob("hardware/**/*.py")]
    names = (".".join(path.relative_to(root).with_suffix("").parts) for path in paths)
    trees = (ast.parse(path.read_bytes()) for path in paths)
    return dict(zip(names, trees, strict=True))


def imported_by(tree, known):
    """Inside functions and under `TYPE_CHECKING` too."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                yield from (file_of(each.name, known) for each in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                assert level == 0, "Imports are absolute here."
                for each in names:
                    submodule = file_of(f"{module}.{each.name}", known)
                    yield submodule or file_of(module, known)


def file_of(module, known):
    return next(
        (name for name in (module, f"{module}.__init__") if name in known), None
    )


def circle_among(known):
    imports = {name: set(imported_by(tree, known)) for name, tree in known.items()}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_no_files_import_each_other_in_a_circle():
    assert circle_among(modules()) == []


@pytest.mark.parametrize(
    "back", ["if TYPE_CHECKING:\n from p.a import A", "def f():\n from p import a"]
)
def test_a_hidden_circle_is_found(back):
    known = {"p.a": ast.parse("import p.b"), "p.b": ast.parse(back)}
    assert set(circle_among(known)) == {"p.a", "p.b"}


def test_each_package_and_module_says_what_it_is_for():
    folders = {name.rpartition(".")[0] for name in modules()}
    assert {name for name in folders if f"{name}.__init__" not in modules()} == set()
    silent = {name for name, tree in modules().items() if not ast.get_docstring(tree)}
    assert silent <= {"companion.__main__"}


def test_no_class_name_is_used_twice():
    uses = Counter(
        node.name
        for tree in modules().values()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in uses.items() if count > 1] == []
