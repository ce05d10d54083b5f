"""Hides what could be a face-down card on the typing line, by what the parser sees."""

from dataclasses import dataclass

from companion.engine.game import Game
from companion.engine.inputs import ROWS, TOTALS, Card, Control, Counts, Player
from companion.engine.names import name_key
from companion.engine.notation import Token, parse, spell, tidy, tokens
from companion.games.registry import GAMES
from companion.scene.scene import Scene

#: One for a whole word, so that not even its length shows.
MASK = "■"
_ALWAYS_PUBLIC = (*map(spell, (*Control, *ROWS)), f"{TOTALS}=", "join=", "leave=")


@dataclass(frozen=True)
class TypedText:
    text: str
    #: How many characters are before it.
    cursor: int


def masked(typed: TypedText, scene: Scene) -> TypedText:
    if not _typing_is_secret(scene) or _begins_a_name(typed.text, scene):
        return typed
    game = GAMES[scene.view.game] if scene.view else None
    text, cursor = typed.text, typed.cursor
    for token in reversed(list(tokens(text))):
        if _may_be_secret(token, game):
            text = text[: token.start] + MASK + text[token.end :]
            if cursor > token.start:
                cursor = token.start + 1 + max(0, cursor - token.end)
    return TypedText(text, cursor)


def _typing_is_secret(scene: Scene) -> bool:
    has_secrets = scene.view is not None and scene.view.has_secrets
    if scene.menu is None:
        return has_secrets
    if scene.menu.asks_for_secret:
        return True
    return has_secrets and scene.menu.ask is None


def _begins_a_name(line: str, scene: Scene) -> bool:
    """On a line of its own, a player's name may hold spaces."""
    whole = parse(tidy(line))
    if scene.view is None or not isinstance(whole, Player):
        return False
    begun = name_key(whole.name)
    return any(name_key(name).startswith(begun) for name in scene.view.seated)


def _may_be_secret(token: Token, game: Game | None) -> bool:
    """A slip of the finger gives a card away too, so what is unknown is hidden."""
    public = list(_ALWAYS_PUBLIC)
    secret: list[str] = []
    if game:
        public += map(spell, game.calls)
        public += [f"{word}=" for word in game.counts]
        for word in game.cards:
            is_hidden = not game.has_secrets or Card(word) in game.secret_cards
            (secret if is_hidden else public).append(word)
    match parse(token.word):
        case Card(face) if any(word.startswith(face) for word in secret):
            return True
        case Card(face):
            is_a_word = game is not None and game.has_secrets
            return not is_a_word or not any(word.startswith(face) for word in public)
        case Counts(of):
            return f"{of}=" not in public
        case _:
            return False
