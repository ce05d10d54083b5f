"""What the commands print for scripts."""

import json
import sys
from pathlib import Path

from companion.engine.timeline import Timeline
from companion.formats.saving import WEB_PAGE, save_file
from companion.language.language import Language
from companion.outputs.plain import view_text
from companion.scene.as_json import scene_json
from companion.scene.scene import Scene


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def deliver(path: Path, text: str, language: Language, kind: str = WEB_PAGE) -> bool:
    """Save the text and say so, or print it if the path is `-`. True if saved."""
    if str(path) == "-":
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
        return False
    print(language.say(save_file(path, text, kind)))
    return True


def print_view(
    timeline: Timeline, view_id: str, as_json: bool, language: Language
) -> None:
    view = timeline.view()
    if as_json:
        scene = Scene(view, id=view_id, events=timeline.events, language=language)
        print_json(scene_json(scene))
    else:
        print(view_text(view, language))
