#!/bin/sh
# Installed as /usr/local/bin/companion. Runs a command on the service's data.
bin=/opt/companion/venv/bin

case "${1:-}" in
-h | --help | --version) exec "$bin/companion" "$@" ;;
# These take only their language from the data, which is not worth a password.
cards | demo | replay) sudo -n true 2>/dev/null || exec "$bin/companion" "$@" ;;
esac
caller=$(id -u)
# -I keeps the current folder out of what root imports.
set -- "$bin/python" -I -m companion.kiosk.wrapper "$caller" "$@"
[ "$caller" = 0 ] || set -- sudo "$@"
exec "$@"
