"""How an HTTP route carries a request: its fields in the path, query or body, and its token in a header."""

import re
from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from fastapi import Request as Http
from fastapi.security.utils import get_authorization_scheme_param
from pydantic import create_model, model_validator
from pydantic.fields import FieldInfo
from starlette.requests import HTTPConnection

from krampus.core.record import Strict
from krampus.server.host import Host
from krampus.server.responses import json_response
from krampus.server.security.guard import address_of
from krampus.tables.requests import Request
from krampus.tables.tokens import Caller

_MOST_VALUES = 1000
_WHOLE_PACKS = ("draft", "original")  # fields whose values are checked off the event loop

BOUND: dict[str, type[Request]] = {}  # by operation id


def host_of(http: HTTPConnection) -> Host:
    host: Host = http.app.state.host
    return host


def caller_of(http: Http) -> Caller:
    scheme, token = get_authorization_scheme_param(http.headers.get("authorization"))
    return host_of(http).caller(token if scheme.lower() == "bearer" else "", address_of(http.scope))


async def dispatch(http: Http, request: Request) -> Any:
    return await host_of(http).dispatch(caller_of(http), request)


class _Body(Strict):
    @model_validator(mode="before")
    @classmethod
    def _is_small(cls, body: object) -> object:
        """Refuse a body of many values, as finding a fault in each would hold up every table."""
        values = [body]
        if isinstance(body, dict):
            values = [value for name, value in body.items() if name not in _WHOLE_PACKS or name not in cls.model_fields]
        for value in values:
            values += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
            if len(values) > _MOST_VALUES:
                raise ValueError(f"the body holds more than {_MOST_VALUES} values")
        return body


def api_router() -> APIRouter:
    refusal = {"model": create_model("Refusal", detail=str), "description": "Refused, and nothing was changed"}
    return APIRouter(prefix="/api", responses={"4XX": refusal, 503: refusal})


def bind(router: APIRouter, route: str, kind: type[Request]) -> None:
    """Add a route such as "POST /tables/{table}/undo". Fields that its path does not name go in the body or query."""
    method, path = route.split()
    fields = dict(kind.model_fields)
    parameters = [_parameter("http", Http)]
    parameters += [_parameter(name, fields.pop(name).annotation) for name in re.findall(r"{(\w+)}", path)]
    if method in ("GET", "DELETE"):
        parameters += [_query_parameter(name, field) for name, field in fields.items()]
    else:
        definitions: dict[str, Any] = {name: (field.annotation, field) for name, field in fields.items()}
        model = create_model(kind.__name__, __base__=_Body, **definitions)
        required = any(field.is_required() for field in fields.values())
        parameters.append(_parameter("body", Annotated[model, Body()], Parameter.empty if required else None))

    async def endpoint(http: Http, body: Strict | None = None, **values: Any) -> Response:
        values |= {name: getattr(body, name) for name in body.model_fields_set} if body else {}
        answer = await dispatch(http, kind(**values))
        return json_response(answer) if kind.answer else Response(status_code=204)

    endpoint.__signature__ = Signature(parameters)  # type: ignore[attr-defined]  # FastAPI parses by this
    BOUND[name := kind.__name__] = kind
    status, about = 200 if kind.answer else 204, kind.__doc__ or ""
    router.add_api_route(
        path, endpoint, methods=[method], name=name, operation_id=name, description=about, status_code=status
    )


def _parameter(name: str, annotation: object, default: object = Parameter.empty) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _query_parameter(name: str, field: FieldInfo) -> Parameter:
    annotation = Annotated[field.annotation, *field.metadata, Query()]  # type: ignore[name-defined]
    return _parameter(name, annotation, Parameter.empty if field.is_required() else field.default)
