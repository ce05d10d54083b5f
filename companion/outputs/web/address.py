"""Where the page is served, and the address at which a phone finds it."""

import fcntl
import os
import re
import socket
import struct
from contextlib import suppress

from companion.engine.errors import BadInput
from companion.language.text import Text, excerpt

_ADDRESS = re.compile(
    r"(?:\[(?P<ipv6>[0-9A-Fa-f:]+)\]|(?P<host>[A-Za-z0-9.-]+)):(?P<port>[0-9]{1,5})"
)
_HIGHEST_PORT = 65535
_EVERYWHERE = ("0.0.0.0", "::")
_NOT_FOR_PHONES = ("lo", "docker", "br-", "veth")
_SIOCGIFADDR = 0x8915
#: Where `struct ifreq` holds the IPv4 address.
_IFREQ_ADDRESS = slice(20, 24)


def host_and_port(address: str) -> tuple[str, int]:
    found = _ADDRESS.fullmatch(address.strip())
    if not found or int(found["port"]) > _HIGHEST_PORT:
        raise BadInput(
            Text(
                "{address} is not an address for the page. "
                "Write HOST:PORT, like 0.0.0.0:8080.",
                address=excerpt(address),
            )
        )
    return found["ipv6"] or found["host"], int(found["port"])


def listen_on(address: str) -> socket.socket:
    host, port = host_and_port(address)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        raise BadInput(
            Text(
                "Cannot serve the page on {address}: {cause}. "
                "Choose another port, or the host 0.0.0.0.",
                address=address,
                cause=os.strerror(code) if code > 0 else Text("no such host"),
            )
        ) from None


def as_address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def page_url(host: str, port: int) -> str:
    if host in _EVERYWHERE:
        by_name = socket.gethostname().partition(".")[0] + ".local"
        host = next(iter(own_addresses()), by_name)
    return f"http://{as_address(host, port)}/"


def own_addresses() -> list[str]:
    """Wi-Fi first, since that is where phones are. Nothing is sent anywhere."""
    addresses = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        names = [name for _, name in socket.if_nameindex()]
        for name in sorted(names, key=lambda name: not name.startswith("w")):
            if name.startswith(_NOT_FOR_PHONES):
                continue
            with suppress(OSError):
                asked = struct.pack("256s", name.encode())
                answer = fcntl.ioctl(probe, _SIOCGIFADDR, asked)
                addresses.append(socket.inet_ntoa(answer[_IFREQ_ADDRESS]))
    return addresses
