"""A running Textual application, read only once it has finished drawing."""

import time

from rich.cells import cell_len

DEADLINE = 15


class RunningApp:
    """For `async with`.

    Textual repaints a widget at once, but lays the screen out some messages later. In
    between, the screen is half old and half new, so every wait here ends at rest.
    """

    def __init__(self, app, size):
        self.app = app
        self._running = app.run_test(size=size)

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.settle()
        return self

    async def __aexit__(self, *error):
        return await self._running.__aexit__(*error)

    async def settle(self):
        deadline = time.monotonic() + DEADLINE
        # Twice in a row, as a message that is being handled is in no queue.
        quiet_looks = 0
        while quiet_looks < 2:
            assert time.monotonic() < deadline, "the screen never came to rest"
            await self.pilot.pause(0)
            quiet_looks = 0 if self._has_work() else quiet_looks + 1

    def _has_work(self):
        widgets = self.app.screen.walk_children(with_self=True)
        return self.app.message_queue_size or any(
            each.message_queue_size or each._layout_required or each._repaint_required
            for each in widgets
        )

    async def wait_for(self, text):
        deadline = time.monotonic() + DEADLINE
        while text not in self.text():
            assert time.monotonic() < deadline, self._lacks(text)
            await self.pilot.pause(0.01)
        await self.settle()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    def strips(self):
        return self.app.screen._compositor.render_strips()

    def lines(self):
        return [strip.text for strip in self.strips()]

    def text(self):
        return "\n".join(line.rstrip() for line in self.lines())

    def find(self, text):
        """The cell where it begins."""
        for y, line in enumerate(self.lines()):
            if text in line:
                return cell_len(line[: line.index(text)]), y
        raise AssertionError(self._lacks(text))

    def _lacks(self, text):
        return f"{text!r} is not on the screen:\n{self.text()}"
