"""What the panel's lights and buzzer do for a scene."""

from collections.abc import Collection, Iterable
from functools import partial

from companion.engine.events import Event, GameOver, RoundOver
from companion.engine.inputs import Row
from companion.engine.mat_facts import CardLifted
from companion.engine.notation import spell
from companion.engine.view import View
from companion.games.presentation import Signal
from companion.games.registry import presentation_of
from companion.language.text import Text
from companion.outputs.plain_on_fault import plain_on_fault
from companion.outputs.suspense import seconds_of_suspense
from companion.scene.panel import GREEN, RED
from companion.scene.scene import Outcome, Scene
from hardware.panel.panel import Beat, Cue

#: A rising scale, a note for each seat, so that a missed tap is a missing note.
SEAT_PITCHES = (523, 587, 659, 698, 784, 880, 988, 1047, 1175, 1319)
NOBODYS_PITCH = 440
DONE = (1568,)
REFUSAL = (147, 147, 117)
#: Rising, like a question, and then as a call across the table.
QUESTION = (392, 494)
CALL_OUT = (784, 659, 784, 659)
LIFTED = (330,)
ROUND_OVER = (523, 659, 784)
GAME_OVER = (523, 659, 784, 1047, 784, 1047)
NOTE, GAP, ROW_SHOWN = 0.09, 0.02, 0.5


def cue_for(scene: Scene, has_screen: bool = False) -> Cue:
    return plain_on_fault(Text("The panel"), partial(_cue, has_screen), scene)


def _cue(has_screen: bool, scene: Scene) -> Cue:
    view = None if scene.menu else scene.view
    resting = _resting(view) if view else set()
    if any(reader.state == "lost" for reader in scene.readers):
        resting.add(RED)
    if not scene.fresh or not scene.answer:
        return Cue(resting=resting)
    if scene.answer.asks:
        return Cue(_tune(CALL_OUT, {RED, GREEN}), resting)
    if scene.answer.outcome is Outcome.QUESTIONED:
        return Cue(_tune(QUESTION, {RED, GREEN}), resting)
    if scene.answer.is_refusal:
        return Cue(_tune(REFUSAL, {RED}), resting)
    if scene.answer.outcome is Outcome.DONE or not view:
        return Cue(_tune(DONE, {GREEN}), resting)
    beats = [beat for event in view.happened for beat in _beats(_signal(view, event))]
    if has_screen and (suspense := seconds_of_suspense(scene)):
        beats.insert(0, Beat(suspense))
    return Cue([*_tune([_seat_pitch(view)], {GREEN}), *beats], resting)


def _signal(view: View, event: Event) -> Signal:
    match event:
        case RoundOver():
            return Signal(ROUND_OVER)
        case CardLifted():
            return Signal(LIFTED)
        case GameOver():
            return Signal(GAME_OVER)
        case _:
            return presentation_of(view).signal(event)


def _resting(view: View) -> set[str]:
    """The rows to choose from, or else the row of the card placed last."""
    actions = [choice.action for choice in view.prompt.choices]
    if choices := {spell(action) for action in actions if isinstance(action, Row)}:
        return choices
    for event in reversed(view.happened):
        if row := _signal(view, event).row:
            return {spell(Row(row))}
    return set()


def _seat_pitch(view: View) -> int:
    player = view.happened[0].actor if view.happened else None
    if player in view.seated:
        return SEAT_PITCHES[view.seated.index(player)]
    return NOBODYS_PITCH


def _beats(signal: Signal) -> list[Beat]:
    if signal.row is None:
        return _tune(signal.pitches, ())
    light = {spell(Row(signal.row))}
    # The dark beat lets two cards into one row be told apart.
    return [*_tune(signal.pitches, light), Beat(ROW_SHOWN, None, light), Beat(NOTE)]


def _tune(pitches: Iterable[int], lights: Collection[str]) -> list[Beat]:
    beats = []
    for pitch in pitches:
        beats += [Beat(NOTE, pitch, lights), Beat(GAP, None, lights)]
    return beats
