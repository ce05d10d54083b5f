"""The players' badges and readings, as a note."""

from companion.scene.badges import BADGES, COLOURS, SQUARE, Badge
from companion.scene.roster import Profile, Roster
from companion.storage.notes import Notes

_NOTE = "players"
_SQUARES = [Badge(SQUARE, colour) for colour in COLOURS]
_BADGES = {(each.picture.word, each.colour.word): each for each in (*BADGES, *_SQUARES)}


def load_roster(notes: Notes) -> Roster:
    """A badge that this version cannot draw gives way to one that it can."""
    roster = Roster()
    for stored in notes.get(_NOTE, []):
        name = stored["name"]
        badge = _BADGES.get((stored["picture"], stored["colour"])) or roster.badge(name)
        roster = roster.with_profile(Profile(name, badge, stored["reading"]))
    return roster


def save_roster(notes: Notes, roster: Roster) -> None:
    stored = [
        {
            "name": profile.name,
            "picture": profile.badge.picture.word,
            "colour": profile.badge.colour.word,
            "reading": profile.reading,
        }
        for profile in roster.profiles.values()
    ]
    notes.set(_NOTE, stored)
