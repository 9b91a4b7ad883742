"""The baseline for benchmarks/tables.py: Starlette with no game, no checks, and one synchronous commit an action."""

import json
import sqlite3
import sys
import uuid
from collections import defaultdict
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from krampus.server.lan.listeners import listen, settings
from krampus.tables.limits import Limits

SOCKETS = defaultdict(list)


def standing(revision):
    return json.dumps({"revision": revision, "to_act": 0, "legal": [{"id": "end"}]})


async def health(request):
    return Response()


async def create(request):
    return JSONResponse({"id": uuid.uuid4().hex, "tokens": ["a", "b"]})


async def act(request):
    table, body = request.path_params["id"], await request.json()
    with request.app.state.db as db:
        db.execute("INSERT INTO steps VALUES (?, ?, ?)", (table, body["revision"], body["action"]))
    text = standing(body["revision"] + 1)
    for socket in SOCKETS[table]:
        await socket.send_text(text)
    return Response(text)


async def events(socket):
    await socket.accept()
    SOCKETS[socket.path_params["id"]].append(socket)
    await socket.send_text(standing(1))
    await socket.receive()


if __name__ == "__main__":
    app = Starlette(
        routes=[
            Route("/api/tables/{id}/actions", act, methods=["POST"]),
            Route("/api/tables", create, methods=["POST"]),
            Route("/healthz", health),
            WebSocketRoute("/api/tables/{id}/events", events),
        ]
    )
    app.state.db = sqlite3.connect(Path(sys.argv[sys.argv.index("--data") + 1], "bare.sqlite3"))
    app.state.db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE steps (id, revision, action);"
    )
    listener = listen("127.0.0.1", 0)
    print(f"\nhttp://127.0.0.1:{listener.getsockname()[1]}/#owner=nobody", flush=True)  # as `Server` expects
    uvicorn.Server(settings(app, Limits())).run([listener])
