"""An appliance's life, from the released commit to uninstalling, one check at a time.

Each check starts where the one before ended.
"""

import json
import shlex

from tests.boot.appliance import (
    BACKING_UP,
    CONSOLE_COLOURS,
    DATA,
    KIOSK,
    UIDS,
    Appliance,
)
from tests.boot.guest import wait_for
from tests.boot.pictures import on_panel

HEADLESS, CLUB = "companion-headless.service", "companion-club.service"
INSTALLER = "/supplies/project/systemd/install.sh"
SETTINGS = 'readers = ["lines:/dev/ttyUSB0"]\nweb = "127.0.0.1:8080"\n'
PLAYERS = "Ana,Ben,Cho,Dev"
OPENING = "10 30 55 70  11 33 72 77  15 22 60 88  24 40 44 61"
OPENED_ROWS = [[10, 11, 15, 22, 24], [30, 33, 40, 44], [55, 60, 61], [70, 72, 77, 88]]
NEXT_TRICK = "27 35 66 91"
#: The 3 is lower than every row, so this trick waits for a row to be chosen.
LOW_TRICK = "3 46 67 92"
LAST_CARD = LOW_TRICK.split()[-1]
#: Places in the picture that may be a row of cards.
PROBES = [(x, y) for x in (0.2, 0.35) for y in (0.44, 0.6, 0.28, 0.52)]


