"""Links to a page for other devices, with their QR codes."""

from functools import lru_cache

from krampus.server.lan.network import Network
from krampus.server.protocol import DeviceLink


@lru_cache(256)  # a waiting room asks every few seconds
def _qr_rows(link: str) -> list[str]:
    import segno  # which is slow to import, and most games never need

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]


def links_to(path: str, network: Network) -> list[DeviceLink]:
    return [{"link": home + path, "home": home, "qr": _qr_rows(home + path)} for home in network.homes()]
