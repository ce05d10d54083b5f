"""The Pi's own Wi-Fi, for a table that has no other. NetworkManager runs it."""

import shlex

from companion.outputs.web.address import own_addresses

CONNECTION = "companion-hotspot"
#: Fixed, so that phones stay paired, and so that we can tell that the hotspot is up.
ADDRESS = "10.42.66.1"


def is_up() -> bool:
    return ADDRESS in own_addresses()


def joining_code(name: str, password: str) -> str:
    """What a phone's camera reads as an offer to join. Ours need no escaping."""
    return f"WIFI:T:WPA;S:{name};P:{password};;"


def nmcli_command(name: str, password: str) -> str:
    """Its low priority lets any known network win at boot."""
    properties = {
        "type": "wifi",
        "con-name": CONNECTION,
        "connection.autoconnect-priority": "-100",
        "wifi.ssid": name,
        "wifi.mode": "ap",
        "wifi.band": "bg",
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        # With protected management frames, the radio of some Pis starts no hotspot.
        "wifi-sec.pmf": "disable",
        "wifi-sec.psk": password,
        "ipv4.method": "shared",
        "ipv4.addresses": f"{ADDRESS}/24",
        "ipv6.method": "disabled",
    }
    words = (word for pair in properties.items() for word in pair)
    adding = shlex.join(["nmcli", "connection", "add", *words])
    return f"{adding}\nnmcli radio wifi on"
