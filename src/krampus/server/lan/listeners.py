"""Sockets to listen on, and uvicorn's settings for them."""

import asyncio
import atexit
import contextlib
import os
import signal
import socket
import sys
from collections.abc import Generator
from typing import Final, Literal

import uvicorn
from starlette.types import ASGIApp
from uvicorn.server import HANDLED_SIGNALS

from krampus.server.garbage import collect_often
from krampus.tables.limits import Limits

MAX_MESSAGE_BYTES: Final = 4096
_PING_SECONDS: Final = 10  # a phone that has gone to sleep is missed within twice this
_STALL_SECONDS: Final = 30
_MOST_ON_WINDOWS: Final = 400  # its select() takes 512 sockets


def listen(host: str, port: int) -> socket.socket:
    """Make a listening socket, with the TCP options that its connections inherit."""
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # asyncio sets this only on sockets that it made, and replies would lag 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # otherwise a reader that has stalled keeps its connection for good
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALL_SECONDS * 1000)
    return listener


def _most_connections(limits: Limits) -> int:
    """A screen has a socket, and a connection for its requests."""
    wanted = 2 * limits.sockets + 100
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


def allow_connections(limits: Limits) -> None:
    """Raise the limit on open files, which many systems start at only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _most_connections(limits) + 100
        if 0 <= now < wanted:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))


def settings(app: ASGIApp, limits: Limits, lifespan: Literal["on", "off"] = "on") -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan=lifespan,
        # Windows' default loop stops accepting for good once a client resets its connection.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        log_level="warning",
        access_log=False,
        server_header=False,
        limit_concurrency=_most_connections(limits),
        ws="websockets-sansio",
        ws_per_message_deflate=False,  # it halves the throughput
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        timeout_keep_alive=75,  # longer than a proxy keeps one, or it could send into a closing connection
        timeout_graceful_shutdown=2,
    )


class Listener(uvicorn.Server):
    """Serves the app on one address, and leaves Ctrl+C alone."""

    @contextlib.contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        yield


class MainListener(Listener):
    """The first listener, which also handles Ctrl+C: once stops the server tidily, and twice at once."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        for number in HANDLED_SIGNALS:
            signal.signal(number, self.handle_exit)
            atexit.register(signal.signal, number, signal.SIG_IGN)  # a late one would kill Python as it tidies up
        # After a second Ctrl+C, multiprocessing's tracker frees the workers' locks, and would call them leaked.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")

    async def main_loop(self) -> None:
        collector = asyncio.create_task(collect_often())
        await super().main_loop()
        collector.cancel()

    def handle_exit(self, sig: int, frame: object) -> None:
        if self.should_exit:
            os._exit(0)  # nothing has been shown that is not on the disk
        self.should_exit = True
