"""What the commands print for scripts."""

import json

from companion.engine.timeline import Timeline
from companion.language.language import Language
from companion.outputs.plain import view_text
from companion.scene.as_json import scene_json
from companion.scene.scene import Scene


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_view(
    timeline: Timeline, view_id: str, as_json: bool, language: Language
) -> None:
    view = timeline.match.view()
    if as_json:
        scene = Scene(view, id=view_id, events=timeline.events, language=language)
        print_json(scene_json(scene))
    else:
        print(view_text(view, language))
