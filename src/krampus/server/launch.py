"""Starting the server: its folder, its port, and the browser."""

import contextlib
import errno
import json
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from krampus.core.errors import KrampusError
from krampus.core.record import Record
from krampus.server.app import create_app
from krampus.server.host import Host
from krampus.server.lan.listeners import MainListener, allow_connections, listen, settings
from krampus.server.lan.network import EVERY_ADDRESS, LOOPBACK, Network, origin, public_home
from krampus.server.limits import ServerLimits
from krampus.server.security.owner import owner_key
from krampus.tables.ports import Clock, Dice

DEFAULT_PORT = 1225
_PORTS_TO_TRY = 20
_FOLDER_FAULTS: dict[int | None, str] = {errno.EEXIST: "it is not a folder", errno.ENOSPC: "the disk is full"}


def launch(
    host: str,
    port: int | None,
    data: Path | None,
    public_url: str | None,
    limits: ServerLimits,
    open_browser: bool,
    review: Record | None = None,
    dice: Dice | None = None,
) -> None:
    """Serve until Ctrl+C, or point to a server that is already running. The browser opens on any `review`."""
    if not host.strip():  # to a socket it would mean every address
        raise KrampusError("--host is empty; give an address, such as 127.0.0.1")
    public = None if public_url is None else public_home(public_url)
    folder = data or user_data_path("krampusnacht", appauthor=False)
    address_file = folder / "address"
    # Two servers on one database would each play their own version of a table.
    lock = FileLock(folder / "server.lock")
    with contextlib.ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            key = owner_key(folder)
            stack.enter_context(lock.acquire(timeout=0))
            address_file.unlink(missing_ok=True)  # the last server's
            listener = stack.enter_context(_listen(host, port))
            network = Network(host, listener.getsockname()[1], public, folder / "lan")
            address = origin(EVERY_ADDRESS.get(host, host), network.port) + "/"
            address_file.write_text(address, encoding="utf-8")
        except Timeout:
            if (host, port, public, limits) != (LOOPBACK, None, None, ServerLimits()) or not address_file.exists():
                raise KrampusError(f"another Krampusnacht is using {folder}; stop it, or give another --data") from None
            link = _announce("is already running", address_file.read_text(encoding="utf-8"), key)
            if open_browser:
                _open(link, review)
            return
        except OSError as problem:
            why = _FOLDER_FAULTS.get(problem.errno, problem.strerror)
            raise KrampusError(f"cannot keep games in {folder}: {why}; choose a folder with --data") from None

        app = create_app(Host(folder, network, limits, dice or Dice(), Clock()))
        server = MainListener(settings(app, limits))
        link = _announce("is ready", address, key)
        if open_browser:  # in a thread, as some browsers do not return until they are closed
            threading.Thread(target=_open, args=(link, review), daemon=True).start()
        if not network.switchable:
            print(f"Other devices: {' or '.join(network.homes()) or 'none yet, as this computer is on no network'}")
        elif network.was_open_here():
            print("Other devices on this network can join, as they could last time.")
        print(f"Games are kept in {folder}. Press Ctrl+C to stop.", flush=True)
        allow_connections(limits)
        sys.setswitchinterval(0.0002)  # a commit needs the GIL several times, and waits this long for each
        server.run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    """Bind the port, or the first free one. A browser that opens early then waits instead of failing."""
    for candidate in [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY), 0] if port is None else [port]:
        try:
            return listen(host, candidate)
        except (OSError, UnicodeError, TypeError) as problem:
            reserved = port is None and isinstance(problem, PermissionError)  # Windows keeps ranges for Hyper-V
            if getattr(problem, "errno", None) != errno.EADDRINUSE and not (reserved and candidate):
                raise KrampusError(f"cannot listen on {host}, port {candidate}: {problem}") from None
    raise KrampusError(f"port {port} is taken; give another --port, or none to use the first free one")


def _open(link: str, review: Record | None) -> None:
    """Open the browser. A record to review is uploaded first, since the server may be another process."""
    if review:
        address = link.partition("#")[0]
        upload = Request(f"{address}api/records?speed=normal", review.to_json().encode())
        try:
            with build_opener(ProxyHandler({})).open(upload) as answer:
                link = f"{address}t/{json.load(answer)['id']}?review"
        except OSError as problem:
            print(f"krampus: the server did not take the record: {problem}", file=sys.stderr)
            return
        print(f"The review is at {link}", flush=True)
    webbrowser.open(link)


def _announce(news: str, address: str, key: str) -> str:
    # After the #, the key is never sent to a server or written to its log.
    link = f"{address}#owner={key}"
    print(f"Krampusnacht {news} at {address}\nYour own link, which also lists your saved games: {link}", flush=True)
    return link
