#!/bin/bash
# Installs, upgrades or removes the companion on Raspberry Pi OS Bookworm or Trixie.
# It is safe to run twice.
set -euo pipefail
umask 022

usage() {
  cat <<'TEXT'
Usage: sudo systemd/install.sh [--kiosk | --headless] [--language en|ja|de] [--club]
                               [--dry-run] [--uninstall] [--root DIR]
  --kiosk      boot into the dashboard on the Pi's screen (the default for a first install)
  --headless   for a Pi with no screen
  --language   the table's language; also installs its voice
  --club       also run a club's broker and board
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

enable_unit() {
  run ln -sfn "/etc/systemd/system/companion-$1.service" "$(enable_link "$1")"
}

# The one asked for, or else the one that the table has been using.
spoken_language() {
  if [ -n "$language" ]; then
    echo "$language"
  elif [ -r "$settings" ]; then
    sed -nE "s/^language *= *[\"']([a-z]+).*/\\1/p" "$settings"
  fi
}

install_packages() {
  local packages=(python3-venv python3-lgpio python3-spidev python3-evdev)
  packages+=(python3-numpy) # PyPI has it only as source for a 32-bit Pi
  packages+=(espeak-ng alsa-utils pcscd python3-pyscard)
  if [ "$mode" = kiosk ]; then
    # Both fonts in any language: names, and the list of languages, use any script.
    packages+=(cage foot seatd wlr-randr fonts-dejavu-core fonts-vlgothic)
  fi
  ! $club || packages+=(mosquitto)
  live apt-get update
  live apt-get install -y --no-install-recommends "${packages[@]}"
}

# These are in Debian's contrib and non-free, which a system may have switched off.
install_voice() {
  local packages=(libttspico-utils)
  if [ "$(spoken_language)" = ja ]; then
    packages=(open-jtalk open-jtalk-mecab-naist-jdic hts-voice-nitech-jp-atr503-m001)
  fi
  live apt-get install -y --no-install-recommends "${packages[@]}" ||
    echo "Going on without that voice. To see what the table lacks: companion doctor"
}

install_program() {
  # Debian's own Python, since only that one sees lgpio and spidev from apt.
  run "${PYTHON:-/usr/bin/python3}" -m venv --system-site-packages "$venv"
  local extras=""
  ! $club || extras="[club]"
  # An older wheel is better than newer source, which may need a compiler.
  run "$venv/bin/python" -m pip install --quiet --prefer-binary "$(dirname "$here")$extras"
  # Without its dependencies: PyPI's RPi.GPIO hides the system's, and fails on a Pi 5.
  run "$venv/bin/python" -m pip install --quiet --no-deps mfrc522==0.0.7
  run install -D -m 755 "$here/companion.sh" "$root/usr/local/bin/companion"
}

admit_pcsc_readers() {
  run install -D -m 644 "$here/companion-pcsc.rules" "$polkit_rules"
  run install -D -m 644 "$here/companion.modprobe" "$blacklist"
}

install_user_and_data() {
  run install -D -m 644 "$here/companion.sysusers" "$root/etc/sysusers.d/companion.conf"
  live systemd-sysusers companion.conf
  if [ -e "$data" ]; then
    echo "Keeping the games, decks and settings in $data."
  else
    make_first_settings
  fi
  [ -z "$language" ] || set_language
  live chown -R companion: "$data"
}

make_first_settings() {
  run install -d -m 700 "$data"
  run install -m 600 "$template" "$settings"
  run sed -i 's/^readers = \[\]/readers = ["rc522"]/' "$settings"
  [ "$mode" = kiosk ] || run sed -i 's/^# voice = true/voice = true/' "$settings"
}

set_language() {
  [ -e "$settings" ] || run install -m 600 "$template" "$settings"
  run sed -i -E '/^language *=/d' "$settings"
  # First in the file, since a key after a [heading] would belong to it.
  if [ -s "$settings" ] || $dry_run; then
    run sed -i "1i language = \"$language\"" "$settings"
  else
    echo "language = \"$language\"" >"$settings"
  fi
}

install_units() {
  local other=headless
  [ "$mode" = kiosk ] || other=kiosk
  run install -D -m 644 -t "$units" "$here"/*.service
  run install -D -m 644 "$here/companion.rules" "$rules"
  run install -d "$units/multi-user.target.wants" "$(dirname "$notice")"
  run ln -sfn /run/companion.issue "$notice"
  run rm -f "$(enable_link "$other")"
  enable_unit "$mode"
  ! $club || enable_unit club
  live systemctl daemon-reload
  live udevadm control --reload
  # Only what runs already: starting the kiosk would take tty1 from whoever is typing.
  live systemctl try-restart "companion-$mode.service" companion-club.service
}

uninstall() {
  if [ -e "$units/companion-kiosk.service" ]; then
    live systemctl stop 'companion-*.service' 'stick-for-companion@*.service'
  fi
  run rm -f "$units"/{,multi-user.target.wants/}companion-*.service "$rules" "$notice"
  run rm -f "$units/stick-for-companion@.service" "$polkit_rules" "$blacklist"
  run rm -f "$root/usr/local/bin/companion" "$root/etc/sysusers.d/companion.conf"
  run rm -rf "$root/opt/companion"
  live systemctl daemon-reload
  live systemctl start getty@tty1.service
}

mode="" language="" root="" club=false dry_run=false removing=false
while [ $# -gt 0 ]; do
  case "$1" in
  --kiosk | --headless) mode=${1#--} ;;
  --language)
    language=${2:-}
    [[ $language =~ ^(en|ja|de)$ ]] || fail "--language needs en, ja or de." 2
    shift
    ;;
  --club) club=true ;;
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
rules=$root/etc/udev/rules.d/90-companion.rules notice=$root/etc/issue.d/companion.issue
polkit_rules=$root/etc/polkit-1/rules.d/50-companion.rules blacklist=$root/etc/modprobe.d/companion.conf
settings=$data/settings.toml template=$here/../companion/formats/settings/settings.toml
if [ -z "$mode" ]; then
  if [ -L "$(enable_link headless)" ]; then mode=headless; else mode=kiosk; fi
fi
[ ! -L "$(enable_link club)" ] || club=true
if [ -z "$root" ] && ! $dry_run; then
  [ "$(id -u)" = 0 ] || fail "This changes the system. Run it with sudo, or try --dry-run."
  $removing || command -v raspi-config >/dev/null ||
    fail "There is no raspi-config, so this is not Raspberry Pi OS. Elsewhere, run: pip install ."
fi

if $removing; then
  uninstall
  ending="Removed. The user companion stays, and so does its data in $data."
else
  install_packages
  install_voice
  install_program
  live raspi-config nonint do_spi 0
  admit_pcsc_readers
  install_user_and_data
  install_units
  ending="Installed companion-$mode.service. To start it: sudo reboot"
fi
if $dry_run; then echo "That was a dry run: nothing was changed."; else echo "$ending"; fi
