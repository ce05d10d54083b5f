"""A menu, for someone who cannot see it."""

from companion.engine.texts import each_with_number
from companion.engine.view import Recap
from companion.language.text import Text, Words, with_commas
from companion.scene.menu import Grid, Keypad, Menu


def menu_changes(menu: Menu, before: Menu | None) -> list[Words]:
    """What the listener has not just heard."""
    if menu.keypad:
        return _keypad_changes(menu, menu.keypad, before)
    item = menu.items[menu.cursor]
    if before is None or before.title != menu.title:
        return [*_contents(menu), item]
    if before.big != menu.big:
        return [menu.big] if menu.progress else [*_contents(menu), item]
    is_alike = (before.items, before.lines) == (menu.items, menu.lines)
    if is_alike and before.paging.on_show != menu.paging.on_show:
        return _numbered(menu)
    if menu.progress and menu.cursor == before.cursor:
        return []
    return [line for line in menu.lines if line not in before.lines] or [item]


def whole_menu(menu: Menu) -> list[Words]:
    """With what each row card would choose."""
    if menu.keypad:
        return _keypad_changes(menu, menu.keypad, None)
    at_the_arrow = Text("Confirm chooses: {item}", item=menu.items[menu.cursor])
    return [*_contents(menu), *_numbered(menu), at_the_arrow]


def highlights(recap: Recap | None) -> list[Words]:
    return [
        Text("{title}: {text}", title=highlight.title, text=highlight.text)
        for highlight in (recap.highlights if recap else ())
    ]


def _contents(menu: Menu) -> list[Words]:
    said = [menu.title, menu.big, *menu.lines, *(menu.read_out or _rows(menu.grid))]
    if menu.view:
        said += menu.view.happened
    if menu.recap:
        said += [_totals(menu.recap), *highlights(menu.recap)]
    return said


def _totals(recap: Recap) -> Words:
    latest = {name: totals[-1] for name, totals in recap.chart.items() if totals}
    if not latest:
        return ""
    return Text("Scores: {scores}", scores=with_commas(each_with_number(latest)))


def _rows(grid: Grid) -> list[Words]:
    """Each cell with its heading."""
    if not grid:
        return []
    (_, *headings), *rows = grid
    return [
        Text("{title}: {text}", title=title, text=_cells(headings, cells))
        for title, *cells in rows
    ]


def _cells(headings: list[Words], cells: list[Words]) -> Words:
    return with_commas(
        Text("{title}: {text}", title=name, text=cell)
        for name, cell in zip(headings, cells, strict=True)
        if cell != ""
    )


def _numbered(menu: Menu) -> list[Words]:
    return [
        Text("Row {row}: {keys}", row=number, keys=item)
        for number, item in menu.numbered().items()
    ]


def _keypad_changes(menu: Menu, keypad: Keypad, before: Menu | None) -> list[Words]:
    if before is None or (before.title, before.big) != (menu.title, menu.big):
        ending = Text("Confirm ends it, and Undo deletes.")
        return [menu.big, keypad.entered, *_numbered(menu), ending]
    if before.keypad == keypad:
        return [menu.items[menu.cursor]]
    return _numbered(menu)
