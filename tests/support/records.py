from companion.engine.contract import Move
from companion.formats.record import replay_record


def timeline(game, words, players="Ana, Ben, Cho", options=""):
    return replay_record(
        [f"game: {game}", f"players: {players}", f"options: {options}", words]
    )


def view(*arguments, **keywords):
    return timeline(*arguments, **keywords).match.view().as_json()


def played(line, words):
    for word in words:
        line = line.apply(Move(word))
    return line
