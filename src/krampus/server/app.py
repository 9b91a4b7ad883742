"""The web application: pages, static files, the API, and how errors are answered."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.requests import ClientDisconnect

from krampus.core.errors import KrampusError, describe_invalid
from krampus.server import routes
from krampus.server.assets import MEDIA_TYPES, Assets
from krampus.server.express import Express
from krampus.server.guard import Guard
from krampus.server.hall import Hall
from krampus.server.keys import digest, owner_key
from krampus.server.limits import Limits
from krampus.server.network import Network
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
    if isinstance(problem, RefusalError):
        return JSONResponse(problem.body, problem.status, problem.headers)
    # Whatever a message quotes of the request must survive being encoded.
    return JSONResponse({"detail": _describe(problem).encode(errors="replace").decode()}, 422)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    tidying = asyncio.create_task(app.state.hall.keep_tidy())
    yield
    tidying.cancel()
    app.state.network.switch_off()
    await app.state.network.closed()
    await app.state.hall.close()


def create_app(folder: Path, network: Network, limits: Limits) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(title="Krampusnacht", docs_url=None, redoc_url=None, lifespan=_lifespan)
    app.state.hall = hall = Hall(folder / "tables.sqlite3", limits)
    app.state.network = network
    app.state.owner_digest = digest(owner_key(folder))
    app.state.assets = Assets()
    app.state.version = app.state.assets.version
    for router in (*routes.ROUTERS, _pages):
        app.include_router(router)
    for kind in (RefusalError, KrampusError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=12_000)  # logs, lessons and records; a snapshot is smaller
    app.add_middleware(Express, hall=hall)
    app.add_middleware(Guard, network=network, requests=hall.meters.requests)
    return app
