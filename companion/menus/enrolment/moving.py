"""Giving a tag to a card, so that no card is left with its neighbour's tag."""

from dataclasses import dataclass

from companion.games.decks import Deck, Tag
from companion.state.commands import AssignTag, Command, Several
from companion.state.table_state import EnrolledTags


@dataclass(frozen=True)
class TagChange:
    """A change to the enrolled tags, and the way back."""

    do: Command
    undo: Command
    #: The tag's former card, if that now has no tag.
    left_bare: Tag | None


def give_tag(tags: EnrolledTags, uid: str, deck: Deck, word: str) -> TagChange:
    """Where two cards were mixed up, the other's tag is wrong too, and is forgotten."""
    bare = next((old for old in tags.with_uid(uid) if _is_alone(tags, old, word)), None)
    after = {uid: [Tag(deck.name, uid, word)]}
    if bare and bare.deck == deck.name and deck.one_of_each:
        for rival in tags.of_deck(deck):
            if rival.word == word and not rival.replacement:
                after[rival.uid] = [t for t in tags.with_uid(rival.uid) if t != rival]
    return TagChange(
        do=Several(*(AssignTag(each, tuple(new)) for each, new in after.items())),
        undo=Several(*(AssignTag(each, tuple(tags.with_uid(each))) for each in after)),
        left_bare=bare,
    )


def _is_alone(tags: EnrolledTags, old: Tag, new_word: str) -> bool:
    same_card = [
        tag for tag in tags.everything() if (tag.deck, tag.word) == (old.deck, old.word)
    ]
    return old.word != new_word and same_card == [old]
