"""Who sits where, after someone joins or leaves. Each function may raise `Refused`."""

from collections.abc import Collection, Iterable

from companion.engine import refusals
from companion.engine.computer_facts import NeedsAPerson
from companion.engine.errors import Refused
from companion.engine.events import Joined
from companion.engine.game import Game
from companion.engine.inputs import Join
from companion.engine.names import clean_name, find_name, find_seat

Seated = tuple[str, ...]


def known_name(text: str, players: Seated) -> str:
    if name := find_name(text, players):
        return name
    raise Refused(refusals.NobodyOfThatName(players))


def seat_for(join: Join, seated: Seated, have_played: Iterable[str]) -> Joined:
    name, last_seat = clean_name(join.name), len(seated) + 1
    seat = last_seat if join.seat is None else join.seat
    if find_seat(name, seated):
        raise Refused(refusals.AlreadyPlaying(name))
    if not 1 <= seat <= last_seat:
        raise Refused(refusals.NoSuchSeat(last_seat))
    # Someone who comes back gets their old spelling, and with it their scores.
    return Joined(find_seat(name, list(have_played)) or name, seat)


def with_newcomer(game: Game, seated: Seated, joined: Joined) -> Seated:
    before, after = seated[: joined.seat - 1], seated[joined.seat - 1 :]
    return _enough(game, (*before, joined.player, *after))


def without_leaver(game: Game, seated: Seated, leaver: str) -> Seated:
    return _enough(game, tuple(name for name in seated if name != leaver))


def check_has_a_person(seated: Seated, computers: Collection[str]) -> None:
    if all(name in computers for name in seated):
        raise Refused(NeedsAPerson())


def _enough(game: Game, seated: Seated) -> Seated:
    if len(seated) not in game.seats:
        raise Refused(refusals.SeatsOutOfRange(game.title, game.seats))
    return seated
