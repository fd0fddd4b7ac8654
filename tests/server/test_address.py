import ifaddr
import pytest

from standoff import SetupError
from standoff.server.address import greeting, invite_for
from standoff.tables.links import Invite


def with_adapters(monkeypatch, **addresses):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_invitation_carries_the_home_networks_address(monkeypatch):
    with_adapters(
        monkeypatch, lo="127.0.0.1", docker0="192.168.0.1", eth0="169.254.1.1", wlan0="10.0.0.7"
    )
    invite = invite_for("0.0.0.0", 8000, None)
    assert invite == Invite("http://10.0.0.7:8000", True)
    said = greeting("0.0.0.0", 8000, invite)
    assert "local network (LAN)" in said
    assert "phones join at http://10.0.0.7:8000" in said


def test_a_server_that_phones_cannot_reach_says_so_and_how_to_fix_it(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1")
    for host, fix in [("127.0.0.1", "--host 0.0.0.0"), ("0.0.0.0", "--public-url")]:
        said = greeting(host, 8000, invite_for(host, 8000, None))
        assert "phones cannot join" in said
        assert fix in said


def test_a_public_url_comes_first():
    assert invite_for("127.0.0.1", 1, "https://example.org/a/") == Invite(
        "https://example.org/a", True
    )
    with pytest.raises(SetupError, match="must start with https://"):
        invite_for("127.0.0.1", 1, "example.org")
