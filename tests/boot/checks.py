"""An appliance's life, from the released commit to uninstalling, one check at a time.

Each check starts where the one before ended. They know the companion only by its
commands, its page's view and coarse looks at the screen.
"""

import json
import shlex
import time

from tests.boot.guest import wait_for
from tests.boot.images import run
from tests.boot.pictures import on_panel

KIOSK = "companion-kiosk.service"
INSTALLER = "/supplies/project/systemd/install.sh"
DATA = "/var/lib/companion"
SETTINGS = 'readers = ["lines:/dev/ttyUSB0"]\nweb = "127.0.0.1:8080"\n'
CARDS = [*map(str, range(1, 105)), "undo", "shutdown"]
UIDS = {card: f"A1B2C3{number:02X}" for number, card in enumerate(CARDS)}
PLAYERS = "Ana,Ben,Cho,Dev"
OPENING = "10 30 55 70  11 33 72 77  15 22 60 88"
OPENED_ROWS = [[10, 11, 15, 22], [30, 33], [55, 60], [70, 72, 77, 88]]
#: The 3 is lower than every row, so this trick waits for a row to be chosen.
LOW_TRICK = "3 44 66 91"
#: A text console has 16. Smoothed letters alone give many more.
CONSOLE_COLOURS = 16
#: Places in the picture that may be a row of cards.
PROBES = [(x, y / 100) for x in (0.2, 0.35) for y in range(30, 75, 8)]
#: How long something that must not happen is given to happen.
QUIET = 6


