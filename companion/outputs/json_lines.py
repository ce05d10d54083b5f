"""The output of a table with no dashboard."""

import json
import os

from companion.scene.as_json import scene_json
from companion.scene.scene import Scene

STANDARD_OUTPUT, STANDARD_ERROR = 1, 2


class JsonLines:
    """The view at the start and after each input. All else goes to standard error."""

    def __init__(self) -> None:
        self._before: Scene | None = None
        self.has_failed = False

    def show(self, scene: Scene) -> None:
        try:
            self._print(scene)
        except OSError:
            self.has_failed = True
            raise

    def _print(self, scene: Scene) -> None:
        before, self._before = self._before, scene
        if before is None and scene.answer and scene.answer.text:
            _write(STANDARD_ERROR, scene.language.say(scene.answer.text))
        if before is None or scene.fresh:
            _write(STANDARD_OUTPUT, json.dumps(scene_json(scene)))
        known = {each.name: each.state for each in (before or scene).readers}
        for reader in scene.readers:
            if known.get(reader.name) != reader.state:
                fault = scene.language.say(reader.fault or "")
                _write(STANDARD_ERROR, f"Reader {reader.name}: {reader.state}. {fault}")


def _write(descriptor: int, line: str) -> None:
    """Past `sys.stdout`, whose lock a blocked thread would still hold at exit."""
    data = f"{line}\n".encode(errors="replace")
    while data:
        data = data[os.write(descriptor, data) :]
