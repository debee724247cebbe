"""The address at which other people in the room can reach this server, if there is one."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

EVERY_INTERFACE = ("0.0.0.0", "::")
# Networks that exist only inside this computer, or only for it.
PRIVATE_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "vir",
    "vbox",
    "vmnet",
    "vmware",
    "hyper-v",
    "tun",
    "utun",
)


def room_origins() -> list[str]:
    """The likeliest first. Empty if the server listens on loopback alone."""
    asked = urlsplit(request.host_url)
    if not _is_this_computer(asked.hostname or "localhost"):
        return [request.host_url.rstrip("/")]
    if current_app.config["LISTENING_ON"] not in EVERY_INTERFACE:
        return []
    return [f"http://{address}:{request.environ['SERVER_PORT']}" for address in _own_addresses()]


def best_origin() -> str:
    """Failing all else, the one that works on this computer."""
    return next(iter(room_origins()), request.host_url.rstrip("/"))


def _is_this_computer(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _own_addresses() -> list[str]:
    return [
        each.ip
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(PRIVATE_ADAPTERS)
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
