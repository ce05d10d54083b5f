"""Runs inside the guest as root, and does what the test asks over a serial port.

qemu has no touch screen, so this also plugs one in, through the kernel's uinput.
"""

import json
import subprocess
import time
from pathlib import Path
from urllib.request import urlopen

PORT = Path("/dev/virtio-ports/agent")
PANEL_RANGE = 4095
panels = []


def shell(command):
    done = subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "LANG": "C.UTF-8"},
    )
    return {"status": done.returncode, "output": done.stdout.decode(errors="replace")}


def fetch(url):
    try:
        with urlopen(url, timeout=10) as answer:
            return answer.read().decode()
    except OSError:
        return None


def plug_panel():
    from evdev import AbsInfo, UInput, ecodes

    span = AbsInfo(0, 0, PANEL_RANGE, 0, 0, 0)
    abilities = {
        ecodes.EV_KEY: [ecodes.BTN_TOUCH],
        ecodes.EV_ABS: [(ecodes.ABS_X, span), (ecodes.ABS_Y, span)],
    }
    panels.append(UInput(abilities, "panel", input_props=[ecodes.INPUT_PROP_DIRECT]))


def touch(x, y):
    from evdev import ecodes

    panel = panels[-1]
    panel.write(ecodes.EV_ABS, ecodes.ABS_X, int(x * PANEL_RANGE))
    panel.write(ecodes.EV_ABS, ecodes.ABS_Y, int(y * PANEL_RANGE))
    for pressed in (1, 0):
        panel.write(ecodes.EV_KEY, ecodes.BTN_TOUCH, pressed)
        panel.syn()
        time.sleep(0.05)


def serve():
    actions = {action.__name__: action for action in (shell, fetch, plug_panel, touch)}
    while not PORT.exists():
        time.sleep(0.2)
    with PORT.open("r+b", buffering=0) as port:
        port.write(b'"ready"\n')
        for line in port:
            name, *arguments = json.loads(line)
            answer = json.dumps(actions[name](*arguments)).encode() + b"\n"
            while answer:
                answer = answer[port.write(answer) :]


if __name__ == "__main__":
    serve()
