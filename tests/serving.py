"""The app in a process of its own, as a host would start it, and the devices that visit it."""

import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from dicecam.games import REGISTRY
from dicecam.store import Store

ROOT = Path(__file__).parents[1]
PATIENCE = 60
"""Seconds to wait for anything. No test measures time."""

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, data, *arguments, port=None, command=None, environment=None):
        self.data = data
        self.port = port or free_port()
        self._log = tempfile.NamedTemporaryFile(dir=data.parent, suffix=".log", delete=False)  # noqa: SIM115
        command = command or ["-m", "dicecam", "--no-browser", "--port", self.port, "--data", data]
        with self._log:
            self.process = subprocess.Popen(
                [sys.executable, *map(str, (*command, *arguments))],
                cwd=ROOT,
                env=environment,
                stdout=self._log,
                stderr=subprocess.STDOUT,
            )
        self._wait_until_ready()
        self.host_url, self.url = re.search(r"((https?://\S+)/host\S+)", self.output).groups()
        self.pin = re.search(r"PIN to score: +(\d+)", self.output)[1]

    @property
    def output(self):
        return Path(self._log.name).read_text(encoding="utf-8", errors="replace")

    def store(self):
        """The server's own store, to set a game up or look at it. Use it in a `with`."""
        return Store(REGISTRY, self.data)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _wait_until_ready(self):
        deadline = time.monotonic() + PATIENCE
        while "PIN to score" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"the server did not start:\n{self.output}")
            time.sleep(0.05)
