"""The server in this process, as it is seen from other addresses. Nothing goes on a network."""

from types import SimpleNamespace

from fastapi.testclient import TestClient

NEIGHBOUR, STRANGER = "192.0.2.1", "192.0.2.2"


def calling_from(server, address):
    http = TestClient(server.http.app, client=(address, 1))
    http.portal = server.http.portal
    return SimpleNamespace(http=http)
