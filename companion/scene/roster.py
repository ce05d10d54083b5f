"""How each player is shown and called, the same on every output."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from companion.engine.names import name_key
from companion.language.language import Language
from companion.language.spelling import in_ascii
from companion.language.text import Text, Words
from companion.scene.badges import BADGES, PICTURES, Badge


@dataclass(frozen=True)
class Profile:
    """What is known of a player apart from any game."""

    name: str
    badge: Badge
    #: How the name sounds, if its spelling does not tell: ささき for 佐々木.
    reading: str = ""


@dataclass(frozen=True)
class Roster:
    """Everyone's badge, reading and label. None of them depends on a seat.

    It answers for any name. `Roster().including(names)` will do without a store.
    """

    #: By `name_key`.
    profiles: Mapping[str, Profile] = field(default_factory=dict)

    def including(self, names: Iterable[str]) -> Self:
        """With a badge of their own for each of these who has none yet."""
        roster = self
        for name in names:
            if name_key(name) not in roster.profiles:
                roster = roster.with_profile(roster.profile(name))
        return roster

    def with_profile(self, profile: Profile) -> Self:
        key = name_key(profile.name)
        return replace(self, profiles={**self.profiles, key: profile})

    def without(self, name: str) -> Self:
        kept = {
            key: each for key, each in self.profiles.items() if key != name_key(name)
        }
        return replace(self, profiles=kept)

    def profile(self, name: str) -> Profile:
        return self.profiles.get(name_key(name)) or Profile(name, self._free(name))

    def badge(self, name: str) -> Badge:
        return self.profile(name).badge

    def spoken(self, name: str) -> str:
        return self.profile(name).reading or name

    def in_plain_letters(self, name: str, language: Language) -> str:
        """For a font or a voice that has only ASCII.

        The name spelt out, or its reading, or else what its picture is called.
        Two players who would be called alike are told apart by their badges.
        """
        profile = self.profile(name)
        spelt, badge = _spelt(profile), profile.badge
        label: Words = spelt or badge.picture.name
        if spelt != name and self._has_twin(profile):
            mark = badge.picture.name if spelt else badge.colour.name
            label = Text("{player} ({mark})", player=label, mark=mark)
        return in_ascii(language.say(label)) or badge.picture.word.capitalize()

    def _has_twin(self, profile: Profile) -> bool:
        def called(each: Profile) -> str:
            return _spelt(each) or each.badge.picture.word

        others = (each for each in self.profiles.values() if each is not profile)
        return any(called(other) == called(profile) for other in others)

    def _free(self, name: str) -> Badge:
        """The least used. The name decides among those, so that two tables agree."""
        taken = [profile.badge for profile in self.profiles.values()]
        pairs = Counter((badge.picture.word, badge.colour.word) for badge in taken)
        pictures = Counter(badge.picture.word for badge in taken)
        colours = Counter(badge.colour.word for badge in taken)
        liked = zlib.crc32(name_key(name).encode(errors="replace")) % len(PICTURES)

        def wear(badge: Badge) -> tuple[int, int, int]:
            picture, colour = badge.picture.word, badge.colour.word
            return pairs[picture, colour], pictures[picture], colours[colour]

        own_colours = BADGES[: len(PICTURES)]
        in_order = (*own_colours[liked:], *BADGES)
        return min(in_order, key=wear)


def _spelt(profile: Profile) -> str | None:
    return in_ascii(profile.name) or in_ascii(profile.reading)
