"""The site's own page: its HTML, its manifest and icons, and its service worker."""

import base64
import hashlib
import json
import posixpath
import re
from html import escape

import typst

from krampus import art
from krampus.text import phrase, say

_NIGHT = "#0b1026"
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_ICON_SIZES = (180, 192, 512)
_FIRST_MODULES = ("main.js", "home/page.js", "setup/page.js")


def icons() -> dict[str, bytes]:
    """Krampus's face, small enough for any shape that a phone cuts an icon to."""
    source = (
        f'#set page(width: 72pt, height: 72pt, margin: 12pt, fill: rgb("{_NIGHT}"))\n'
        '#image(bytes(sys.inputs.face), format: "svg", width: 100%)'
    ).encode()
    face = {"face": art.drawings()["krampus-face"].read_text(encoding="utf-8")}
    return {f"icon-{size}.png": typst.compile(source, format="png", ppi=size, sys_inputs=face) for size in _ICON_SIZES}


def manifest(static: str) -> bytes:
    shown = [
        {"src": f"{static}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    name = say(phrase("title"))
    names = {"name": name, "short_name": name, "description": say(phrase("ui.tagline"))}
    looks = {"display": "standalone", "background_color": _NIGHT, "theme_color": _NIGHT, "icons": shown}
    return json.dumps(names | {"start_url": "./", "scope": "./"} | looks).encode()


def _imported_by(names: tuple[str, ...], files: dict[str, bytes]) -> list[str]:
    found = list(names)
    for name in found:
        for relative in re.findall(r'^(?:import|export|\}) ?(?:.* ?from )?"(\..*?)";', files[name].decode(), re.M):
            if (other := posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))) not in found:
                found.append(other)
    return found


def index(html: str, static: str, files: dict[str, bytes]) -> bytes:
    """The server's page, with a policy of its own, and with all that the first screens need asked for at once."""
    data = ("sprite.svg", "text/en.json", "languages.json", "answers/GetGames.json")
    head = [
        f'<meta name="description" content="{escape(say(phrase("ui.tagline")))}">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="{static}/icon-180.png">',
        *(f'<link rel="preload" as="fetch" crossorigin href="{{static}}/{name}">' for name in data),
        *(f'<link rel="modulepreload" href="{{static}}/{name}">' for name in _imported_by(_FIRST_MODULES, files)),
    ]
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n    '
    html = html.replace("<title>", f"{policy}<title>")
    html = html.replace("  </head>", "".join(f"    {line}\n" for line in head) + "  </head>")
    return html.replace("{static}", static).encode()


def service_worker(source: bytes, version: str, site: dict[str, bytes]) -> bytes:
    """It lists the files with their hashes. The PDFs come last, and translated ones are fetched only when asked for."""
    kept = [name for name in site if not re.search(r"\.[\w-]+\.pdf$", name)]
    names = sorted(kept, key=lambda name: (name.endswith(".pdf"), name))
    hashes = {name: "sha256-" + base64.b64encode(hashlib.sha256(site[name]).digest()).decode() for name in names}
    return f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(hashes, indent=1)};\n".encode() + source
