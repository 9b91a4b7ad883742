"""The page, and its files under a path that changes whenever they do, so that browsers can keep them for good."""

import gzip
import hashlib
from functools import cache, partial
from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from krampus.page_files import page_files

# Our own table: on Windows, Python's can be told by the registry that .js is plain text.
_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}

router = APIRouter(include_in_schema=False)


class Assets:
    def __init__(self) -> None:
        self.files = page_files()
        self.version = hashlib.sha256(b"".join(self.files.values())).hexdigest()[:12]
        self.compress = cache(partial(gzip.compress, mtime=0))


@router.get("/healthz")
async def health(http: Request) -> dict[str, str]:
    return {"status": "ok", "version": http.app.state.assets.version}


@router.get("/")
@router.get("/studio")
@router.get("/t/{table}")
@router.get("/new/{game}")
@router.get("/learn/{game}")
async def page(http: Request) -> Response:
    """Serve the page with relative links, so that it works under whatever path a proxy gives it."""
    assets: Assets = http.app.state.assets
    up = "../" if http.path_params else ""
    return HTMLResponse(assets.files["index.html"].decode().replace("{static}", f"{up}static/{assets.version}"))


@router.get("/static/{version}/{name:path}")
async def static_file(version: str, name: str, http: Request) -> Response:
    assets: Assets = http.app.state.assets
    if version != assets.version or name not in assets.files:
        raise HTTPException(404)
    content = assets.files[name]
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in http.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = assets.compress(content), "gzip"
    return Response(content, media_type=_MEDIA_TYPES[PurePosixPath(name).suffix], headers=headers)
