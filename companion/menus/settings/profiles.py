"""The players: each one's name card, badge and reading."""

from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.game import CardGroup
from companion.engine.inputs import Input, Player
from companion.engine.names import clean_name, find_name
from companion.engine.notation import spell
from companion.games.decks import CONTROL_DECK, Deck
from companion.language.text import Name, Text, Words, with_commas
from companion.menus.dialogs import Choose
from companion.menus.enrolment.enrol import enrolment
from companion.menus.entry.alphabets import first_alphabet
from companion.menus.entry.ask_name import AskName, new_name, typed_name
from companion.menus.page import BACK, Entry, Open, Page
from companion.menus.setup.players import known_names, names_in_use, names_with_a_card
from companion.scene.badges import COLOURS, PICTURES, Badge
from companion.scene.menu import Menu
from companion.scene.roster import Profile
from companion.state.commands import (
    Close,
    Command,
    ForgetProfile,
    Meet,
    MoveCursor,
    SaveProfile,
    Say,
    Several,
)
from companion.state.table_state import TableState

NAME_CARDS, PROFILES = Text("Enrol name cards"), Text("Pictures and readings of names")


@dataclass(frozen=True)
class Whose(Page):
    """Asks for a player, who may be new. A name card answers too."""

    title: Words
    question: Words
    #: Fixed while the page is open, so that each name keeps its number.
    names: tuple[str, ...]

    def chosen(self, table: TableState, name: str) -> Page:
        raise NotImplementedError

    def label(self, table: TableState, name: str) -> Words:
        return Name(name)

    def menu(self, table: TableState) -> Menu:
        return Menu(self.title, self.question, ask=Text("A name"))

    def entries(self, table: TableState) -> list[Entry]:
        choose = partial(self._choose, table)
        known = [
            Entry(self.label(table, name), partial(choose, name)) for name in self.names
        ]
        return [*known, new_name(table, self.title, choose), BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        return self._choose(table, action.name) if isinstance(action, Player) else None

    def on_text(self, table: TableState, line: str) -> Command | None:
        name = typed_name(line)
        return None if name is None else self._choose(table, name)

    def _choose(self, table: TableState, text: str) -> Command:
        name = clean_name(text)
        return Several(Meet((name,)), Open(self.chosen(table, name)))


class NameCards(Whose):
    """Enrols a name card as a deck of one, and shows whose are done."""

    def label(self, table: TableState, name: str) -> Words:
        if find_name(name, names_with_a_card(table)):
            return Text("{player} (done)", player=Name(name))
        return Name(name)

    def menu(self, table: TableState) -> Menu:
        menu = super().menu(table)
        if not (done := names_with_a_card(table)):
            return menu
        line = Text("Done: {players}", players=with_commas(map(Name, done)))
        return replace(menu, lines=(line,))

    def chosen(self, table: TableState, name: str) -> Page:
        cards = {spell(Player(name)): Text("{player}'s card", player=Name(name))}
        group = CardGroup(Text("name cards"), cards, in_box=1)
        deck = Deck(CONTROL_DECK.name, Text("a name card"), (group,))
        return replace(enrolment(table.tags, deck), ending=ProfilePage(name))


class Profiles(Whose):
    """Leads to a player's picture, colour and reading."""

    def chosen(self, table: TableState, name: str) -> Page:
        return ProfilePage(name)


@dataclass(frozen=True)
class ProfilePage(Page):
    """For a card that was printed elsewhere, or a name that the voice gets wrong."""

    name: str

    def menu(self, table: TableState) -> Menu:
        how = Text("If the name card has another picture or colour, change it here.")
        return Menu(PROFILES, Name(self.name), (how,))

    def entries(self, table: TableState) -> list[Entry]:
        profile = table.roster.profile(self.name)
        picture, colour = profile.badge.picture, profile.badge.colour
        pictures = {each.name: Badge(each, colour) for each in PICTURES}
        colours = {each.name: Badge(picture, each) for each in COLOURS}
        entries = [
            Entry(Text("Done"), Close()),
            Entry(
                Text("Picture: {picture}", picture=picture.name),
                _choose_badge(profile, Text("Which picture?"), pictures),
            ),
            Entry(
                Text("Colour: {colour}", colour=colour.name),
                _choose_badge(profile, Text("Which colour?"), colours),
            ),
            _reading_entry(table, profile),
            Entry(Text("Forget this name"), partial(self._forget, table)),
        ]
        if profile.reading:
            forget = SaveProfile(replace(profile, reading=""))
            entries.append(Entry(Text("Say the name as it is written"), forget))
        return entries

    def _forget(self, table: TableState) -> Command:
        """For a name that was misspelt. One that is in use must keep its badge."""
        player = Name(self.name)
        if find_name(self.name, names_in_use(table)):
            raise Refused(
                Text(
                    "{player} has a name card or played lately, so the name stays.",
                    player=player,
                )
            )
        news = Text("{player} is forgotten.", player=player)
        return Several(Close(), Close(), ForgetProfile(self.name), Say(news))


def name_cards(table: TableState) -> Entry:
    page = partial(NameCards, NAME_CARDS, Text("Whose card?"))
    return Entry(NAME_CARDS, lambda: Open(page(known_names(table))))


def profiles(table: TableState) -> Entry:
    page = partial(Profiles, PROFILES, Text("Whose name?"))
    return Entry(PROFILES, lambda: Open(page(known_names(table))))


def _choose_badge(
    profile: Profile, question: Words, badges: dict[Words, Badge]
) -> Command:
    entries = [
        Entry(label, Several(SaveProfile(replace(profile, badge=badge)), Close()))
        for label, badge in badges.items()
    ]
    # A badge that an earlier version gave may no longer be on offer.
    places = {badge: place for place, badge in enumerate(badges.values())}
    now = places.get(profile.badge, 0)
    return Several(Open(Choose(Menu(PROFILES, question), entries)), MoveCursor(now))


def _reading_entry(table: TableState, profile: Profile) -> Entry:
    page = AskName(
        title=PROFILES,
        question=Text("How is {player} said?", player=Name(profile.name)),
        alphabet=first_alphabet(table.language),
        then=lambda reading: SaveProfile(replace(profile, reading=reading)),
    )
    if profile.reading:
        return Entry(Text("Reading: {reading}", reading=profile.reading), Open(page))
    return Entry(Text("Give the voice a reading"), Open(page))
