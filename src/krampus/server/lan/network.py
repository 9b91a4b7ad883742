"""Who can reach the server, at which addresses, and the switch that opens it to the local network."""

import asyncio
import contextlib
import re
import socket
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

import ifaddr
from starlette.types import ASGIApp

from krampus.core.errors import OptionError, quoted
from krampus.server.lan.listeners import Listener, listen, settings
from krampus.server.protocol import Reach
from krampus.tables.limits import Limits
from krampus.tables.refusals import RefusalError
from krampus.text import phrase

LOOPBACK: Final = "127.0.0.1"
EVERY_ADDRESS: Final = {"0.0.0.0": LOOPBACK, "::": "::1"}  # and this computer's own way in
# Containers, virtual machines and VPNs: a phone in the room is not on these.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|tun|tap|wg|zt|tailscale|virtual|hyper-v|vmware|bridge", re.I)


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be on the home network first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranks[str(address)] = (virtual, not address.is_private, not str(address).startswith("192.168."))
    return sorted(ranks, key=ranks.__getitem__)


def own_names() -> set[str]:
    """This computer's names on a home network. No stranger can register one with these endings."""
    name = socket.gethostname().lower()
    endings = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain", ".internal")
    return {"localhost", name, *(name.partition(".")[0] + ending for ending in endings)}


def public_home(url: str) -> str:
    """Check `--public-url`, and write it as a browser would, with no final slash."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if not re.fullmatch(r"[\w.:-]+", name) or parts.scheme not in ("http", "https"):
        raise OptionError(f"--public-url needs an address such as https://games.example.org, not {quoted(url)}")
    path = parts.path.rstrip("/")
    if not re.fullmatch(r"(/[\w.~-]+)*", path, re.ASCII) or parts.query or parts.fragment or parts.username:
        raise OptionError("--public-url takes only a host, a port and a plain path")
    return origin(name, None if port == {"http": 80, "https": 443}[parts.scheme] else port, parts.scheme) + path


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{'' if port is None else f':{port}'}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Network:
    def __init__(self, host: str, port: int, public: str | None, switch_file: Path) -> None:
        """While the switch is on, its file holds the best address that it opened."""
        self.host, self.port, self.public, self._switch_file = host, port, public, switch_file
        self.public_origin = public and "/".join(public.split("/")[:3])
        self.switchable = _is_loopback(host) and not public
        self.visited = False  # by another device
        self._own = {"", host, *EVERY_ADDRESS.values()}
        self._listeners: dict[str, tuple[Listener, asyncio.Task[None]]] = {}
        self._switched_on: tuple[ASGIApp, Limits] | None = None
        self._closing: list[asyncio.Task[None]] = []

    def notice(self, address: str) -> None:
        """Note whether a request has come from another device."""
        if not self.visited and address not in self._own:
            self._own.update(lan_addresses())
            self.visited = address not in self._own

    def homes(self) -> list[str]:
        """The home page's addresses for other devices, the best first. A laptop's change as it moves about."""
        if self.public:
            return [self.public]
        if self._switched_on:
            with contextlib.suppress(RefusalError):
                return [origin(address, self.port) for address in self._listen_on_lan(*self._switched_on)]
        addresses = [] if self.switchable else lan_addresses() if self.host in EVERY_ADDRESS else [self.host]
        return [origin(address, self.port) for address in addresses]

    @property
    def reach(self) -> Reach:
        return "public" if self.public else "lan" if self.homes() else "local"

    async def switch(self, on: bool, app: ASGIApp, limits: Limits) -> None:
        if not self.switchable:
            raise RefusalError(409, "refused.lan.fixed")
        opened = []
        if on:
            await self.closed()
            opened, self._switched_on = self._listen_on_lan(app, limits), (app, limits)
        else:
            self.switch_off()
        with contextlib.suppress(OSError):
            self._switch_file.write_text(" ".join(opened[:1]), encoding="utf-8")

    def was_open_here(self) -> bool:
        """Whether the switch was left on, on this network. A laptop must not open itself to a café's."""
        with contextlib.suppress(OSError, ValueError):
            return self.switchable and self._switch_file.read_text(encoding="utf-8") in lan_addresses()
        return False

    def _listen_on_lan(self, app: ASGIApp, limits: Limits) -> list[str]:
        refusal, addresses = RefusalError(409, "refused.lan.none"), lan_addresses()
        for address in addresses:
            if address not in self._listeners:
                try:
                    listener = listen(address, self.port)
                except OSError as problem:
                    refusal = RefusalError(409, phrase("refused.lan.failed", address=address, why=problem.strerror))
                else:
                    server = Listener(settings(app, limits, "off"))
                    self._listeners[address] = server, asyncio.create_task(server.serve([listener]))
        if not (opened := [address for address in addresses if address in self._listeners]):
            raise refusal
        return opened

    def switch_off(self) -> None:
        """Start closing the local network's listeners. It does not wait, as this request may have come by one."""
        for server, task in self._listeners.values():
            server.should_exit = True
            self._closing.append(task)
        self._listeners, self._switched_on = {}, None

    async def closed(self) -> None:
        while self._closing:
            await self._closing.pop()
