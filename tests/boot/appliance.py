"""The companion inside a guest, as someone at the table or at a shell meets it.

It is known only by its commands, its page's view and coarse looks at the screen.
"""

import json
import shlex
import time

from tests.boot.guest import wait_for

KIOSK = "companion-kiosk.service"
DATA = "/var/lib/companion"
VIEW = "http://127.0.0.1:8080/api/view"
CARDS = [*map(str, range(1, 105)), "undo", "shutdown", "menu", "cheat", "confirm"]
UIDS = {card: f"A1B2C3{number:02X}" for number, card in enumerate(CARDS)}
#: From a game to Home, to *Back up to a USB stick*, and back. Cheat moves the arrow up.
BACKING_UP = f"menu {'cheat ' * 10} confirm cheat confirm menu".split()
#: A text console has 16. Smoothed letters alone give many more.
CONSOLE_COLOURS = 16
#: Seconds that something which must not happen is given to happen.
QUIET = 6


class Appliance:
    def __init__(self, guest, pictures):
        self.guest, self._pictures = guest, pictures

    def view(self):
        return json.loads(wait_for(lambda: self.guest.ask("fetch", VIEW), "the view"))

    def rows(self):
        return self.view()["rows"]

    def journal(self, unit=KIOSK):
        return self.guest.shell(f"journalctl -b -o cat -u {unit}")

    def state(self, unit=KIOSK):
        return self.guest.shell(f"systemctl is-active {unit}", status=None)

    def console_text(self):
        return self.guest.shell("cat /dev/vcs1")

    def table_process(self):
        return self.guest.shell("cat /run/companion/session.pid 2>/dev/null", None)

    def as_maker(self, command, status=0):
        return self.guest.shell(f"su - maker -c {shlex.quote(command)}", status)

    def write(self, path, text):
        self.guest.shell(f"printf %s {shlex.quote(text)} > {path}")

    def start(self, unit=KIOSK):
        self.guest.shell(f"systemctl restart {unit}")
        self.wait_for_table(unit)

    def wait_for_table(self, unit=KIOSK):
        wait_for(lambda: self.state(unit) == "active", f"{unit} to start")
        self.view()
        self.pause()  # a reader ignores what lies on it as it opens

    def pause(self):
        time.sleep(QUIET)

    def tap(self, cards):
        for card in cards.split():
            before = self.view()
            self.guest.tap(UIDS[card])
            wait_for(lambda old=before: self.view() != old, f"the tap of {card}", 60)
            assert "refused" not in self.view()

    def plug_panel(self):
        self.guest.ask("plug_panel")
        self.pause()

    def switch_console(self, number):
        def showing():
            return self.guest.shell("cat /sys/class/tty/tty0/active")

        self.guest.press("ctrl", "alt", f"f{number}")
        wait_for(lambda: showing() == f"tty{number}", f"console {number}", 60)
        self.pause()

    def steady_picture(self, name=None):
        """After any animation. A blinking cursor comes back to a picture seen."""
        seen = []

        def settled():
            time.sleep(3)
            picture = self.guest.picture()
            is_steady = picture in seen and picture.share_lit() > 0.05
            seen.append(picture)
            return is_steady

        wait_for(settled, "a steady picture")
        if name:
            self.save_picture(name)
        return seen[-1]

    def save_picture(self, name):
        self.guest.save_picture(self._pictures / f"{name}.png")

    def expect_cage(self, columns, rows):
        terminal = f"/proc/{self.table_process()}/fd/0"
        assert self.guest.shell(f"readlink {terminal}").startswith("/dev/pts/")
        assert len(self.steady_picture().colours()) > 4 * CONSOLE_COLOURS
        size = self.guest.shell(f"stty -F {terminal} size")
        assert size == f"{rows} {columns}", f"The terminal's size is {size}."

    def expect_login(self):
        wait_for(lambda: "login:" in self.console_text(), "a login on tty1")
        assert "Ana" not in self.console_text()
        wait_for(lambda: self.guest.picture().share_lit() < 0.05, "the game to go", 30)
