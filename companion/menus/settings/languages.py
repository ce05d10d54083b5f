"""The choice of language."""

from dataclasses import dataclass

from companion.engine.inputs import Input
from companion.language.catalogues import available_languages, load_language, own_name
from companion.language.text import Joint, Listed, Text
from companion.menus.page import BACK, Entry, Open, Page
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, Several, UseLanguage
from companion.state.table_state import TableState

TITLE = Text("Language")


def language_entry() -> Entry:
    """It names the languages, for someone who cannot read the one in use."""
    names = Listed(tuple(map(own_name, available_languages())), Joint.SLASH)
    return Entry(Text("Language: {names}", names=names), Open(Languages()))


class Languages(Page):
    """Each language under its own name."""

    yields_to_play = True

    def menu(self, table: TableState) -> Menu:
        return Menu(
            TITLE, own_name(table.language.code), languages=tuple(available_languages())
        )

    def entries(self, table: TableState) -> list[Entry]:
        return [*_choices(), BACK]


@dataclass(frozen=True)
class FirstLanguage(Page):
    """The question of the first start, asked in every language at once."""

    #: Takes the tags, since a table with only cards must enrol some to answer.
    beneath: Page

    def menu(self, table: TableState) -> Menu:
        languages = [load_language(code) for code in available_languages()]
        titles = tuple(language.say(TITLE) for language in languages)
        advice = self.beneath.menu(table).lines if table.readers else ()
        lines = tuple(language.say(line) for line in advice for language in languages)
        return Menu(
            Listed(titles, Joint.SLASH),
            lines=lines,
            languages=tuple(available_languages()),
        )

    def entries(self, table: TableState) -> list[Entry]:
        return _choices()

    def on_input(self, table: TableState, given: Input) -> Command | None:
        return self.beneath.on_input(table, given) if given.origin.uid else None


def _choices() -> list[Entry]:
    return [
        Entry(own_name(code), Several(Close(), UseLanguage(code)))
        for code in available_languages()
    ]
