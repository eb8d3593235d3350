"""Who is at a page, and the links, with their QR codes, that give each a seat."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from ipaddress import IPv4Address
from secrets import compare_digest, token_urlsafe

import ifaddr
import segno

from ...constraints.errors import BadOption
from ...constraints.views import REFEREE
from ...constraints.words import listed

_new_key = partial(token_urlsafe, nbytes=24)
_QUIET_ZONE = 4  # modules of white round a code, as its standard asks
# Adapters that lead to virtual machines, containers and VPNs, where no phone is.
_VIRTUAL = re.compile(
    r"(?i)virtual|vmware|hyper-v|vpn|wireguard|zerotier|^(veth|vbox|vmnet|virbr|docker|br-|bridge|u?tun|tap|wg)"
)


@dataclass(frozen=True)
class Seat:
    """Whoever asks. `view` is the only one that their link has; the computer's own page has none, and may pick any."""

    view: str | None = None

    @property
    def is_host(self) -> bool:
        return self.view is None

    @property
    def is_player(self) -> bool:
        return self.view not in (None, REFEREE)


HOST = Seat()


@dataclass
class Links:
    """The links of a shared editor. `address` is this computer's on the network, and `keys` are the present table's."""

    address: str
    port: int = 0
    host_key: str = field(default_factory=_new_key, repr=False)
    keys: dict[str, str] = field(default_factory=dict, repr=False)

    def key_for(self, seat: Seat) -> str:
        return self.keys.setdefault(seat.view, _new_key()) if seat.view else self.host_key

    def link_for(self, view: str) -> str:
        return f"http://{self.address}:{self.port}/{self.key_for(Seat(view))}/"

    def seat_with(self, key: str) -> Seat | None:
        keys = [(None, self.host_key), *self.keys.items()]
        return next((Seat(view) for view, known in keys if compare_digest(known.encode(), key.encode())), None)


def _own_addresses() -> dict[IPv4Address, str]:
    """Return this computer's addresses, each with the name of its adapter."""
    return {IPv4Address(ip.ip): one.nice_name for one in ifaddr.get_adapters() for ip in one.ips if ip.is_IPv4}


def local_addresses() -> dict[str, str]:
    """Return its addresses on local networks with their adapters' names, the likeliest home or club network first."""
    own = _own_addresses()
    local = [address for address in own if address.is_private and not address.is_loopback and not address.is_link_local]
    # Routers mostly give out 192.168 or 10, and 172 is mostly a container's network.
    local.sort(key=lambda address: (bool(_VIRTUAL.search(own[address])), {192: 0, 10: 1}.get(address.packed[0], 2)))
    return {str(address): own[address] for address in local}


def address_to_share(typed: str | None) -> str:
    """Return the address that was asked for, or else the likeliest."""
    own, local = _own_addresses(), local_addresses()
    if typed is None:
        if not local:
            raise BadOption("share", "this computer is on no local network. Join the Wi-Fi that the phones are on.")
        return next(iter(local))
    with suppress(ValueError):
        if (address := IPv4Address(typed)).is_loopback or address in own:
            return str(address)
    advice = f"Use {listed(local, 'or')}." if local else "It is on no local network."
    raise BadOption("address", f'"{typed}" is not an address of this computer. {advice}')


def code_lines(link: str) -> list[str]:
    """Draw a link's QR code for the terminal."""
    segno.make_qr(link).terminal(text := io.StringIO(), compact=True, border=2)
    return text.getvalue().splitlines()


def code_path(link: str) -> tuple[str, int]:
    """Return a link's QR code as an SVG path, with the length of its side."""
    rows = list(segno.make_qr(link).matrix_iter(border=_QUIET_ZONE))
    return "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark), len(rows)
