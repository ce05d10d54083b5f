"""How long the voice speaks for a trick or a turn, from rendered audio."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.figures import Figure
from companion.engine.view import View
from companion.language.catalogues import available_languages, load_language
from companion.outputs.voice.engines import Casting, Engine, cast, engines_for
from companion.outputs.voice.script import Narrator
from companion.outputs.voice.voice import sentences_of
from companion.scene.scene import Scene
from companion.scene.voice import VoiceSettings
from companion.storage.store import open_store
from tests.support.driver import TableDriver
from tests.support.script import next_word

TURNS, AT_MOST = 200, 4.0
PLAYERS = {
    "de": ["Jürgen", "Sabine", "Lukas", "Mia"],
    "ja": ["さくら", "佐々木", "はると", "ユイ"],
}
OTHER_PLAYERS = ["Ana", "Ben", "Charlotte", "Oliver"]
#: What is counted in each game, and whether a view is at the end of one.
GAMES: dict[str, tuple[str, Callable[[View], bool]]] = {
    "6nimmt": (
        "trick of 6 nimmt!",
        lambda view: _has(view, "card_placed", "row_taken"),
    ),
    "inchiki": ("turn of Inchiki", lambda view: _has(view, "revealed", "passed")),
}


def _has(view: View, *kinds: str) -> bool:
    is_settled = view.prompt.question is None
    return is_settled and any(event.kind in kinds for event in view.happened)


def _turns(game: str, code: str) -> Iterator[list[Scene]]:
    """Without end. A round's last turn is left out: the table stops to deal."""
    luck = Random(1)
    with tempfile.TemporaryDirectory() as home, open_store(Path(home), "play") as store:
        table = TableDriver(store, load_language(code))
        while True:
            table.start(game, PLAYERS.get(code, OTHER_PLAYERS)).scenes[:-1] = []
            while not table.scene.view.finished:
                view = table.press(next_word(table.scene.view, luck)).scene.view
                if GAMES[game][1](view):
                    if not view.round_over:
                        yield list(table.scenes)
                    del table.scenes[:-1]


@cache
def _length(engine: Engine, text: str) -> float:
    return engine.render(text).seconds


def _seconds(turn: list[Scene], casting: Casting, is_full: bool) -> float:
    voice = VoiceSettings(is_on=True, is_full=is_full)
    before, *scenes = (replace(scene, voice=voice) for scene in turn)
    narrator = Narrator(before)
    return sum(
        _length(sentence.engine, sentence.text)
        for scene in scenes
        for sentence in sentences_of(narrator.lines_for(scene), scene, casting)
    )


def _figure(unit: str, turns: list[list[Scene]], casting: Casting) -> Figure:
    lengths = [_seconds(turn, casting, is_full=False) for turn in turns]
    spoken = [seconds for seconds in lengths if seconds]
    in_full = median(_seconds(turn, casting, is_full=True) for turn in turns[:20])
    return Figure(
        f"Speech for a {unit}, four players, {casting.language.code}, "
        f"{casting.engine.program}: median of those with any",
        f"{median(spoken):.1f} s; {1 - len(spoken) / len(lengths):.0%} are silent, "
        f"and 9 in 10 take at most {quantiles(lengths, n=10)[-1]:.1f} s. "
        f"Full mode: {in_full:.1f} s",
        f"at most {AT_MOST:g} s",
        median(spoken) <= AT_MOST,
    )


def measure(share: float) -> Iterator[Figure]:
    for code in available_languages():
        engines = [engine for engine in engines_for(code) if engine.is_installed]
        if not engines:
            yield Figure(f"Speech in {code}", "no engine is installed", "", met=False)
            continue
        for game, (unit, _) in GAMES.items():
            endless = _turns(game, code)
            turns = [next(endless) for _ in range(max(20, round(TURNS * share)))]
            for engine in engines:
                casting = replace(cast(load_language(code)), engine=engine)
                yield _figure(unit, turns, casting)
