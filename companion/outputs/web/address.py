"""Where the page is served, and the address at which a phone finds it."""

import fcntl
import os
import re
import socket
import struct
from contextlib import suppress

from companion.engine.errors import BadInput
from companion.language.text import excerpt

_EVERYWHERE = ("0.0.0.0", "::")
_SIOCGIFADDR = 0x8915


def listen_on(address: str) -> socket.socket:
    found = re.fullmatch(
        r"(?:\[([0-9A-Fa-f:]+)\]|([A-Za-z0-9.-]+)):([0-9]{1,5})", address.strip()
    )
    if not found or int(found[3]) > 65535:
        raise BadInput(
            f"{excerpt(address)} is not an address for the page. Write HOST:PORT, like 0.0.0.0:8080."
        )
    try:
        family = socket.AF_INET6 if found[1] else socket.AF_INET
        return socket.create_server(
            (found[1] or found[2], int(found[3])), family=family
        )
    except (OSError, UnicodeError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code) if code > 0 else "no such host"
        raise BadInput(
            f"Cannot serve the page on {address}: {cause}. Choose another port, or the host 0.0.0.0."
        ) from None


def page_url(host: str, port: int) -> str:
    host = _own_address() if host in _EVERYWHERE else host
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_address() -> str:
    """Asks the kernel, so nothing is sent anywhere. Wi-Fi comes first, since that is where phones are."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        names = [
            name
            for _, name in socket.if_nameindex()
            if not name.startswith(("lo", "docker", "br-", "veth"))
        ]
        for name in sorted(names, key=lambda name: not name.startswith("w")):
            with suppress(OSError):
                return socket.inet_ntoa(
                    fcntl.ioctl(
                        probe, _SIOCGIFADDR, struct.pack("256s", name.encode())
                    )[20:24]
                )
    return socket.gethostname().partition(".")[0] + ".local"
