"""Start the app. Whatever can go wrong at the start is found first, and said in one line."""

from __future__ import annotations

import errno
import socket
import ssl
import tomllib
from contextlib import suppress
from pathlib import Path

import streamlit as st

from dicecam import services
from dicecam.games import REGISTRY
from dicecam.services.network import LOOPBACK, Network
from dicecam.store.errors import StoreError
from dicecam.web.main import main
from dicecam.web.server import application

CONFIG = Path(__file__).parents[3] / ".streamlit" / "config.toml"


class LaunchError(Exception):
    """The app cannot start. The message names the cause and what to do."""


def launch(
    port: int = 8501,
    lan: bool = False,
    open_browser: bool = True,
    data: Path | None = None,
    cert: Path | None = None,
    key: Path | None = None,
    models: Path | None = None,
) -> None:
    """Serve until interrupted."""
    network = Network(port, lan, (cert, key) if cert and key else None)
    if cert is not None:
        _check_certificate(cert, key)
    if models is not None and not models.is_dir():
        raise LaunchError(f"{models} is not a folder. Give --models a folder of ONNX weights.")
    _check_port(network)
    try:
        services.install(services.Services(REGISTRY, network, data, models))
    except StoreError as error:
        raise LaunchError(error) from error
    with suppress(KeyboardInterrupt):
        st.App(main, **application.parts(open_browser)).run(config=_config(network))


def _config(network: Network) -> dict[str, object]:
    sections = tomllib.loads(CONFIG.read_text(encoding="utf-8"))
    config = {f"{section}.{name}": value for section, options in sections.items() for name, value in options.items()}
    config |= {"server.port": network.port, "server.headless": True}
    if network.certificate:
        cert, key = network.certificate
        config |= {"server.sslCertFile": str(cert), "server.sslKeyFile": str(key)}
    return config


def _check_port(network: Network) -> None:
    try:
        socket.create_server((LOOPBACK, network.port)).close()
    except OSError as error:
        cause = "is in use: dicecam may be running already" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise LaunchError(f"Port {network.port} {cause}. Choose another with --port.") from error


def _check_certificate(cert: Path, key: Path | None) -> None:
    for file in (cert, key):
        if file is None or not file.is_file():
            raise LaunchError(f"{file or 'The key'} is missing. https needs the files given as --cert and --key.")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except OSError as error:
        raise LaunchError(f"{cert} and {key} are not a PEM certificate and its key without a password.") from error
