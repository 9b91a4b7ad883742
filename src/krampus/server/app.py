"""The web application: pages, static files, the API, and how errors are answered."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, JSONResponse

from krampus.core.errors import KrampusError, describe_invalid
from krampus.server import routes
from krampus.server.assets import MEDIA_TYPES, Assets
from krampus.server.guard import Guard
from krampus.server.hall import Hall
from krampus.server.keys import digest, owner_key
from krampus.server.refusals import RefusalError

_pages = APIRouter(include_in_schema=False)


@_pages.get("/healthz")
async def _health(request: Request) -> dict[str, str]:
    return {"status": "ok", "version": request.app.state.version}


@_pages.get("/")
@_pages.get("/t/{table_id}")
@_pages.get("/new/{game}")
@_pages.get("/learn/{game}")
async def _page(request: Request) -> Response:
    return HTMLResponse(request.app.state.assets.page)


@_pages.get("/static/{version}/{name:path}")
async def _static(version: str, name: str, request: Request) -> Response:
    assets: Assets = request.app.state.assets
    compressed = "gzip" in request.headers.get("accept-encoding", "")
    content = assets.get(name, compressed) if version == assets.version else None
    if content is None:
        raise HTTPException(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    headers |= {"Content-Encoding": "gzip"} if compressed else {}
    return Response(content, media_type=MEDIA_TYPES[PurePosixPath(name).suffix], headers=headers)


def _describe(problem: Exception) -> str:
    if not isinstance(problem, RequestValidationError):
        return str(problem)
    errors = problem.errors()
    if errors[0]["type"] == "json_invalid":
        return f"the body is not JSON: {errors[0]['ctx']['error']}, at character {errors[0]['loc'][-1]}"
    if errors[0]["loc"] == ("body",) and errors[0]["type"] in ("missing", "model_attributes_type"):
        return "the body must be a JSON object, sent with Content-Type: application/json"
    return describe_invalid(errors)


async def _refuse(_: Request, problem: Exception) -> Response:
    # Whatever a message quotes of the request must survive being encoded.
    answer: dict[str, object] = {"detail": _describe(problem).encode(errors="replace").decode()}
    if not isinstance(problem, RefusalError):
        return JSONResponse(answer, 422)
    headers = {"WWW-Authenticate": "Bearer"} if problem.status == 401 else None
    return JSONResponse(answer | {"text": problem.text}, problem.status, headers)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    await app.state.hall.close()


def create_app(folder: Path, host: str = "127.0.0.1") -> FastAPI:
    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(title="Krampusnacht", docs_url=None, redoc_url=None, lifespan=_lifespan)
    app.state.hall = Hall(folder / "tables.sqlite3")
    app.state.owner_digest = digest(owner_key(folder))
    app.state.assets = Assets()
    app.state.version = app.state.assets.version
    app.include_router(routes.router)
    app.include_router(_pages)
    for kind in (RefusalError, KrampusError, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=12_000)  # logs, lessons and records; a snapshot is smaller
    app.add_middleware(Guard, host=host)
    return app
