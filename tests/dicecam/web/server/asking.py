"""Requests to a server that a test has started."""

import ssl
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

from dicecam.services.access import Access
from dicecam.web.server.posts import TOKEN_HEADER
from tests.serving import PATIENCE


def ask(server, path, method="GET", body=None, headers=None, connection=None):
    connection = connection or HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def sign_in(server, **options):
    link = urlsplit(server.host_url)
    return ask(server, f"{link.path}?{link.query}", **options)


def host_token(server):
    access = Access(server.data / "keys.json")
    return {TOKEN_HEADER: access.post_token(access.host_key)}


def ask_camera_port(server, path, *request):
    """As a phone would that trusts dicecam's certificate and no other."""
    link = urlsplit(server.camera_url)
    trusting = ssl.create_default_context(cafile=server.data / "camera.pem")
    return ask(server, path, *request, connection=HTTPSConnection(link.netloc, context=trusting, timeout=PATIENCE))
