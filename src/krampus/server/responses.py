"""Answers and refusals as HTTP responses."""

import math
from html import escape

import orjson
from starlette.responses import HTMLResponse, Response
from starlette.types import Scope

from krampus.tables.refusals import RefusalError
from krampus.text import phrase, say


def encode(message: object) -> bytes:
    """Write a message as JSON. Named tuples become lists, as they do with the standard library."""
    return orjson.dumps(message, default=list, option=orjson.OPT_NON_STR_KEYS)


def json_response(message: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(encode(message), status, headers, "application/json")


def refusal_headers(refusal: RefusalError) -> dict[str, str]:
    headers = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else {}
    return headers | ({"Retry-After": str(math.ceil(refusal.retry_after))} if refusal.retry_after else {})


def refusal_response(refusal: RefusalError) -> Response:
    return json_response(refusal.body, refusal.status, refusal_headers(refusal))


def wants_page(scope: Scope) -> bool:
    """Whether a person has typed or followed this address."""
    return b"text/html" in dict(scope["headers"]).get(b"accept", b"") and not scope["path"].startswith("/api/")


def refusal_page(why: str, home: str, status: int) -> Response:
    link = f'<a href="{escape(home)}">{escape(home)}</a>'
    head = '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="dark">'
    body = f"<h1>Krampusnacht</h1><p>{escape(why)}<p>{say(phrase('refused.use_address', address=link))}"
    return HTMLResponse(f'<!doctype html><html lang="en">{head}<title>Krampusnacht</title>{body}', status)