class Life:
    """The checks, and what later ones need to know from earlier ones."""

    def __init__(self, guest, pictures, installer_options):
        self.guest, self.pi = guest, Appliance(guest, pictures)
        self.installer_options = installer_options
        self.level_picture = self.row_place = self.rows_after_touch = None

    def checks(self):
        return [
            self.the_released_commit_boots_and_plays,
            self.an_upgrade_keeps_the_game,
            self.the_screen_is_in_full_colour_and_answers_a_tap,
            self.a_panel_plugged_in_late_takes_a_touch,
            self.another_console_gets_no_touches_through,
            self.a_mouse_clicks,
            self.the_watchdog_restarts_a_hung_table,
            self.a_usb_stick_is_writable_in_the_sandbox,
            self.without_cage_the_text_console_takes_over,
            self.scroll_lock_does_not_freeze_the_console,
            self.stopping_gives_a_login,
            self.file_arguments_are_the_callers,
            self.a_fatal_error_is_told_and_ends_the_restarts,
            self.a_fifth_hang_at_the_start_is_told_and_ends_the_restarts,
            self.the_headless_unit_speaks,
            self.pcscd_lets_the_service_and_doctor_in,
            self.the_club_runs_its_broker_and_board,
            self.a_power_cut_loses_nothing,
            self.an_upright_display_is_turned_with_its_touches,
            self.shut_down_switches_off,
            self.a_television_follows_the_kernels_rotation,
            self.uninstalling_keeps_the_data_and_gives_a_login,
        ]

    def the_released_commit_boots_and_plays(self):
        guest, pi = self.guest, self.pi
        guest.boot(800, 480)
        guest.shell(f"systemctl stop {KIOSK}")
        tags = "".join(f"{card},{uid}\n" for card, uid in UIDS.items())
        pi.write("/tmp/deck.csv", f"card,uid\n{tags}")
        guest.shell("companion deck import 6nimmt - < /tmp/deck.csv")
        pi.write(f"{DATA}/settings.toml", "")  # so that `play` ends with its input
        guest.shell(f"companion play 6nimmt --players {PLAYERS} --headless")
        pi.write(f"{DATA}/settings.toml", SETTINGS)
        pi.start()
        pi.tap(OPENING)
        assert pi.rows() == OPENED_ROWS
        pi.steady_picture("released")

    def an_upgrade_keeps_the_game(self):
        before = self.pi.view()
        self.guest.shell(shlex.join([INSTALLER, *self.installer_options]))
        self.pi.wait_for_table()
        assert self.pi.rows() == before["rows"]
        assert self.pi.view()["scores"] == before["scores"]

    def the_screen_is_in_full_colour_and_answers_a_tap(self):
        self.pi.expect_cage(columns=100, rows=30)
        before = self.pi.steady_picture()
        self.pi.tap(NEXT_TRICK)
        wait_for(lambda: self.guest.picture() != before, "the screen to change")
        self.pi.steady_picture("6nimmt")
        self.pi.tap(LOW_TRICK)
        self.level_picture = self.pi.steady_picture("choosing")

    def a_panel_plugged_in_late_takes_a_touch(self):
        self.pi.plug_panel()
        waiting = self.pi.rows()
        for place in PROBES:
            self.guest.ask("touch", *place)
            self.pi.pause()
            if self.pi.rows() != waiting:
                break
        self.row_place, self.rows_after_touch = place, self.pi.rows()
        assert [3] in [row[:1] for row in self.rows_after_touch], "No row was chosen."
        self.expect_the_row_chosen()

    def another_console_gets_no_touches_through(self):
        waiting = self.pi.rows()
        self.pi.switch_console(2)
        self.guest.ask("touch", *self.row_place)
        self.pi.pause()
        self.pi.switch_console(1)
        assert self.pi.rows() == waiting
        self.touch_the_row(turn=0)

    def a_mouse_clicks(self):
        """An absolute one, such as a remote desktop's, whose place is known."""
        self.guest.plug("usb-tablet", "mouse")
        devices = "cat /proc/bus/input/devices"
        wait_for(lambda: "Tablet" in self.guest.shell(devices), "the mouse")
        self.pi.pause()
        self.guest.click(*self.row_place)
        self.expect_the_row_chosen()
        self.guest.unplug("mouse")

    def the_watchdog_restarts_a_hung_table(self):
        pi = self.pi
        before, hung = pi.rows(), pi.table_process()
        assert "Watchdog timeout" not in pi.journal()
        self.guest.shell(f"kill -STOP {hung}")
        wait_for(lambda: "Watchdog timeout" in pi.journal(), "the watchdog")
        wait_for(lambda: pi.table_process() not in ("", hung), "a new table")
        pi.wait_for_table()
        assert pi.rows() == before
        pi.expect_cage(columns=100, rows=30)

    def a_usb_stick_is_writable_in_the_sandbox(self):
        guest = self.guest
        stick = guest.plug_stick()
        wait_for(lambda: "/media/" in guest.shell("cat /proc/mounts"), "the stick")
        inside = f"nsenter -m -t {self.pi.table_process()} setpriv --reuid companion"
        guest.shell(f"{inside} sh -c 'cd /media/* && echo kept-safe > note'")
        guest.shell(f"{inside} touch /opt/companion/x 2>&1 | grep Read-only")
        for card in BACKING_UP:
            guest.tap(UIDS[card])
            self.pi.pause()  # or the same card again would count as still lying there
        saved = "ls /media/*"
        wait_for(lambda: "companion-backup-1.db" in guest.shell(saved), "the backup")
        self.pi.as_maker("cd /media/* && companion backup stick.db")
        guest.unplug("stick")
        assert b"kept-safe" in stick.read_bytes()
        assert b"SQLite format 3" in stick.read_bytes()
        wait_for(lambda: not guest.shell("ls /media"), "the stick's folder to go")

    def without_cage_the_text_console_takes_over(self):
        pi = self.pi
        self.guest.shell("systemctl mask --runtime --now seatd.service")
        pi.start()
        wait_for(lambda: "Ana" in pi.console_text(), "the table on the console")
        assert len(pi.steady_picture("console").colours()) <= CONSOLE_COLOURS
        assert "Using the text console" in pi.journal()
        self.another_console_gets_no_touches_through()
        self.guest.shell("systemctl unmask --runtime seatd.service")

    def scroll_lock_does_not_freeze_the_console(self):
        before = self.pi.console_text()
        self.guest.press("scroll_lock")
        self.pi.pause()
        self.pi.tap("undo")
        wait_for(lambda: self.pi.console_text() != before, "the screen to go on", 30)

    def stopping_gives_a_login(self):
        self.guest.shell(f"systemctl stop {KIOSK}")
        self.pi.expect_login()

    def file_arguments_are_the_callers(self):
        as_maker = self.pi.as_maker
        as_maker("companion recap --html recap.html && grep Ana recap.html")
        as_maker("companion recap --html - | grep Ana && companion cards - | grep html")
        as_maker("printf 'card,uid\\n1,0BADCAFE\\n' > deck.csv")
        as_maker("companion deck import inchiki deck.csv")
        as_maker("companion backup ~/saved.db")
        as_maker("printf 'game: 6nimmt\\nplayers: Eve,Fay\\n10\\n' > game.txt")
        as_maker("companion import game.txt && companion history | grep Eve")
        as_maker("companion restore saved.db")
        assert "Eve" not in as_maker("companion history")
        assert "/etc/x.db" in as_maker("companion backup /etc/x.db", status=1)
        assert as_maker("echo *") == "deck.csv game.txt recap.html saved.db"
        assert as_maker("find . ! -user maker") == ""
        assert self.guest.shell(f"find {DATA} ! -user companion") == ""

    def a_fatal_error_is_told_and_ends_the_restarts(self):
        guest, pi = self.guest, self.pi
        guest.shell(f"chown root: {DATA}/companion.db")
        guest.shell(f"systemctl start --no-block {KIOSK}")
        wait_for(lambda: "chown" in pi.journal(), "the remedy in the journal")
        wait_for(lambda: pi.state() == "failed", "the kiosk to give up", 900)
        pi.expect_login()
        assert "chown" in pi.console_text()
        pi.save_picture("fault")
        guest.shell(f"chown companion: {DATA}/companion.db")

    def a_fifth_hang_at_the_start_is_told_and_ends_the_restarts(self):
        """Opening a pipe that nobody writes to never ends."""
        guest, pi, settings = self.guest, self.pi, f"{DATA}/settings.toml"
        as_companion = "setpriv --reuid companion"
        guest.shell(f"mv {settings} /tmp/kept.toml && {as_companion} mkfifo {settings}")
        guest.shell(f"systemctl start --no-block {KIOSK}")
        wait_for(pi.table_process, "the table's process")
        guest.shell(f"printf xxxx | {as_companion} tee /run/companion/faults")
        wait_for(lambda: pi.state() == "failed", "the kiosk to give up")
        assert "in read_settings" in pi.journal(), "The journal does not say where."
        pi.expect_login()
        assert "The companion hung" in pi.console_text()
        guest.shell(f"mv /tmp/kept.toml {settings}")

    def the_headless_unit_speaks(self):
        guest, pi = self.guest, self.pi
        assert not guest.has_made_sound()
        guest.shell(f"sed -i '1i voice = true' {DATA}/settings.toml")
        pi.start(HEADLESS)
        pi.tap(LAST_CARD)
        wait_for(guest.has_made_sound, "the voice")
        pi.tap("undo")
        guest.shell(f"sed -i 1d {DATA}/settings.toml")

    def pcscd_lets_the_service_and_doctor_in(self):
        """Only a client that is let in learns that there is no reader."""
        guest, let_in = self.guest, "No PC/SC reader is plugged in"
        guest.shell("systemctl stop 'companion-*' && usermod -aG sudo,adm maker")
        guest.shell("systemctl start pcscd.socket")
        doctor = "companion doctor --reader pcsc"
        assert let_in in self.pi.as_maker(f"{doctor} --report report.txt", status=1)
        assert "Watchdog timeout" in self.pi.as_maker("cat report.txt; rm report.txt")
        as_a_service = (
            f"systemd-run --pipe --uid companion --setenv COMPANION_HOME={DATA} "
            f"/opt/companion/venv/bin/{doctor}"
        )
        assert let_in in guest.shell(as_a_service, status=1)

    def the_club_runs_its_broker_and_board(self):
        self.guest.shell(f"systemctl start {CLUB}")
        assert self.guest.ask("fetch", "http://127.0.0.1:8090/")
        self.guest.shell("pgrep -u companion mosquitto")
        self.guest.shell(f"systemctl disable --now {CLUB}")

    def a_power_cut_loses_nothing(self):
        self.pi.start()
        self.guest.shell("sync")  # so that only the last tap is at stake
        self.pi.tap(LAST_CARD)
        before = self.pi.view()
        self.guest.cut_power()
        self.guest.boot(720, 1280)
        self.pi.wait_for_table()
        stored = json.loads(self.guest.shell("companion status --json"))
        for key in ("rows", "scores", "awaited"):
            assert stored[key] == self.pi.view()[key] == before[key]

    def an_upright_display_is_turned_with_its_touches(self):
        self.pi.expect_cage(columns=106, rows=30)
        assert self.pi.steady_picture("upright").turn_from(self.level_picture) == 90
        self.pi.plug_panel()
        self.touch_the_row(turn=90)

    def shut_down_switches_off(self):
        self.guest.tap(UIDS["shutdown"])
        self.pi.pause()
        self.guest.tap(UIDS["shutdown"])
        wait_for(self.guest.is_off, "the power to go off")
        self.guest.cut_power()

    def a_television_follows_the_kernels_rotation(self):
        self.guest.boot(1920, 1080, "video=Virtual-1:1920x1080,rotate=180")
        self.pi.wait_for_table()
        self.pi.expect_cage(columns=120, rows=33)
        assert self.pi.steady_picture("television").turn_from(self.level_picture) == 180

    def uninstalling_keeps_the_data_and_gives_a_login(self):
        self.guest.shell(f"{INSTALLER} --uninstall")
        self.pi.expect_login()
        self.guest.shell(f"test -s {DATA}/companion.db")
        assert self.guest.shell("find /etc /opt /usr/local -name '*companion*'") == ""
        assert self.guest.shell("pgrep -u companion", status=1) == ""

    def touch_the_row(self, turn):
        self.guest.ask("touch", *on_panel(*self.row_place, turn))
        self.expect_the_row_chosen()

    def expect_the_row_chosen(self):
        """Then goes back to the choice."""
        wait_for(lambda: self.pi.rows() == self.rows_after_touch, "the row", 60)
        self.pi.tap("undo")
        self.pi.steady_picture()
