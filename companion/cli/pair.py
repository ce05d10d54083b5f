"""`pair` and `hotspot`: getting phones to a table that has no screen."""

import sys

import click

from companion.cli.language import chosen_language
from companion.cli.system_checks import SET_A_COUNTRY, WIFI_IS_OFF
from companion.engine.errors import BadInput
from companion.formats.settings import read_settings
from companion.language.text import Text, Words
from companion.outputs.web import hotspot as own_wifi
from companion.outputs.web.address import host_and_port, page_url
from companion.storage.data_directory import find_data_directory
from companion.storage.pairing import Pairing
from hardware import board

_NEVER_ON = Text(
    "The remote has not been switched on. Start the table with --web 0.0.0.0:8080 "
    "--remote, or set web and remote in settings.toml."
)


@click.command()
@click.option("--forget", is_flag=True, help="First forget all paired phones.")
def pair(forget: bool) -> None:
    """Print the link that pairs a phone, and on a terminal its QR code."""
    home = find_data_directory()
    pairing = Pairing(home)
    if forget:
        pairing.forget_phones()
    keys = pairing.keys()
    address = keys.address
    if not address and (settings := read_settings(home)).remote:
        address = settings.web or ""
    if not address:
        raise BadInput(_NEVER_ON)
    link = keys.link(page_url(*host_and_port(address)))
    if sys.stdout.isatty():
        if own_wifi.is_up():
            joining = own_wifi.joining_code(keys.wifi_name, keys.wifi_password)
            _print_code(Text("Join the table's Wi-Fi"), joining)
        _print_code(Text("Pair a phone"), link)
    print(link)


@click.command()
def hotspot() -> None:
    """Print the command that gives the Pi its own Wi-Fi. Pipe it to `sudo sh`."""
    if board.lacks_wifi_country():
        print(WIFI_IS_OFF, SET_A_COUNTRY, file=sys.stderr)
    keys = Pairing(find_data_directory()).keys()
    print(own_wifi.nmcli_command(keys.wifi_name, keys.wifi_password))


def _print_code(title: Words, text: str) -> None:
    import segno  # slow to load

    print(chosen_language().say(title))
    segno.make_qr(text, error="l").terminal(compact=True, border=2)
