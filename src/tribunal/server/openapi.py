"""The OpenAPI document, made from the catalog's own types."""

import json
import re
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response

from tribunal.actions.access import ROLES
from tribunal.actions.catalog import catalog
from tribunal.actions.catalog.action import Action, Download, Reply
from tribunal.server import sessions, stream
from tribunal.server.api import KEY_HEADER, takes_key
from tribunal.server.gate import COOKIE
from tribunal.server.site import Site

Json = dict[str, Any]

_REF = "#/components/schemas/{name}"
_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer"},
    "session": {"type": "apiKey", "in": "cookie", "name": COOKIE},
}


class Error(Reply, frozen=True):
    """Why a request was refused. `code` is for programs."""

    error: str
    code: str


def add_openapi(app: FastAPI, site: Site) -> None:
    async def describe(request: Request) -> Response:
        return Response(await site.in_thread(_encoded), media_type="application/json")

    app.add_api_route("/openapi.json", describe)


@cache
def _encoded() -> bytes:
    return msgspec.json.encode(document())


def document() -> Json:
    actions = list(catalog().values())
    types = [Error, stream.Following, *(it for a in actions for it in (a.request, a.result))]
    (error, following, *refs), schemas = _components(types)
    refused = {"default": _json("A refusal.", error)}

    def resolved(ref: Json) -> Json:
        return dict(schemas[ref["$ref"].rpartition("/")[2]])

    paths: dict[str, Json] = {}
    for action, request, result in zip(actions, refs[::2], refs[1::2], strict=True):
        operation = _operation(action, resolved(request), result)
        operation["responses"] |= refused
        paths.setdefault(action.path, {})[action.method.lower()] = operation
    run = {"name": "runId", "in": "path", "required": True, "schema": {"type": "string"}}
    last = {"name": "Last-Event-ID", "in": "header", "schema": {"type": "integer", "minimum": -1}}
    events = {"description": "Events.", "content": {"text/event-stream": {}}}
    paths[stream.PATH] = {
        "get": {
            "operationId": "follow_run",
            "summary": "Stream a run: a `ledger` for each event, and a `status` at each change.",
            "parameters": [run, last, *_parameters(resolved(following), "query")],
            "responses": {"200": events} | refused,
        }
    }
    done = {"200": _json("Done.", {"type": "object"})} | refused
    paths[sessions.PATH] = {
        "post": {"operationId": "sign_in", "summary": "Open a session.", "responses": done},
        "delete": {
            "operationId": "sign_out",
            "summary": "End it.",
            "responses": done,
            "security": [],
        },
    }
    paths["/api/ready"] = {
        "get": {
            "operationId": "ready",
            "summary": "Say if the store can be used.",
            "responses": done,
            "security": [],
        }
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tribunal", "version": version("tribunal")},
        "security": [{name: []} for name in _SCHEMES],
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": _SCHEMES},
    }


def _components(types: list[Any]) -> tuple[list[Json], Json]:
    """Two types of one name are told apart by their layer, so that moving a module renames none."""
    text = json.dumps(msgspec.json.schema_components(types, ref_template=_REF))
    text = re.sub(
        r"\btribunal\.(\w+)(?:\.\w+)*\.([A-Z]\w+)", lambda it: it[1].title() + it[2], text
    )
    refs, schemas = json.loads(text)
    return refs, schemas


def _operation(action: Action, request: Json, result: Json) -> Json:
    fields, required = request["properties"], request["required"]
    in_path = re.findall(r"\{(\w+)\}", action.path)
    rest = request | {
        "properties": {name: it for name, it in fields.items() if name not in in_path},
        "required": [name for name in required if name not in in_path],
    }
    path = {"properties": {name: fields[name] for name in in_path}, "required": in_path}
    summary, _, more = action.description.partition("\n")
    roles = [it for it in (*ROLES, "link", "participant") if it in action.roles]
    file = {"description": "A file.", "content": {"*/*": {}}}
    operation: Json = {
        "operationId": action.name,
        "summary": summary,
        "description": f"{more.strip()}\n\nFor: {', '.join(roles)}.".strip(),
        "parameters": _parameters(path, "path"),
        "responses": {"2XX": file if action.result is Download else _json("The result.", result)},
    }
    if action.method == "GET":
        operation["parameters"] += _parameters(rest, "query")
    else:
        operation["requestBody"] = _json("The request.", rest) | {"required": True}
    if takes_key(action):
        key = {"type": "string", "minLength": 1, "maxLength": 255}
        operation["parameters"].append({"name": KEY_HEADER, "in": "header", "schema": key})
    return operation | ({"security": []} if "nobody" in action.roles else {})


def _parameters(shape: Json, place: str) -> list[Json]:
    return [
        {"name": name, "in": place, "required": name in shape["required"], "schema": _given(schema)}
        | ({"style": "deepObject", "explode": True} if schema.get("type") == "object" else {})
        for name, schema in shape["properties"].items()
    ]


def _given(schema: Json) -> Json:
    """A query string has no null: a parameter is given, or left out."""
    options = [it for it in schema.get("anyOf", ()) if it != {"type": "null"}]
    return options[0] if len(options) == 1 else schema


def _json(description: str, schema: Json) -> Json:
    return {"description": description, "content": {"application/json": {"schema": schema}}}
