"""Answers and refusals as HTTP responses."""

import math

import orjson
from starlette.responses import Response

from krampus.tables.refusals import RefusalError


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
