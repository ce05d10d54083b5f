"""Games from words, with no table around them."""

from companion.engine.inputs import Input, Origin, Source
from companion.engine.notation import parse
from companion.engine.timeline import Timeline
from companion.formats.record import replay_record
from companion.scene.as_json import view_json


def move(word: str, uid: str | None = None) -> Input:
    return Input(parse(word), Origin(Source.REPLAY, uid=uid))


def timeline(game, words, players="Ana, Ben, Cho", options=""):
    headings = [f"game: {game}", f"players: {players}", f"options: {options}"]
    return replay_record([*headings, words])


def shown(line: Timeline):
    return view_json(line.match.view())


def view(*arguments, **keywords):
    return shown(timeline(*arguments, **keywords))


def played(line, words):
    for word in words:
        line = line.apply(move(word))
    return line


def without_id(printed):
    return {key: printed[key] for key in printed.keys() - {"id"}}


def state_of(printed):
    """A printed view, without what tells of its input rather than of the game."""
    return {key: printed[key] for key in printed.keys() - {"id", "events"}}
