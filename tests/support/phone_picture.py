"""`python -m tests.support.phone_picture` remakes the manual's phone picture."""

import base64
from contextlib import closing
from unittest import mock

from companion.outputs.web.server import WebServer
from tests.support.browser import PHONE, chromium, device
from tests.support.screens import screens

SHOWN = {"nimmt-take": ".row", "inchiki-down": ".play", "mend": ".items"}
GAP = 24


def main():
    pictures = []
    with chromium() as browser, closing(WebServer("127.0.0.1:0", mock.Mock())) as web:
        with device(browser, reduced_motion="reduce") as phone:
            phone.goto(f"{web.url}#any")
            for name, selector in SHOWN.items():
                web.show(screens("four")[name])
                phone.locator(selector).first.wait_for()
                pictures.append(base64.b64encode(phone.screenshot()).decode())
        tags = (f'<img src="data:image/png;base64,{each}">' for each in pictures)
        width = len(SHOWN) * (PHONE["width"] + GAP) - GAP
        with device(browser, {**PHONE, "width": width}) as side_by_side:
            side_by_side.set_content(
                f'<body style="display: flex; gap: {GAP}px; margin: 0">{"".join(tags)}'
            )
            side_by_side.screenshot(
                path="docs/pictures/phone.png", omit_background=True
            )


if __name__ == "__main__":
    main()
