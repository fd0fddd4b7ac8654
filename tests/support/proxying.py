"""Debian's nginx on loopback, with the configuration that docs/guide/hosting.md prints."""

import re
import shutil
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import httpx

from tests.support.serving import wait_for

HOSTING = Path(__file__).parents[2] / "docs/guide/hosting.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

_AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include site.conf;
}
"""


def printed(title):
    """The block whose first line is this comment."""
    return re.search(f"^# {re.escape(title)}\n(.*?)^```", HOSTING.read_text(), re.S | re.M)[1]


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


class Nginx:
    def __init__(self, site, port):
        self.folder = Path(tempfile.mkdtemp(prefix="standoff-nginx-"))
        certify = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(certify.split(), cwd=self.folder, check=True, capture_output=True)
        site = changed(site, "listen 443", f"listen 127.0.0.1:{port}")
        site = changed(site, "/etc/letsencrypt/live/example.org/", "")
        (self.folder / "site.conf").write_text(site)
        (self.folder / "nginx.conf").write_text(_AROUND)
        self.process = subprocess.Popen(
            [NGINX, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        )
        wait_for(lambda: self._listens(port))

    def _listens(self, port):
        assert self.process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def client(self, url, address="127.0.0.1"):
        """Any address that starts with 127 is this computer."""
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=url, transport=transport, trust_env=False, timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.folder)
