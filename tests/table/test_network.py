import pytest

from narrator.refusal import Refusal
from narrator.table.seating.network import Invitation, rank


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
