"""The session: the only thing that changes the running game."""

import secrets
from dataclasses import replace

from companion.engine.computer_hands import Deal
from companion.engine.entries import Batch, Entry, Rewrite
from companion.engine.errors import Refused
from companion.engine.events import Events
from companion.engine.inputs import Control, Input
from companion.engine.mats import TurnUp
from companion.engine.setup import MOST_INPUTS
from companion.engine.timeline import Timeline
from companion.engine.view import View
from companion.formats.settings import Settings
from companion.language.language import ENGLISH, Language
from companion.language.text import Text, Words, sentences
from companion.mending.misdeal import Misdeal
from companion.mending.slips import Doubt, Tapping
from companion.menus.home import Home
from companion.menus.mending.inquiry_page import follow
from companion.menus.navigation import OpenPage
from companion.menus.page import Open, Page, Swap
from companion.outputs.voice.readings import reading
from companion.scene.scene import Answer, Outcome, Scene, Stamp
from companion.scene.voice import FULL, VoiceSettings
from companion.state import commands
from companion.state.commands import Command
from companion.state.table_state import TableState
from companion.storage.journal import StoredGame
from companion.storage.store import Store
from companion.table.answers import answer_to
from companion.table.careful import Doubts
from companion.table.computer_seats import for_a_computer, while_it_thinks
from companion.table.equipment import Equipment, ProcessControl
from companion.table.meaning import names_to_choose
from companion.table.pace import Pace
from companion.table.reviews import Reviews
from companion.table.seating import lay_from_the_middle


