"""The page and its files."""

from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from krampus.server.routes.assets import MEDIA_TYPES, Assets

router = APIRouter(include_in_schema=False)


@router.get("/healthz")
async def health(http: Request) -> dict[str, str]:
    return {"status": "ok", "version": http.app.state.assets.version}


@router.get("/")
@router.get("/t/{table}")
@router.get("/new/{game}")
@router.get("/learn/{game}")
async def page(http: Request) -> Response:
    """Its links are relative, so that it works under whatever path a proxy gives it."""
    assets: Assets = http.app.state.assets
    up = "../" if http.path_params else ""
    return HTMLResponse(assets.page.replace("{static}", f"{up}static/{assets.version}"))


@router.get("/static/{version}/{name:path}")
async def static_file(version: str, name: str, http: Request) -> Response:
    assets: Assets = http.app.state.assets
    compressed = "gzip" in http.headers.get("accept-encoding", "")
    content = assets.get(name, compressed) if version == assets.version else None
    if content is None:
        raise HTTPException(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    headers |= {"Content-Encoding": "gzip"} if compressed else {}
    return Response(content, media_type=MEDIA_TYPES[PurePosixPath(name).suffix], headers=headers)
