"""A question about an input, which holds until the next input."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.engine.inputs import Action, Card, Input, Player
from companion.engine.names import name_key
from companion.language.text import Words
from companion.state.commands import Command, Play


@dataclass(frozen=True)
class Doubt:
    """Unlike a page, it is in nobody's way: what does not answer it is just played."""

    #: For the largest letters.
    headline: Words
    question: Words
    answers: Mapping[Action, Callable[[], Command]] = field(default_factory=dict)
    #: The input that was questioned, if giving it again makes it count.
    repeated: Input | None = None
    on_card: Callable[[Card], Command | None] | None = None

    def answer(self, given: Input) -> Command | None:
        if self._is_repeated_by(given):
            return Play(given.action, given.origin)
        if self.on_card and isinstance(given.action, Card):
            return self.on_card(given.action)
        for action, command in self.answers.items():
            if _is_same(action, given.action):
                return command()
        return None

    def _is_repeated_by(self, given: Input) -> bool:
        if self.repeated is None:
            return False
        # By its tag, since whether two face-down cards are alike is a secret.
        if isinstance(self.repeated.action, Card) and self.repeated.origin.uid:
            return given.origin.uid == self.repeated.origin.uid
        return given.action == self.repeated.action


def _is_same(one: Action, other: Action) -> bool:
    if isinstance(one, Player) and isinstance(other, Player):
        return name_key(one.name) == name_key(other.name)
    return one == other
