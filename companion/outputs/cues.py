"""What the panel's lights and buzzer do for a scene."""

from collections.abc import Collection, Iterable

from companion.engine.view import Happening, View
from companion.engine.words import ROWS
from companion.scene.scene import Scene
from hardware.panel.panel import Beat, Cue

#: A rising scale, one note for each seat, so that a missed tap is heard as a missing note.
SEAT_PITCHES = (523, 587, 659, 698, 784, 880, 988, 1047, 1175, 1319)
NOBODYS_PITCH = 440
TUNES = {
    "done": (1568,),
    "refused": (147, 147, 117),
    "take": (494, 392, 330, 262),
    "round_over": (523, 659, 784),
    "game_over": (523, 659, 784, 1047, 784, 1047),
    "honest": (659, 880),
    "wrongly_accused": (440, 415, 440, 415),
    "caught": (1175, 880, 1175, 880, 587),
    "ant_slipped": (1397, 1480, 1397, 1480, 1397, 1480),
    "bluff_slipped": (392, 494, 466),
    "foul": (233, 330, 233, 330),
    "win": (523, 784, 1047, 1319),
    "false_win": (523, 784, 1047, 185),
}
NOTE, GAP, ROW_SHOWN = 0.09, 0.02, 0.5


def cue_for(scene: Scene) -> Cue:
    view = None if scene.menu else scene.view
    resting = _resting(view) if view else set()
    if any(reader.state == "lost" for reader in scene.readers):
        resting.add("refused")
    if not scene.fresh or not scene.answer:
        return Cue(resting=resting)
    if scene.answer.kind == "refused":
        return Cue(_tune(TUNES["refused"], {"refused"}), resting)
    if scene.answer.kind == "done" or not view:
        return Cue(_tune(TUNES["done"], {"accepted"}), resting)
    return Cue(
        [*_accepted(view), *(beat for news in view.happened for beat in _beats(news))],
        resting,
    )


def _resting(view: View) -> set[str]:
    """The rows to choose from, or else the row of the card placed last."""
    choices = {choice.word for choice in view.prompt.choices if choice.word in ROWS}
    return choices or set(
        [ROWS[news.row - 1] for news in view.happened if news.row][-1:]
    )


def _accepted(view: View) -> list[Beat]:
    player = view.happened[0].player if view.happened else None
    return _tune(
        [
            SEAT_PITCHES[view.seated.index(player)]
            if player in view.seated
            else NOBODYS_PITCH
        ],
        {"accepted"},
    )


def _beats(news: Happening) -> list[Beat]:
    lights = {ROWS[news.row - 1]} if news.row else set()
    beats = _tune(TUNES.get(news.verdict or news.kind, ()), lights)
    # The dark beat lets two cards into one row be told apart.
    return [*beats, Beat(ROW_SHOWN, None, lights), Beat(NOTE)] if lights else beats


def _tune(pitches: Iterable[int], lights: Collection[str]) -> list[Beat]:
    return [
        beat
        for pitch in pitches
        for beat in (Beat(NOTE, pitch, lights), Beat(GAP, None, lights))
    ]
