"""How phones find the laptop."""

import ipaddress
import re
from dataclasses import dataclass, field

import ifaddr
import psutil

from narrator.refusal import Refusal
from narrator.words import Line

VIRTUAL = re.compile(
    r"^(br-|bridge|docker|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|tun|tap|utun|ppp|wg|zt|awdl|llw)"
    r"|virtual|vethernet|hyper-v|vmware|wsl|vpn|tailscale|wireguard|wintun|zerotier|nordlynx|bluetooth",
    re.IGNORECASE,
)
WINDOWS_HOTSPOT = "192.168.137.1"
"""On a virtual adapter, which is up only while the host offers the hotspot."""
MAC_HOTSPOT = ("bridge100", "192.168.2.1")
"""Or a virtual machine's network, which looks the same."""


def addresses() -> list[str]:
    """This laptop's addresses, the likeliest to be its Wi-Fi first."""
    down = _adapters_that_are_down()
    return rank(
        [
            (adapter.nice_name, ip.ip)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) and ip.nice_name not in down
        ]
    )


def _adapters_that_are_down() -> set[str]:
    """ifaddr lists them too, with their old addresses. psutil knows, but not what make an adapter is."""
    try:
        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except (OSError, RuntimeError):  # one adapter that is being unplugged fails the whole call
        return set()


def rank(found: list[tuple[str, str]]) -> list[str]:
    """Order (adapter, address) pairs, and drop those that no phone can reach."""

    def doubts(pair: tuple[str, str]) -> tuple[bool, ...]:
        adapter, address = pair
        return (
            address != WINDOWS_HOTSPOT,
            bool(VIRTUAL.search(adapter)),
            pair != MAC_HOTSPOT,
            not ipaddress.ip_address(address).is_private,  # so a VPN's 100.64/10 comes late too
            not re.search(r"^wl|wi-?fi|wireless|^en0$", adapter, re.IGNORECASE),
            not address.startswith("192.168."),
        )

    in_order = (ipaddress.ip_address(address) for _, address in sorted(found, key=doubts))
    return list(dict.fromkeys(str(ip) for ip in in_order if not ip.is_loopback and not ip.is_link_local))


@dataclass
class Invitation:
    """What the QR codes say. The Wi-Fi password is kept in memory only."""

    port: int = 0
    addresses: list[str] = field(default_factory=list)
    chosen: str | None = None
    network: str | None = None
    password: str = ""
    has_brought_a_phone: bool = False

    @property
    def address(self) -> str:
        return self.chosen if self.chosen in self.addresses else next(iter(self.addresses), "localhost")

    def choose(self, address: str) -> None:
        if address not in self.addresses:
            raise Refusal(Line("refused.address"))
        self.chosen = address

    def url(self, code: str) -> str:
        return f"http://{self.address}:{self.port}/join/{code}"

    def share_wifi(self, network: str, password: str) -> None:
        if len(network.encode()) > 32 or len(password) > 64:
            raise Refusal(Line("refused.long_wifi"))
        self.network, self.password = network or None, password

    def wifi_text(self) -> str:
        if not self.network:
            raise Refusal(Line("refused.no_wifi"))
        name, password = (re.sub(r'([\\;,":])', r"\\\1", text) for text in (self.network, self.password))
        if re.fullmatch("[0-9a-fA-F]+", name):
            name = f'"{name}"'  # or a phone reads it as hexadecimal
        return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"
