"""The sockets that other devices connect to. They open and close with the host's switch, and follow the addresses.

Streamlit's own socket stays on the loopback address. Each adapter's address gets another for the same app, and an
https one for the camera page, all in Streamlit's event loop.
"""

from __future__ import annotations

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from dicecam.services import Services, adapters, certificate
from dicecam.services.network import LOOPBACK, Listening
from dicecam.store import StoreError
from dicecam.web.server.welcome import tell_links

CAMERA_PORT_OFFSET = 1000
"""Far enough to leave the next ports to a second dicecam."""
_CAMERA_PORTS_TRIED = 10
_LOOK_AT_SWITCH_SECONDS = 0.2
_LOOK_AT_ADAPTERS_SECONDS = 2
_CLOSING_SECONDS = 3


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl+C is for Streamlit's server, which then closes these."""
        yield


@dataclass(frozen=True)
class _Listener:
    server: _Server
    serving: asyncio.Task[None]


class Listeners:
    def __init__(self, here: Services, app: ASGIApp, camera_app: ASGIApp) -> None:
        self._here, self._app, self._camera_app = here, app, camera_app
        self._open: dict[tuple[str, int], _Listener] = {}
        self._camera_port: int | None = None

    async def follow(self) -> None:
        """Run for the life of the server."""
        network, looked = self._here.network, time.monotonic()
        told = network.listening, self._here.access.camera_token
        while True:
            await asyncio.sleep(_LOOK_AT_SWITCH_SECONDS)
            due = network.lan and time.monotonic() - looked > _LOOK_AT_ADAPTERS_SECONDS
            if due or network.lan != (network.listening is not None):
                looked = time.monotonic()
                await self.update()
            if told != (told := (network.listening, self._here.access.camera_token)):
                self._here.changes.announce()
                with suppress(OSError, StoreError):  # the terminal may be gone, and the pages name a store's trouble
                    await asyncio.to_thread(tell_links, self._here)

    async def update(self) -> None:
        """Open and close what the switch and the adapters call for."""
        network = self._here.network
        if network.lan:
            network.listening = await self._listen(await asyncio.to_thread(adapters.adapters))
        else:
            await self.close()
            network.listening = None

    async def close(self, keeping: frozenset[str] = frozenset()) -> None:
        closing = [self._open.pop(place) for place in list(self._open) if place[0] not in keeping]
        for listener in closing:
            listener.server.should_exit = True
        await asyncio.gather(*(listener.serving for listener in closing))

    async def _listen(self, found: list[adapters.Adapter]) -> Listening:
        network, problems, reachable = self._here.network, [], []
        await self.close(keeping=frozenset([LOOPBACK, *(adapter.address for adapter in found)]))
        for adapter in found:
            try:
                self._serve(self._app, adapter.address, network.port, network.certificate)
                reachable.append(adapter)
            except OSError as error:
                problems.append(f"Port {network.port} cannot be opened on {adapter.address}: {error.strerror}.")
        try:
            port = await self._serve_camera([LOOPBACK, *(adapter.address for adapter in reachable)])
        except OSError as error:
            port = None
            problems.append(f"The page for a phone's camera cannot be served: {error}.")
        return Listening(tuple(reachable), port, tuple(problems))

    async def _serve_camera(self, addresses: list[str]) -> int:
        port = self._camera_port = self._camera_port or _free_camera_port(self._here.network.port)
        if missing := [address for address in addresses if (address, port) not in self._open]:
            own = self._here.data / certificate.FILE_NAME
            if self._here.network.certificate is None:
                await asyncio.to_thread(certificate.keep_certificate, own, addresses)
            for address in missing:
                self._serve(self._camera_app, address, port, self._here.network.certificate or (own, own))
        return port

    def _serve(self, app: ASGIApp, address: str, port: int, tls: tuple[Path, Path] | None) -> None:
        if (address, port) in self._open:
            return
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            proxy_headers=False,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_CLOSING_SECONDS,
            ssl_certfile=tls[0] if tls else None,
            ssl_keyfile=tls[1] if tls else None,
        )
        config.load()
        server = _Server(config)
        serving = asyncio.create_task(server.serve([socket.create_server((address, port))]))
        self._open[address, port] = _Listener(server, serving)


def _free_camera_port(app_port: int) -> int:
    """The same after a restart, so that the phone finds it again."""
    first = app_port + CAMERA_PORT_OFFSET
    if first + _CAMERA_PORTS_TRIED > 2**16:
        first = app_port - CAMERA_PORT_OFFSET
    for port in range(first, first + _CAMERA_PORTS_TRIED):
        with suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    raise OSError(f"ports {first} to {port} are all in use")
