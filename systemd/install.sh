#!/bin/bash
# Installs, upgrades or removes the companion on Raspberry Pi OS Bookworm or Trixie. Safe to run twice.
set -euo pipefail
umask 022

usage() {
  cat <<'TEXT'
Usage: sudo systemd/install.sh [--kiosk | --headless] [--dry-run] [--uninstall] [--root DIR]
  --kiosk      boot into the dashboard on the Pi's screen (the default for a first install)
  --headless   for a Pi with no screen
  --dry-run    print each step, and change nothing
  --uninstall  remove the program and its units; games, decks and settings stay
  --root DIR   put the files under DIR, and leave the running system alone
TEXT
}

fail() {
  echo "$1" >&2
  exit "${2:-1}"
}

run() {
  echo "+ $*"
  $dry_run || "$@"
}

# A step that only makes sense on the running system.
live() {
  if [ -n "$root" ]; then echo "skipped under --root: $*"; else run "$@"; fi
}

enable_link() { echo "$units/multi-user.target.wants/companion-$1.service"; }

install_program() {
  live apt-get update
  live apt-get install -y python3-venv python3-lgpio python3-spidev python3-evdev espeak-ng
  # Debian's own Python, since only that one sees lgpio and spidev from apt.
  run "${PYTHON:-/usr/bin/python3}" -m venv --system-site-packages "$venv"
  run "$venv/bin/python" -m pip install --quiet "$here/.."
  # Without its dependencies: PyPI's RPi.GPIO would hide the system's, and fails on a Pi 5.
  run "$venv/bin/python" -m pip install --quiet --no-deps mfrc522==0.0.7
  run install -D -m 755 "$here/companion.sh" "$root/usr/local/bin/companion"
}

install_user_and_data() {
  run install -D -m 644 "$here/companion.sysusers" "$root/etc/sysusers.d/companion.conf"
  live systemd-sysusers companion.conf
  if [ -e "$data" ]; then
    echo "Keeping the games, decks and settings in $data."
    return
  fi
  run install -d -m 700 "$data"
  run install -m 600 "$here/../companion/formats/settings.toml" "$data/settings.toml"
  run sed -i 's/^readers = \[\]/readers = ["rc522"]/' "$data/settings.toml"
  [ "$mode" = kiosk ] || run sed -i 's/^# voice = true/voice = true/' "$data/settings.toml"
  live chown -R companion: "$data"
}

install_units() {
  local other=headless
  [ "$mode" = kiosk ] || other=kiosk
  run install -D -m 644 -t "$units" "$here/companion-kiosk.service" "$here/companion-headless.service"
  run install -d "$units/multi-user.target.wants"
  run rm -f "$(enable_link "$other")"
  run ln -sfn "/etc/systemd/system/companion-$mode.service" "$(enable_link "$mode")"
  live systemctl daemon-reload
  # Only one that runs already: starting the kiosk now would take tty1 from whoever is typing this.
  live systemctl try-restart "companion-$mode.service"
}

uninstall() {
  if [ -e "$units/companion-kiosk.service" ]; then
    live systemctl stop companion-kiosk.service companion-headless.service
  fi
  run rm -f "$(enable_link kiosk)" "$(enable_link headless)" "$units"/companion-{kiosk,headless}.service
  run rm -f "$root/usr/local/bin/companion" "$root/etc/sysusers.d/companion.conf"
  run rm -rf "$root/opt/companion"
  live systemctl daemon-reload
}

mode="" root="" dry_run=false removing=false
while [ $# -gt 0 ]; do
  case "$1" in
  --kiosk | --headless) mode=${1#--} ;;
  --dry-run) dry_run=true ;;
  --uninstall) removing=true ;;
  --root)
    [ -d "${2:-}" ] || fail "--root needs a directory that exists." 2
    root=$(realpath "$2")
    shift
    ;;
  -h | --help) usage && exit ;;
  *) fail "There is no option $1. $(usage)" 2 ;;
  esac
  shift
done

here=$(dirname "$(realpath "$0")")
units=$root/etc/systemd/system venv=$root/opt/companion/venv data=$root/var/lib/companion
if [ -z "$mode" ]; then
  if [ -L "$(enable_link headless)" ]; then mode=headless; else mode=kiosk; fi
fi
if [ -z "$root" ] && ! $dry_run; then
  [ "$(id -u)" = 0 ] || fail "This changes the system. Run it with sudo, or try --dry-run."
  $removing || command -v raspi-config >/dev/null ||
    fail "There is no raspi-config, so this is not Raspberry Pi OS. Elsewhere, run: pip install ."
fi

if $removing; then
  uninstall
  ending="Removed. The user companion stays, and so does its data in $data."
else
  install_program
  live raspi-config nonint do_spi 0
  install_user_and_data
  install_units
  ending="Installed companion-$mode.service. To start it: sudo reboot"
fi
if $dry_run; then echo "That was a dry run: nothing was changed."; else echo "$ending"; fi
