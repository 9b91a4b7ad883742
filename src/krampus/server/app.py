"""The web application: its routes, its middleware, and its life from start to stop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from krampus.server.host import Host
from krampus.server.routes import api, errors, pages, socket
from krampus.server.security.guard import Guard


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    await app.state.host.start()
    yield
    await app.state.host.close()


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Tokens are declared here, as a FastAPI dependency would add a twentieth to the cost of each move."""
        schema = super().openapi()
        schema["components"]["securitySchemes"] = {"HTTPBearer": {"type": "http", "scheme": "bearer"}}
        return schema | {"security": [{"HTTPBearer": []}, {}]}


def create_app(host: Host) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from another host.
    host.app = app = _App(
        title="Krampusnacht",
        docs_url=None,
        redoc_url=None,
        lifespan=_lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.host, app.state.assets = host, pages.Assets()
    for router in (api.router, socket.router, pages.router):
        app.include_router(router)
    for kind in errors.HANDLED:
        app.add_exception_handler(kind, errors.refuse)
    app.add_middleware(GZipMiddleware, minimum_size=12_000, compresslevel=4)  # a snapshot is smaller than that
    app.add_middleware(Guard, network=host.network, requests=host.tables.rates.requests)
    return app
