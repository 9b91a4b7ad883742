"""Starting the server: its folder, its port, and the browser."""

import contextlib
import errno
import socket
import threading
import webbrowser
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from krampus.core.errors import KrampusError
from krampus.server.app import create_app
from krampus.server.keys import owner_key

DEFAULT_PORT = 1225
_PORTS_TO_TRY = 20


def launch(host: str, port: int | None, data: Path | None, open_browser: bool) -> None:
    if not host.strip():  # to a socket it would mean every address
        raise KrampusError("--host is empty; give an address, such as 127.0.0.1")
    folder = data or user_data_path("krampusnacht", appauthor=False)
    address_file = folder / "address"
    # Two servers on one database would each play their own version of a table.
    lock = FileLock(folder / "server.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        key = owner_key(folder)
        lock.acquire(timeout=0)
        address_file.unlink(missing_ok=True)  # the last server's
    except Timeout:
        if port is not None or not address_file.exists():
            raise KrampusError(f"another Krampusnacht is using {folder}; stop it, or give another --data") from None
        link = _announce("is already running", address_file.read_text(encoding="utf-8"), key)
        if open_browser:
            webbrowser.open(link)
        return
    except OSError as problem:
        why = "it is not a folder" if isinstance(problem, FileExistsError) else problem.strerror
        raise KrampusError(f"cannot keep games in {folder}: {why}; choose a folder with --data") from None

    with contextlib.ExitStack() as stack:
        stack.callback(lock.release)
        listener = stack.enter_context(_listen(host, port))
        app = create_app(folder, host)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        address_file.write_text(address, encoding="utf-8")
        link = _announce("is ready", address, key)
        if open_browser:  # in a thread, as some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        print(f"Games are kept in {folder}. Press Ctrl+C to stop.", flush=True)
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="websockets-sansio",
            ws_per_message_deflate=False,  # it halves the throughput
            ws_max_size=4096,
            timeout_graceful_shutdown=2,
        )
        with contextlib.suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    """Bound before the browser opens, so that its first request waits instead of failing."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY), 0] if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except (OSError, UnicodeError, TypeError) as problem:
            if getattr(problem, "errno", None) != errno.EADDRINUSE:
                raise KrampusError(f"cannot listen on {host}, port {candidate}: {problem}") from None
        else:
            # Connections inherit this. asyncio sets it only on sockets that it made, and replies would lag 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise KrampusError(f"port {port} is taken; give another --port, or none to use the first free one")


def _announce(news: str, address: str, key: str) -> str:
    # After the #, the key is never sent to a server or written to its log.
    link = f"{address}#owner={key}"
    print(f"Krampusnacht {news} at {address}\nYour own link, which also lists your saved games: {link}", flush=True)
    return link
