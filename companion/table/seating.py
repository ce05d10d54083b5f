"""Whose card it is, at a table with seat pads. Pure: it gives a name or a command."""

from companion.engine.errors import Refused
from companion.engine.inputs import Action, Card, Control, Input, Player, Source
from companion.engine.mats import Lay, to_lay
from companion.engine.names import find_name
from companion.engine.pad_rules import OnPad
from companion.engine.refusals import HeldBack
from companion.language.text import Text
from companion.scene.scene import ReaderState
from companion.state.commands import Command, Play, Several
from companion.state.table_state import TableState


def is_lent(table: TableState, pad: ReaderState) -> bool:
    """Whether someone has just tapped their name card on this pad, to borrow it."""
    named = _just_named(table)
    if named is None or named.origin.reader != pad.name:
        return False
    assert isinstance(named.action, Player)
    neighbours = [name for name in to_lay(table.match) if name != table.player_at(pad)]
    return find_name(named.action.name, [*table.without_pad, *neighbours]) is not None


def meaning_for(table: TableState, player: str | None, action: Action) -> OnPad:
    match, waiting = table.match, table.history.waiting
    just_ended = match.played.last if match.showing_finished_round else None
    if isinstance(action, Card) and match.setup.is_score_pad:
        return OnPad.IGNORED
    if player in match.computers:
        player = None  # what lies on its mat is its hand, and no play
    meaning = match.setup.game.pads.on_pad(match.round, just_ended, player, action)
    if not isinstance(action, Card) or player not in laying_ahead(table):
        return meaning
    if any(each.move.action == action for each in waiting):
        return OnPad.IGNORED
    is_before_the_round = not match.round.begun and meaning is OnPad.COUNTS
    return OnPad.FACE_DOWN if is_before_the_round else meaning


def laying_ahead(table: TableState) -> tuple[str, ...]:
    match = table.match
    return match.setup.game.pads.lay_ahead(match.round, len(table.history.waiting))


def as_that_seats(table: TableState, pad: ReaderState, card: Input) -> Command:
    play, player = Play(card.action, card.origin), table.player_at(pad)
    if player is None or table.match.prompt().player == player:
        return play
    return Several(Play(Player(player)), play)


def lay_from_the_middle(table: TableState, given: Input) -> Lay | None:
    """A card from no pad is as secret as the rest. None if it is played openly."""
    if not table.unfinished or not table.uses_mats or table.match.setup.is_score_pad:
        return None
    match = table.match
    owing = match.setup.game.pads.to_lay(match.round)
    if not owing or meaning_for(table, owing[0], given.action) is not OnPad.FACE_DOWN:
        return None
    if match.to_confirm is Control.REDEAL:
        raise Refused(HeldBack(), awaited=match.prompt().ask, gently=True)
    # Nobody's hand is still over a pad while the last card is being typed.
    must_settle = table.senses_lifting and given.origin.source is Source.READER
    return Lay(_whose(table, given), given, at_once=not must_settle)


def _whose(table: TableState, given: Input) -> str:
    if _just_named(table) and (named := table.match.prompt().player):
        return named
    uid = given.origin.uid
    if uid and any(lay.card.origin.uid == uid for lay in table.mats.laid):
        raise Refused(Text("That card is laid already."), gently=True)
    awaited = table.mats.awaited(table.match)
    without_pad = [name for name in to_lay(table.match) if name in table.without_pad]
    for player in without_pad:
        if player in awaited:
            return player
    if len(without_pad) == 1:
        return without_pad[0]  # a change of mind
    if awaited and not without_pad:
        return awaited[0]
    raise Refused(
        Text("Whose card is that? Tap the name card first, or undo."), gently=True
    )


def _just_named(table: TableState) -> Input | None:
    steps = table.playing.timeline.history.steps
    return steps.last.move if steps and steps.last.names_the_next else None
