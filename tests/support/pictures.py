"""Pictures of the real screens. `python -m tests.support.pictures` remakes those in the docs."""

import asyncio
import os
import re
from contextlib import closing
from pathlib import Path
from unittest import mock

from companion.outputs.dashboard.app import Dashboard
from companion.outputs.web.server import WebServer
from tests.support.browser import PHONE, chromium
from tests.support.screens import screens


def picture(scene, size, console=False):
    import resvg_py

    async def shoot():
        app = Dashboard(mock.Mock(), console)
        app.show(scene)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            return app.export_screenshot()

    os.environ.pop("NO_COLOR", None)
    svg = re.sub(
        r"font-family: [^;]*;", "font-family: DejaVu Sans Mono;", asyncio.run(shoot())
    )
    # A little larger, so that block letters join up as they do in a terminal.
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg.replace("font-size: 20px", "font-size: 20.8px")
        )
    )


if __name__ == "__main__":
    for name, file in (("nimmt-full", "6nimmt"), ("inchiki-caught", "inchiki")):
        Path(f"docs/pictures/{file}.png").write_bytes(
            picture(screens("four")[name], (100, 30))
        )
    with chromium() as browser, closing(WebServer("127.0.0.1:0")) as web:
        web.show(screens("four")["nimmt-full"])
        page = browser.new_page(viewport=PHONE)
        page.goto(web.url)
        page.locator(".card").first.wait_for()
        page.screenshot(path="docs/pictures/phone.png")
