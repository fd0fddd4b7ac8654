"""Where the server listens, and the address to give to friends. Nobody is contacted to find it."""

import io
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
import segno

from standoff.engine.errors import SetupError
from standoff.engine.wording import quoted
from standoff.tables.links import Invite, is_loopback

EVERY_INTERFACE = ("0.0.0.0", "::")

# Containers, virtual machines and VPNs have private addresses that no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "tun", "utun", "wg")


def invite_for(host: str, port: int, public_url: str | None) -> Invite:
    if public_url:
        try:
            parts = urlsplit(public_url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise SetupError(
                f"--public-url must start with https:// or http://: {quoted(public_url)}"
            )
        if "?" in public_url or "#" in public_url or "@" in parts.netloc:
            # Not quoted, since it may hold a password.
            raise SetupError("--public-url takes a host and a path, with no ?, # or user name.")
        if parts.path.rstrip("/") in ("/api", "/static"):
            raise SetupError(f"Standoff uses {parts.path} itself. Give --public-url another path.")
        return Invite(public_url.rstrip("/"), True)
    if host in EVERY_INTERFACE:
        host = lan_address() or "localhost"
    return Invite(url_of(host, port), not is_loopback(host))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address() -> str | None:
    """This computer's likeliest address on the home network."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (virtual, not address.is_private, not str(address).startswith("192.168."), address)
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    )
    return str(ranked[0][-1]) if ranked else None


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        raise SetupError(
            f"Cannot listen on {host} port {port}: {listen_error_text(error)}. "
            "Try another --port or --host."
        ) from None
    # Connections inherit this. Without it, each answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_error_text(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).partition(" (while")[0]


def greeting(host: str, port: int, invite: Invite) -> str:
    """The start-up message: what to open, and who else can."""
    lines = [f"Standoff is ready: {url_of('127.0.0.1' if host in EVERY_INTERFACE else host, port)}"]
    if not is_loopback(host):
        lines.append("It listens on your local network (LAN): anyone there can open it.")
        lines.append("To keep it to this computer, use --host 127.0.0.1.")
    if invite.reaches_others:
        lines.append(f"Friends and phones join at {invite.base}")
    elif is_loopback(host):
        lines.append("It listens on this computer only, so phones cannot join.")
        lines.append("To let them in, use --host 0.0.0.0.")
    else:
        lines.append("No network address was found, so phones cannot join.")
        lines.append("Connect to the Wi-Fi and start again, or give one with --public-url.")
    return "\n".join(lines)


def qr_svg(link: str) -> bytes:
    drawing = io.BytesIO()
    code = segno.make_qr(link, error="m")
    code.save(drawing, kind="svg", dark="#000", light="#fff", omitsize=True, xmldecl=False)
    return drawing.getvalue()


def qr_text(link: str, encoding: str, coloured: bool) -> str:
    """A QR code in half blocks, or nothing for a terminal that has none."""
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True, border=2)
    try:
        drawing.getvalue().encode(encoding)
    except UnicodeError:
        return ""
    # The blocks are the light squares, so a light theme would show a negative.
    row = "\x1b[97;40m{}\x1b[0m\n" if coloured else "{}\n"
    return "".join(map(row.format, drawing.getvalue().splitlines()))
