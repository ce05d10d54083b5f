"""One virtual Pi: its power, screen, speaker, keys, reader, USB port and shell."""

import json
import socket
import subprocess
import time
from contextlib import ExitStack

from tests.boot.pictures import Picture
from tests.support.debian import run

#: Emulation is slow, and slower still on a busy computer.
PATIENCE, LONGEST_COMMAND = 360, 1500
TABLET_RANGE, WAV_HEADER = 0x7FFF, 44


def wait_for(condition, what, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(1)
    return result


class Guest:
    """Keeps its disk from one boot to the next. The cached one is never written."""

    def __init__(self, images, folder):
        self.images, self.folder = images, folder
        self._power = ExitStack()
        self._process = None
        images.make_supplies(folder / "supplies.img")
        run(
            *("qemu-img", "create", "-f", "qcow2", "-F", "raw"),
            *("-b", images.system_disk, folder / "disk.qcow2"),
        )

    def boot(self, width, height, kernel_options=""):
        with (self.folder / "qemu.log").open("ab") as log:
            self._process = subprocess.Popen(
                self._qemu_command(width, height, kernel_options),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._power.callback(self._process.wait)
        self._power.callback(self._process.kill)
        self._monitor = self._connect("monitor")
        self._agent = self._connect("agent")
        self._reader = self._connect("reader")
        self._monitor.readline()
        self.tell_qemu("qmp_capabilities")
        assert json.loads(self._agent.readline()) == "ready"

    def cut_power(self):
        self._power.close()

    def is_off(self):
        return self._process is None or self._process.poll() is not None

    def ask(self, *request):
        _send(self._agent, json.dumps(request))
        return json.loads(self._agent.readline())

    def shell(self, command, status=0):
        done = self.ask("shell", command)
        assert status in (None, done["status"]), f"{command}\n{done['output']}"
        return done["output"].strip()

    def tap(self, uid):
        _send(self._reader, f"Card UID: {uid}\r")

    def press(self, *keys):
        self.tell_qemu("send-key", keys=[{"type": "qcode", "data": k} for k in keys])

    def click(self, x, y):
        moves = [
            {"type": "abs", "data": {"axis": axis, "value": int(share * TABLET_RANGE)}}
            for axis, share in (("x", x), ("y", y))
        ]
        self.tell_qemu("input-send-event", events=moves)
        for down in (True, False):
            click = {"type": "btn", "data": {"button": "left", "down": down}}
            self.tell_qemu("input-send-event", events=[click])

    def plug(self, driver, name, **properties):
        self.tell_qemu("device_add", driver=driver, id=name, **properties)

    def unplug(self, name):
        self.tell_qemu("device_del", id=name)

    def plug_stick(self):
        """Returns the file that holds what is written to it."""
        stick = self.folder / "stick.img"
        run("mkfs.vfat", "-C", stick, "16384")
        drive = {"driver": "file", "filename": str(stick), "node-name": "stick"}
        self.tell_qemu("blockdev-add", **drive)
        self.plug("usb-storage", "stick", drive="stick")
        return stick

    def has_made_sound(self):
        return any((self.folder / "speaker.wav").read_bytes()[WAV_HEADER:])

    def picture(self):
        self.tell_qemu("screendump", filename="screen.ppm")
        return Picture.from_ppm((self.folder / "screen.ppm").read_bytes())

    def save_picture(self, path):
        self.tell_qemu("screendump", filename=str(path), format="png")

    def tell_qemu(self, command, **arguments):
        _send(self._monitor, json.dumps({"execute": command, "arguments": arguments}))
        while "event" in (answer := json.loads(self._monitor.readline())):
            pass
        assert "error" not in answer, answer

    def _qemu_command(self, width, height, kernel_options):
        kernel_line = f"root=/dev/vda rw quiet console=ttyS0 {kernel_options}"
        return [
            *("qemu-system-x86_64", "-nodefaults", "-display", "none", "-nic", "none"),
            *("-machine", "pc,accel=tcg,i8042=off,vmport=off", "-m", "1024"),
            *("-kernel", self.images.kernel, "-initrd", self.images.initrd),
            *("-append", f"{kernel_line} mitigations=off"),
            *("-drive", "file=disk.qcow2,if=virtio"),
            *("-drive", "file=supplies.img,if=virtio,format=raw,readonly=on"),
            # The plain VGA cannot share buffers on Bookworm, so cage refuses it.
            *("-device", f"virtio-vga,xres={width},yres={height}"),
            *("-audiodev", "wav,id=speaker,path=speaker.wav", "-device", "intel-hda"),
            *("-device", "hda-output,audiodev=speaker"),
            *("-serial", "file:serial.log"),
            *("-qmp", "unix:monitor,server=on,wait=off"),
            *("-chardev", "socket,id=agent,path=agent,server=on,wait=off"),
            *("-chardev", "socket,id=reader,path=reader,server=on,wait=off"),
            *("-device", "virtio-serial"),
            *("-device", "virtserialport,chardev=agent,name=agent"),
            *("-device", "qemu-xhci,p2=8", "-device", "usb-kbd"),
            *("-device", "usb-serial,chardev=reader"),
        ]

    def _connect(self, name):
        line = self._power.enter_context(socket.socket(socket.AF_UNIX))

        def is_connected():
            assert not self.is_off(), (self.folder / "qemu.log").read_text()
            return line.connect_ex(str(self.folder / name)) == 0

        wait_for(is_connected, f"qemu's {name}")
        line.settimeout(LONGEST_COMMAND)
        return self._power.enter_context(line.makefile("rwb"))


def _send(line, text):
    line.write(text.encode() + b"\n")
    line.flush()
