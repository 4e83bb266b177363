from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from narrator.refusal import Refusal
from narrator.table.seating.network import Invitation, addresses, rank

# As Windows tells of them: the make, the name in the host's language, and the address.
WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN", "192.168.1.23")
CABLE = ("Realtek PCIe GbE Family Controller", "Ethernet", "10.0.0.7")
HOTSPOT = ("Microsoft Wi-Fi Direct Virtual Adapter #2", "LAN-Verbindung* 10", "192.168.137.1")
VIRTUALBOX = ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1")


@pytest.fixture
def laptop(monkeypatch):
    """Stands in for the two libraries, of which only psutil knows what is down."""

    def has(up, down=()):
        every = [*down, *up]
        listed = [ifaddr.Adapter("{id}", make, [ifaddr.IP(ip, 24, name)]) for make, name, ip in every]
        states = {adapter[1]: SimpleNamespace(isup=adapter in up) for adapter in every}
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return has


@pytest.mark.parametrize(
    ("up", "down"),
    [
        ([CABLE, VIRTUALBOX], [WIFI]),
        ([WIFI, CABLE], [HOTSPOT]),
        ([HOTSPOT, WIFI, VIRTUALBOX], []),
        ([], [WIFI]),
    ],
)
def test_only_adapters_that_are_up_are_offered_and_the_laptops_hotspot_first(laptop, up, down):
    laptop(up[::-1], down)
    assert addresses() == [address for _, _, address in up]


def test_addresses_are_still_offered_when_the_adapters_state_cannot_be_read(laptop, monkeypatch):
    def unplugged():
        raise OSError("Device not configured")

    laptop([WIFI])
    monkeypatch.setattr(psutil, "net_if_stats", unplugged)
    assert addresses() == ["192.168.1.23"]


def test_the_two_libraries_call_an_adapter_by_the_same_name():
    named = {ip.nice_name for each in ifaddr.get_adapters() for ip in each.ips if ip.ip == "127.0.0.1"}
    assert named and all(psutil.net_if_stats()[name].isup for name in named)


def test_what_may_be_a_macs_hotspot_comes_after_its_wifi_but_before_other_virtual_adapters():
    found = [("vmnet8", "192.168.80.1"), ("bridge100", "192.168.2.1"), ("en0", "10.0.0.7")]
    assert rank(found) == ["10.0.0.7", "192.168.2.1", "192.168.80.1"]


@pytest.mark.parametrize("wifi", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_wifi_comes_before_vpns_and_virtual_adapters(wifi):
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
        ("utun3", "10.8.0.2"),
        ("eth9", "100.101.1.2"),
        ("eth0", "169.254.3.3"),
        (wifi, "10.0.0.7"),
    ]
    ranked = rank(found)
    assert ranked[0] == "10.0.0.7" and len(ranked) == 5


def test_the_host_can_switch_address_until_it_goes_away():
    invitation = Invitation(8642, ["10.0.0.7", "192.168.1.4"])
    invitation.choose("192.168.1.4")
    assert invitation.url("BCDF") == "http://192.168.1.4:8642/join/BCDF"
    invitation.addresses = ["172.20.10.2"]
    assert invitation.address == "172.20.10.2"
    with pytest.raises(Refusal):
        invitation.choose("10.0.0.7")


@pytest.mark.parametrize(
    ("network", "password", "text"),
    [
        ("Our; flat", 'a:b\\"', 'WIFI:T:WPA;S:Our\\; flat;P:a\\:b\\\\\\";;'),
        ("CAFE", "", 'WIFI:T:nopass;S:"CAFE";;'),
    ],
)
def test_the_wifi_code(network, password, text):
    invitation = Invitation()
    invitation.share_wifi(network, password)
    assert invitation.wifi_text() == text


def test_the_checklist_appears_after_a_minute_with_no_phone(party):
    table = party()
    table.wait(59)
    assert not table.screen()["join"]["lonely"]
    table.wait(2)
    assert table.screen()["join"]["lonely"]
