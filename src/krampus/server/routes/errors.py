"""Turning errors into refusals."""

from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from krampus.core.errors import KrampusError, describe_invalid
from krampus.server.responses import json_response, refusal_page, refusal_response, wants_page
from krampus.server.routes.binding import BOUND, caller_of, host_of
from krampus.tables.refusals import RefusalError
from krampus.text import phrase, say

HANDLED = (HTTPException, RefusalError, KrampusError, RequestValidationError, ClientDisconnect)


async def refuse(http: Request, problem: Exception) -> Response:
    if isinstance(problem, HTTPException):
        if not wants_page(http.scope):
            return await http_exception_handler(http, problem)
        home = host_of(http).network.public or str(http.base_url).removesuffix("/")
        return refusal_page(say(phrase("refused.no_page")), f"{home}/", problem.status_code)
    if isinstance(problem, RequestValidationError) and (table := http.path_params.get("table")):
        try:
            await host_of(http).tables.check_access(caller_of(http), BOUND[http.scope["route"].name], table)
        except RefusalError as refusal:
            problem = refusal
    if isinstance(problem, RefusalError):
        return refusal_response(problem)
    return json_response({"detail": _describe(problem)}, 422)


def _describe(problem: Exception) -> str:
    if not isinstance(problem, RequestValidationError):
        return str(problem).encode(errors="replace").decode()  # it may quote half of a surrogate pair
    errors = problem.errors()
    if errors[0]["type"] == "json_invalid":
        return f"the body is not JSON: {errors[0]['ctx']['error']}, at character {errors[0]['loc'][-1]}"
    if errors[0]["loc"] == ("body",) and errors[0]["type"] in ("missing", "model_attributes_type"):
        return "the body must be a JSON object, sent with Content-Type: application/json"
    return describe_invalid(errors).encode(errors="replace").decode()