class Life:
    """The checks, and what later ones need to know from earlier ones."""

    def __init__(self, guest, pictures, installer_options):
        self.guest, self.pictures = guest, pictures
        self.installer_options = installer_options
        self.level_picture = self.row_place = self.rows_after_touch = None

    def checks(self):
        return [
            self.the_released_commit_boots_and_plays,
            self.an_upgrade_keeps_the_game,
            self.the_screen_is_in_full_colour_and_answers_a_tap,
            self.a_panel_plugged_in_late_takes_a_touch,
            self.another_console_gets_no_clicks_through,
            self.a_mouse_clicks,
            self.file_arguments_are_the_callers,
            self.a_usb_stick_is_writable_in_the_sandbox,
            self.the_watchdog_restarts_a_hung_table,
            self.a_fatal_error_reaches_the_journal,
            self.without_cage_the_text_console_takes_over,
            self.scroll_lock_does_not_freeze_the_console,
            self.stopping_gives_a_login,
            self.a_power_cut_loses_nothing,
            self.an_upright_display_is_turned_with_its_touches,
            self.shut_down_switches_off,
            self.a_television_follows_the_kernels_rotation,
            self.uninstalling_keeps_the_data_and_gives_a_login,
        ]

    def the_released_commit_boots_and_plays(self):
        guest = self.guest
        guest.boot(800, 480)
        deck = "card,uid\n" + "".join(f"{card},{uid}\n" for card, uid in UIDS.items())
        guest.shell(f"systemctl stop {KIOSK}")
        guest.shell(f"printf %s {shlex.quote(deck)} | companion deck import 6nimmt -")
        # With no reader, `play` ends with its input.
        guest.shell(f"echo > {DATA}/settings.toml")
        guest.shell(f"companion play 6nimmt --players {PLAYERS} --headless")
        guest.shell(f"printf %s {shlex.quote(SETTINGS)} > {DATA}/settings.toml")
        guest.shell(f"systemctl start {KIOSK}")
        self.wait_for_table()
        self.tap(OPENING)
        assert self.view()["rows"] == OPENED_ROWS
        self.steady_picture("released")

    def an_upgrade_keeps_the_game(self):
        before = self.view()
        self.guest.shell(shlex.join([INSTALLER, *self.installer_options]))
        self.wait_for_table()
        assert self.view()["rows"] == before["rows"]
        assert self.view()["scores"] == before["scores"]

    def the_screen_is_in_full_colour_and_answers_a_tap(self):
        self.expect_cage(columns=100, rows=30)
        before = self.steady_picture("6nimmt")
        self.tap(LOW_TRICK)
        wait_for(lambda: self.guest.picture() != before, "the screen to change")
        self.level_picture = self.steady_picture("choosing")

    def a_panel_plugged_in_late_takes_a_touch(self):
        self.plug_panel()
        waiting = self.view()["rows"]
        for place in PROBES:
            self.guest.ask("touch", *place)
            time.sleep(QUIET / 2)
            if self.view()["rows"] != waiting:
                break
        self.row_place, self.rows_after_touch = place, self.view()["rows"]
        assert [3] in [row[:1] for row in self.rows_after_touch], "No row was chosen."
        self.take_back()

    def another_console_gets_no_clicks_through(self):
        waiting = self.view()["rows"]
        self.switch_console(2)
        self.guest.ask("touch", *self.row_place)
        time.sleep(QUIET)
        assert self.view()["rows"] == waiting
        self.switch_console(1)
        self.touch_the_row(turn=0)

    def a_mouse_clicks(self):
        """An absolute one, such as a remote desktop's, whose place is known."""
        self.guest.tell_qemu("device_add", driver="usb-tablet", id="mouse")
        wait_for(lambda: "Tablet" in self.input_devices(), "the mouse")
        time.sleep(QUIET)
        events = [
            {"type": "abs", "data": {"axis": axis, "value": int(share * 0x7FFF)}}
            for axis, share in zip("xy", self.row_place, strict=True)
        ]
        self.guest.tell_qemu("input-send-event", events=events)
        for down in (True, False):
            click = {"type": "btn", "data": {"button": "left", "down": down}}
            self.guest.tell_qemu("input-send-event", events=[click])
        self.expect_the_row_chosen()
        self.guest.tell_qemu("device_del", id="mouse")

    def file_arguments_are_the_callers(self):
        def as_maker(command, status=0):
            return self.guest.shell(f"su - maker -c {shlex.quote(command)}", status)

        assert "recap.html" in as_maker("companion recap --html recap.html")
        assert as_maker("grep -q Ana recap.html && stat -c %U recap.html") == "maker"
        as_maker("printf 'card,uid\\n1,0BADCAFE\\n' > deck.csv")
        as_maker("companion deck import inchiki deck.csv")
        refusal = as_maker("companion recap --html /etc/recap.html", status=1)
        assert "/etc/recap.html: Permission denied" in refusal

    def a_usb_stick_is_writable_in_the_sandbox(self):
        guest = self.guest
        stick = guest.folder / "stick.img"
        run("mkfs.vfat", "-C", stick, "16384")
        file = {"driver": "file", "filename": str(stick)}
        guest.tell_qemu("blockdev-add", **{"node-name": "stick"}, **file)
        guest.tell_qemu("device_add", driver="usb-storage", drive="stick", id="stick")
        wait_for(lambda: "/media/" in guest.shell("cat /proc/mounts"), "the stick")
        sandboxed = f"nsenter -m -t {self.table_process()} setpriv --reuid companion"
        guest.shell(f"{sandboxed} sh -c 'cd /media/* && echo kept-safe > backup'")
        guest.shell(f"{sandboxed} touch /opt/companion/x 2>&1 | grep Read-only")
        guest.tell_qemu("device_del", id="stick")
        assert b"kept-safe" in stick.read_bytes()
        wait_for(lambda: not guest.shell("ls /media"), "the stick's folder to go")

    def the_watchdog_restarts_a_hung_table(self):
        before, hung = self.view()["rows"], self.table_process()
        self.guest.shell(f"kill -STOP {hung}")
        wait_for(lambda: "Watchdog timeout" in self.journal(), "the watchdog")
        wait_for(lambda: self.table_process() not in ("", hung), "a new table")
        self.wait_for_table()
        assert self.view()["rows"] == before
        self.expect_cage(columns=100, rows=30)

    def a_fatal_error_reaches_the_journal(self):
        guest = self.guest
        guest.shell(f"systemctl stop {KIOSK}; chown root: {DATA}/companion.db")
        guest.shell(f"systemctl start --no-block {KIOSK}")
        wait_for(lambda: DATA in self.journal(), "the fault in the journal")
        wait_for(lambda: DATA in self.console_text(), "the fault on the screen")
        guest.save_picture(self.pictures / "fault.png")
        guest.shell(f"chown companion: {DATA}/companion.db")
        self.wait_for_table()

    def without_cage_the_text_console_takes_over(self):
        self.guest.shell("systemctl mask --runtime --now seatd.service")
        self.guest.shell(f"systemctl restart {KIOSK}")
        self.wait_for_table()
        wait_for(lambda: "Ana" in self.console_text(), "the table on the console")
        assert len(self.steady_picture("console").colours()) <= CONSOLE_COLOURS
        assert "Using the text console" in self.journal()
        waiting = self.view()["rows"]
        self.switch_console(2)
        self.guest.ask("touch", *self.row_place)
        time.sleep(QUIET)
        self.switch_console(1)
        assert self.view()["rows"] == waiting
        self.touch_the_row(turn=0)

    def scroll_lock_does_not_freeze_the_console(self):
        self.steady_picture("console")
        before = self.console_text()
        self.guest.press("scroll_lock")
        time.sleep(1)
        self.tap("undo")
        wait_for(lambda: self.console_text() != before, "the screen to go on", 20)

    def stopping_gives_a_login(self):
        self.guest.shell(f"systemctl stop {KIOSK}")
        self.expect_login()
        self.guest.shell("systemctl unmask --runtime seatd.service")
        self.guest.shell(f"systemctl start {KIOSK}")
        self.wait_for_table()

    def a_power_cut_loses_nothing(self):
        self.tap(LOW_TRICK.split()[-1])
        before = self.view()
        self.guest.cut_power()
        self.guest.boot(720, 1280)
        self.wait_for_table()
        stored = json.loads(self.guest.shell("companion status --json"))
        for key in ("rows", "scores", "awaited"):
            assert stored[key] == self.view()[key] == before[key]

    def an_upright_display_is_turned_with_its_touches(self):
        self.expect_cage(columns=106, rows=30)
        assert self.steady_picture("upright").turn_from(self.level_picture) == 90
        self.plug_panel()
        self.touch_the_row(turn=90)

    def shut_down_switches_off(self):
        self.guest.tap(UIDS["shutdown"])
        time.sleep(QUIET)
        self.guest.tap(UIDS["shutdown"])
        wait_for(self.guest.is_off, "the power to go off")
        self.guest.cut_power()

    def a_television_follows_the_kernels_rotation(self):
        self.guest.boot(1920, 1080, "video=Virtual-1:1920x1080,rotate=180")
        self.wait_for_table()
        self.expect_cage(columns=120, rows=33)
        assert self.steady_picture("television").turn_from(self.level_picture) == 180

    def uninstalling_keeps_the_data_and_gives_a_login(self):
        self.guest.shell(f"{INSTALLER} --uninstall")
        self.expect_login()
        self.guest.shell(f"test -s {DATA}/companion.db")
        places = "/etc/systemd /etc/udev /etc/sysusers.d /opt /usr/local"
        assert self.guest.shell(f"find {places} -name '*companion*'") == ""
        assert self.guest.shell("pgrep -u companion", status=1) == ""

    def view(self):
        return wait_for(lambda: self.guest.ask("view"), "the page's view")

    def journal(self):
        return self.guest.shell(f"journalctl -b -o cat -u {KIOSK}")

    def console_text(self):
        return self.guest.shell("cat /dev/vcs1")

    def input_devices(self):
        return self.guest.shell("cat /proc/bus/input/devices")

    def table_process(self):
        return self.guest.shell("cat /run/companion/session.pid 2>/dev/null", None)

    def wait_for_table(self):
        def state():
            return self.guest.shell(f"systemctl is-active {KIOSK}", status=None)

        wait_for(lambda: state() == "active", "the kiosk to start")
        self.view()
        time.sleep(QUIET)  # a reader ignores what lies on it as it opens

    def tap(self, cards):
        for card in cards.split():
            before = self.view()
            self.guest.tap(UIDS[card])
            wait_for(lambda old=before: self.view() != old, f"the tap of {card}", 60)
            assert "refused" not in self.view()

    def take_back(self):
        """Back to the choice of a row."""
        self.tap("undo")
        self.steady_picture()

    def plug_panel(self):
        self.guest.ask("plug_panel")
        time.sleep(QUIET)

    def touch_the_row(self, turn):
        self.guest.ask("touch", *on_panel(*self.row_place, turn))
        self.expect_the_row_chosen()

    def expect_the_row_chosen(self):
        wait_for(lambda: self.view()["rows"] == self.rows_after_touch, "the row", 30)
        self.take_back()

    def switch_console(self, number):
        def showing():
            return self.guest.shell("cat /sys/class/tty/tty0/active")

        self.guest.press("ctrl", "alt", f"f{number}")
        wait_for(lambda: showing() == f"tty{number}", f"console {number}", 30)
        time.sleep(QUIET / 2)

    def steady_picture(self, name=None):
        """Once any animation is over. A blinking cursor comes back to a picture seen."""
        seen = []

        def settled():
            time.sleep(2)
            picture = self.guest.picture()
            is_steady = picture in seen and picture.share_lit() > 0.02
            seen.append(picture)
            return is_steady

        wait_for(settled, "a steady picture")
        if name:
            self.guest.save_picture(self.pictures / f"{name}.png")
        return seen[-1]

    def expect_cage(self, columns, rows):
        terminal = f"/proc/{self.table_process()}/fd/0"
        assert self.guest.shell(f"readlink {terminal}").startswith("/dev/pts/")
        size = self.guest.shell(f"stty -F {terminal} size")
        assert size == f"{rows} {columns}", f"The terminal's size is {size}."
        assert len(self.steady_picture().colours()) > 4 * CONSOLE_COLOURS

    def expect_login(self):
        wait_for(lambda: "login:" in self.console_text(), "a login on tty1")
        assert "Ana" not in self.console_text()
        assert self.guest.picture().share_lit() < 0.05
