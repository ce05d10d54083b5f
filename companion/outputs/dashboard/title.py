"""The top line: where the game is, and how the readers are."""

from collections.abc import Sequence

from rich.cells import cell_len

from companion.engine.view import View
from companion.games.registry import presentation_of
from companion.language.text import Plural, Text, Words
from companion.outputs.dashboard.parts import Passage, Room, passage
from companion.painting.palette import BAD, BAR
from companion.scene.lost_pads import players_with_lost_pads
from companion.scene.scene import ReaderState, Scene


def title_for(room: Room, scene: Scene, view: View | None, width: int) -> Passage:
    wordings: Sequence[Words] = [""]
    if scene.menu:
        wordings = [scene.menu.title]
    elif view:
        wordings = _game_titles(view)
    fitting = (each for each in wordings if cell_len(room.look.text(each)) <= width)
    return passage([room.look.text_within(width, next(fitting, wordings[-1]))], BAR)


def _game_titles(view: View) -> list[Words]:
    """The longest first."""
    number: Words = Text("Round {round}", round=view.round)
    if "rounds" in view.options:
        rounds = view.options["rounds"]
        number = Text("Round {round} of {rounds}", round=view.round, rounds=rounds)
    if (state := _state(view)) == "":
        return [number]
    return [
        Text("{game} · {round} · {state}", game=view.title, round=number, state=state),
        Text("{round} · {state}", round=number, state=state),
        number,
    ]


def _state(view: View) -> Words:
    if view.finished:
        return Text("Game over")
    if view.round_over:
        return Text("Round over")
    return presentation_of(view).where(view)


def readers_for(room: Room, scene: Scene) -> Passage:
    lost = [reader for reader in scene.readers if reader.state == "lost"]
    status, players = _status(scene.readers), players_with_lost_pads(scene)
    if len(lost) == len(players) == 1:
        status = Text("Pad of {player} LOST", player=players[0])
    return passage([room.look.text(status)], BAD if lost else BAR)


def _status(readers: Sequence[ReaderState]) -> Words:
    if not readers:
        return Text("No reader: type")
    if lost := sum(reader.state == "lost" for reader in readers):
        return Plural("Reader LOST", "{count} readers LOST", lost)
    if all(reader.state == "ready" for reader in readers):
        return Plural("Reader ready", "{count} readers ready", len(readers))
    return Plural("Reader starting", "{count} readers starting", len(readers))