class Session:
    """Holds the game on the table and the open pages, and carries out commands.

    Others read it through `state` and `scene`. Not for two threads at once.
    """

    def __init__(
        self,
        store: Store,
        process: ProcessControl,
        game: StoredGame | None = None,
        language: Language = ENGLISH,
        settings: Settings | None = None,
        pace: Pace | None = None,
    ) -> None:
        self._store = store
        self._process = process
        self._game = game
        self.equipment = Equipment(store, process, language, settings or Settings())
        self.equipment.note_players(game.timeline.match.totals if game else ())
        self.reviews = Reviews(store.journal)
        self._pages: list[OpenPage] = []
        self._unknown_uid: str | None = None
        self._pointed = 0
        self._doubts = Doubts(pace or Pace())
        self._answer: Answer | None = None
        self._events: Events = game.timeline.events if game else ()
        # Random, so that no id of an earlier run comes back.
        self._run = secrets.token_hex(6)
        self._accepted = 0

    def state(self) -> TableState:
        return TableState(
            game=self._game,
            tags=self._store.tags,
            games=self._store.journal,
            reviews=self.reviews,
            readers=self.equipment.readers,
            unknown_uid=self._unknown_uid,
            pointed=self._pointed,
            can_power_off=self._process.can_power_off,
            web_url=self._process.web_url,
            phones=self._process.phones,
            language=self.equipment.language,
            settings=self.equipment.settings,
            roster=self.equipment.roster,
            doubt=self._doubts.current,
        )

    @property
    def pages(self) -> tuple[OpenPage, ...]:
        """The open pages, the top one last. With no game, there is always one."""
        if not self._game and not self._pages:
            self._open(Home())
        return tuple(self._pages)

    @property
    def id(self) -> str:
        """Of the latest scene."""
        return f"{self._run}-{self._accepted}"

    @property
    def was_turned_down(self) -> bool:
        """Whether the latest input came to nothing. One that waits did not."""
        answer = self._answer
        return answer is not None and answer.is_refusal and not answer.waits

    def scene(self, fresh: bool = False) -> Scene:
        table, game, pages = self.state(), self._game, self.pages
        return Scene(
            view=_view_of(table) if game else None,
            menu=pages[-1].drawn(table) if pages else None,
            answer=self._answer,
            question=None if pages else table.question,
            fresh=fresh,
            id=self.id,
            events=self._events,
            readers=table.readers,
            pointed=self._pointed if names_to_choose(table) else None,
            stamp=Stamp(game.uuid, game.started, game.ended) if game else None,
            web_url=table.web_url,
            language=table.language,
            roster=table.roster,
            review=self.reviews.so_far(game),
            animated=table.settings.animations,
            points_left=table.settings.points_left,
            voice=VoiceSettings(
                is_on=table.settings.voice,
                is_full=table.settings.voice_mode == FULL,
                device=table.settings.voice_device,
            ),
        )

    def accept(self, command: Command) -> None:
        """Carry out what an input asked for. If that raises, call `refuse`."""
        if isinstance(command, commands.ReadOut):
            self._read_out(command.request)
            return
        self._answer = Answer(Outcome.DONE)
        game_before = self._game
        self.carry_out(command)
        self._accepted += 1
        if self._game is game_before:
            self._events = ()

    def note_unknown_tag(self, uid: str) -> None:
        """It can be made a card's new sticker, until the game moves on."""
        self._unknown_uid = uid

    def refuse(self, reason: Words, gently: bool = False) -> None:
        outcome = Outcome.QUESTIONED if gently else Outcome.REFUSED
        self._answer = Answer(outcome, reason)

    def carry_out(self, command: Command) -> None:
        match command:
            case commands.Several(parts):
                for part in parts:
                    self.carry_out(part)
            case commands.Say(text):
                self._say(text)
            case commands.ReadOut(request):
                self._read_out(request)
            case commands.Ask(text):
                self._answer = Answer(Outcome.QUESTIONED, text)
            case commands.DropDoubt():
                self._doubts.current = None
            case Open(page):
                self._open(page)
            case Swap(page):
                self._pages[-1] = replace(self._pages[-1], page=page)
            case commands.MoveCursor(item):
                self._pages[-1] = replace(self._pages[-1], cursor=item)
            case commands.Close():
                self._pages.pop()
            case commands.CloseAll():
                self._pages.clear()
            case commands.Play(action, origin):
                self._play(Input(action, origin))
            case commands.Append(entry):
                self._append(entry)
            case commands.TurnUpIfAllLaid():
                if self.state().playing.timeline.all_have_laid:
                    self._append(TurnUp())
            case commands.Start(setup):
                self.equipment.carry_out(commands.Meet(setup.players))
                self._doubts.current = None
                self._put_on_table(self._store.journal.start(setup))
            case commands.Resume(game):
                self._doubts.current = None
                self._store.journal.make_latest(game.id)
                self._put_on_table(game)
            case commands.PointAt(choice):
                # Confirm now chooses that name, and makes no new sticker.
                self._pointed, self._unknown_uid = choice, None
            case commands.EquipmentCommand():
                if isinstance(command, commands.AssignTag):
                    self._unknown_uid = None
                if said := self.equipment.carry_out(command):
                    self._say(said)
            case _:
                raise NotImplementedError(type(command))

    def _say(self, text: Words) -> None:
        self._answer = Answer(Outcome.DONE, text)

    def _read_out(self, request: Control) -> None:
        """A question that was open stays open, and is asked again."""
        table = self.state()
        text: Words = ""
        if request is not Control.REPEAT:
            text = reading(request, _view_of(table))
        if question := table.question:
            text = sentences(text, question.text)
        self._answer, self._events = Answer(Outcome.DONE, text, request), ()
        self._accepted += 1

    def _open(self, page: Page) -> None:
        self.equipment.reload_roster()
        table = self.state()
        page.check(table)
        opened = OpenPage(page)
        opened.drawn(table)  # a page that cannot be drawn is refused here, not later
        self._pages.append(opened)
        if command := page.opening(table):
            self.carry_out(command)

    def _play(self, move: Input) -> None:
        table = self.state()
        match for_a_computer(table, move):
            case Deal() as deal:
                self._append(deal)
            case Misdeal() as doubt:
                self._ask(doubt)
            case None:
                self._play_for_people(table, move)

    def _play_for_people(self, table: TableState, move: Input) -> None:
        if entry := lay_from_the_middle(table, move) or while_it_thinks(table, move):
            self._append(entry)
            return
        tapping = self._doubts.tapping(table, move)
        match self._doubts.instead_of(table, tapping):
            case Doubt() as doubt:
                self._ask(doubt)
            case Batch() as batch:
                self._count(table, tapping, batch)
            case None:
                self._count(table, tapping, move)
            case sequel:
                self.carry_out(follow(sequel))

    def _count(self, table: TableState, tapping: Tapping, entry: Entry) -> None:
        """Count first, and ask afterwards."""
        try:
            answer = self._append(entry)
        except Refused as refusal:
            self._ask(self._doubts.about(table, tapping, refusal))
            return
        if self._doubts.after(table.history, self.state(), tapping):
            self._answer = replace(answer, asks=True)

    def _ask(self, doubt: Doubt) -> None:
        self._pages.clear()
        self._doubts.current = doubt
        self._answer = Answer(
            Outcome.QUESTIONED, doubt.question(self.state().history).text
        )

    def _append(self, entry: Entry) -> Answer:
        """On disk first: nothing is confirmed that a pulled plug could take back."""
        playing = self.state().playing
        _check_length(playing.timeline, entry)
        game = self._store.journal.append(playing, entry)
        if isinstance(entry, Rewrite):
            self._doubts.current = None
        self._put_on_table(game)
        self._answer = answer_to(entry, playing.timeline, game.timeline)
        return self._answer

    def _put_on_table(self, game: StoredGame) -> None:
        self._game, self._events = game, game.timeline.events
        self.equipment.note_players(game.timeline.match.totals)
        self._unknown_uid, self._pointed = None, 0
        self._pages.clear()
        self._doubts.follow(game.timeline.history)


def _view_of(table: TableState) -> View:
    return table.playing.timeline.view(bool(table.pads), table.without_pad)


def _check_length(timeline: Timeline, entry: Entry) -> None:
    """Only near the limit is the entry tried out, since it may hold many moves."""
    is_near = len(timeline.history.steps) > MOST_INPUTS * 0.9
    if is_near and len(timeline.apply(entry).history.steps) > MOST_INPUTS:
        raise Refused(Text("This game is as long as a game can be. Start a new one."))
