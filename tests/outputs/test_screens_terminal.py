"""The dashboard in a real terminal."""

import os
import select
import subprocess
import sys
import termios

from tests.support.waiting import wait_for

ASKS_FOR_KITTY_KEYS = b"\x1b[>25u"


def test_a_long_word_from_an_input_method_arrives_whole():
    word = "佐々木さくら"
    near, far = os.openpty()
    termios.tcsetwinsize(far, (30, 100))
    play = [sys.executable, "-m", "companion", "play", "6nimmt", "--players", "A,B"]
    env = os.environ | {"TERM": "xterm-256color"}
    drawn = bytearray()

    def shows(text):
        while select.select([near], [], [], 0)[0]:
            drawn.extend(os.read(near, 65536))
        return text.encode() in drawn

    with subprocess.Popen(play, stdin=far, stdout=far, stderr=far, env=env) as process:
        try:
            wait_for(lambda: shows("start card of row 1"), 60)
            # As a terminal that knows the kitty protocol sends it, if it was asked to.
            as_one_key = f"\x1b[0;;{':'.join(str(ord(each)) for each in word)}u"
            os.write(
                near, (as_one_key if ASKS_FOR_KITTY_KEYS in drawn else word).encode()
            )
            wait_for(lambda: shows(f"> {word}"))
        finally:
            process.kill()
            os.close(near)
            os.close(far)
