"""Finds every menu by choosing every item, and checks each on the way."""

import pkgutil
from functools import partial
from importlib import import_module

import companion.menus
from companion.language.language import ENGLISH
from companion.language.text import Name, Text
from companion.menus.dialogs import Notice
from companion.menus.home import Home
from companion.menus.page import Open, Page, Swap
from companion.menus.setup.seats import Seats
from companion.scene.menu import Menu
from companion.state.commands import CloseAll, MoveCursor, Several
from tests.support.driver import TableDriver, worded

MOST_UNDOS = 4
BLANK = Notice(Menu(""))
#: Beneath these, the menus are the same whichever game is on the table.
APART_FROM_THE_GAME = (Home, Seats)


def every_page():
    """The classes of page that the menus define, but for mere bases."""
    for module in pkgutil.walk_packages(companion.menus.__path__, "companion.menus."):
        import_module(module.name)
    found, waiting = set(), [Page]
    while waiting:
        page = waiting.pop()
        waiting += page.__subclasses__()
        if not page.__subclasses__() and page.__module__.startswith("companion."):
            found.add(page)
    return found


def _kind(words):
    """Items that differ only in a name or a number lead to the same kind of page."""
    if isinstance(words, Text):
        subjects = [each for _, each in words.fields[:1] if type(each) is Text]
        return words.message, *map(_kind, subjects)
    return type(words)


class Walk:
    """Depth first. After each item, the table and the open pages are put back."""

    def __init__(self, store, language, hand, on_each_page=None):
        self._on_each_page = on_each_page
        self._store, self._language, self._hand_type = store, language, hand
        self._tried = set()
        self.pages, self.declined = set(), set()

    def through(self, lay_table):
        self._lay_table = lay_table
        self._lay_afresh()
        if not self._table.menu:
            self._hand.press("menu")
        self._explore()

    def _lay_afresh(self):
        self._table = TableDriver(self._store, self._language)
        self._lay_table(self._table)
        self._hand = self._hand_type(self._table)
        self._as_laid = _state_of(self._table)

    def _put_back(self, pages):
        if _state_of(self._table) != self._as_laid:
            self._lay_afresh()
        if self._table.session.pages != pages:
            reopening = [
                Several(Open(BLANK), Swap(each.page), MoveCursor(each.cursor))
                for each in pages
            ]
            self._table.session.carry_out(Several(CloseAll(), *reopening))
            self._table.router.show()

    def _afresh(self, pages):
        self._put_back(pages)
        return self._table

    def _explore(self):
        pages, menu = self._table.session.pages, self._table.scene.menu
        self.pages.add(type(pages[-1].page))
        _check_headings(worded(menu, self._table.scene.language))
        where = self._where()
        if where not in self._tried:
            self._tried.add(where)
            self._answer_by_name_card(menu)
            if self._on_each_page:
                self._on_each_page(partial(self._afresh, pages))
        for item, label in enumerate(menu.items):
            if (where, _kind(label)) not in self._tried:
                self._tried.add((where, _kind(label)))
                self._put_back(pages)
                if ENGLISH.say(label).startswith("No,"):
                    self._decline(item)
                else:
                    self._try(item)

    def _where(self):
        """The first menus differ from table to table, the later only by the game."""
        scene, pages = self._table.scene, self._table.session.pages
        if any(isinstance(each.page, APART_FROM_THE_GAME) for each in pages):
            setting = bool(scene.view)
        elif len(pages) <= 2:
            setting = self._lay_table
        else:
            setting = scene.view and scene.view.game
        return setting, type(pages[-1].page), _page_of(scene)

    def _try(self, item):
        table = self._table
        before, depth = table.scene, len(table.session.pages)
        tags = self._store.tags.everything()
        self._hand.pick(item)
        if self._store.tags.everything() != tags:
            table.with_decks()  # or a corrected sticker would no longer steer
        while _asks_the_next_player(table.scene, before):
            before = table.scene
            self._hand.pick(item)
        if table.menu and _page_of(table.scene) != _page_of(before):
            reached = table.session.pages
            self._leave(depth, before)
            self._put_back(reached)
            self._explore()

    def _leave(self, depth, before):
        table = self._table
        went_deeper = len(table.session.pages) > depth
        for _ in range(MOST_UNDOS):
            if len(table.session.pages) > depth:
                self._hand.press("undo")
        assert len(table.session.pages) <= depth, f"Undo does not leave {table.menu}"
        if went_deeper and _state_of(table) == self._as_laid:
            kinds = [
                list(map(_kind, each.menu.items)) for each in (before, table.scene)
            ]
            assert kinds[0] == kinds[1], "Undo changed the items' numbers"

    def _answer_by_name_card(self, menu):
        names = [item.name for item in menu.items if isinstance(item, Name)]
        if names:
            answer = self._table.press(f"@{names[0].upper()}").answer
            assert not answer.startswith("A menu is open"), f"No name card: {menu}"

    def _decline(self, item):
        """Confirm with the arrow on No must do nothing but close the question."""
        table, question = self._table, self._table.menu
        depth = len(table.session.pages)
        for _ in question.items:
            if table.menu.cursor != item:
                self._hand.press("pass")
        state = _state_of(table)
        self._hand.press(self._hand.yes)
        assert (len(table.session.pages), _state_of(table)) == (depth - 1, state)
        self.declined.add(question.big)


def _check_headings(menu):
    headings = [menu.title, menu.big, *menu.lines[:1]]
    said = [each.casefold().strip(".!?") for each in headings if each]
    assert len(said) == len(set(said)), f"A heading is said twice: {headings}"


def _state_of(table):
    now = table.session.state()
    game = now.game and (now.game.id, now.game.inputs)
    return game, now.unknown_uid, now.language, now.readers, table.process.left


def _asks_the_next_player(scene, before):
    is_alike = _page_of(scene) == _page_of(before)
    return is_alike and scene.menu.keypad and scene.menu.big != before.menu.big


def _page_of(scene):
    return scene.menu and (_kind(scene.menu.title), _kind(scene.menu.big))
