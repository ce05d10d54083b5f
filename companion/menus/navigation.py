"""How the game's own words work a menu, so that it needs no cards or buttons of its own."""

from dataclasses import replace

from companion.engine.contract import Refused
from companion.engine.words import ROWS
from companion.games.decks import CONTROLS
from companion.menus.desk import Page
from companion.scene.scene import GROUP, Menu

STEPS = {
    "pass": 1,
    "next": 1,
    "cheat": -1,
    "previous": -1,
    "below": GROUP,
    "above": -GROUP,
}
PICKS = ("confirm", "honest")


def is_navigation(word: str) -> bool:
    """Typed on a page that asks for a name, these still steer."""
    return word in (*CONTROLS, *STEPS, "back", "help", "phones")


def navigate(page: Page, word: str) -> bool:
    """Whether the word meant something on this page."""
    if page.on_word(word):
        return True
    entries = page.entries()
    cursor = min(page.cursor, len(entries) - 1)
    direct = next(
        (index for index, entry in enumerate(entries) if entry.word == word), None
    )
    if direct is not None:
        pick(page, direct)
    elif word in ("undo", "back"):
        page.back()
    elif word in STEPS and len(entries) == 1:
        raise Refused("This screen is in the way. Close it with Undo first.")
    elif word in STEPS:
        page.cursor = (cursor + STEPS[word]) % len(entries)
    elif word in PICKS:
        pick(page, cursor)
    elif word in ROWS:
        pick(page, cursor - cursor % GROUP + ROWS.index(word))
    else:
        return False
    return True


def pick(page: Page, index: int) -> None:
    entries = page.entries()
    if not 0 <= index < len(entries):
        raise Refused("Nothing has that number. Choose one of those shown.")
    page.cursor = index
    entries[index].act()


def drawn(page: Page) -> Menu:
    items = tuple(entry.label for entry in page.entries())
    return replace(page.menu(), items=items, cursor=min(page.cursor, len(items) - 1))
