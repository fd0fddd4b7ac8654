import ifaddr
import pytest
import segno

from standoff import SetupError
from standoff.server.address import greeting, invite_for, qr_svg, qr_text
from standoff.tables.links import Invite
from tests.support.serving import TableClient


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


def test_the_lobbys_qr_code_is_of_the_invitation(server):
    table = TableClient(server)
    drawn = table.get("qr.svg")
    assert drawn.headers["content-type"] == "image/svg+xml"
    assert drawn.content == qr_svg(f"https://example.org/poker/?t={table.id}")
    assert b"viewBox" in drawn.content


def test_the_terminals_qr_code_has_the_right_squares_or_is_left_out():
    link, halves = "http://10.0.0.7:8000", {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
    lines = qr_text(link, "utf-8", coloured=False).splitlines()
    rows = [tuple(halves[char][half] for char in line) for line in lines for half in (0, 1)]
    assert rows[:-1] == list(segno.make_qr(link).matrix_iter(border=2))
    assert qr_text(link, "cp1252", coloured=True) == ""
