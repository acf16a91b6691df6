"""What programs can depend on, as JSON, and what it takes to break that."""

import dataclasses
import inspect
import json
import re

import click

import tribunal
from tribunal.cli import main
from tribunal.server.agents.mcp_server import tool_schemas
from tribunal.server.openapi import document

PROSE = {"description", "summary", "title", "examples", "info", "tags"}
GROWING = {
    *("names", "members", "fields", "commands", "parameters", "flags", "choices", "tools"),
    *("paths", "operations", "webhooks", "schemas", "$defs", "properties", "responses", "enum"),
}
"""The collections to which a later release may add, as long as it demands nothing new."""


def surfaces():
    found = {
        "python": {"names": {name: _class(getattr(tribunal, name)) for name in tribunal.__all__}},
        "command": _command(main, click.Context(main)),
        "openapi": document(),
        "mcp": {"tools": tool_schemas()},
    }
    return json.loads(json.dumps(found))


def breaks(released, current):
    """List what a program written against a released surface could trip on now."""
    return list(_differences(_comparable(released), _comparable(current), ()))


def _class(it):
    found = {"bases": [base.__name__ for base in it.__bases__]}
    if dataclasses.is_dataclass(it):
        return found | {"fields": {f.name: _named(f.type) for f in dataclasses.fields(it)}}
    protocol = ("__init__", "__enter__", "__exit__")
    public = (name for name in vars(it) if not name.startswith("_") or name in protocol)
    methods = (name for name in public if inspect.isfunction(getattr(it, name)))
    return found | {"members": {name: _function(getattr(it, name)) for name in methods}}


def _function(function):
    signature = inspect.signature(function)
    parameters = {
        name: {
            "place": "keyword" if it.kind is it.KEYWORD_ONLY else place,
            "type": _named(it.annotation),
            "default": None if it.default is it.empty else repr(it.default),
            "required": it.default is it.empty,
        }
        for place, (name, it) in enumerate(signature.parameters.items())
    }
    return {"parameters": parameters, "returns": _named(signature.return_annotation)}


def _named(annotation):
    """Write a type as every Python does: without the modules of its parts."""
    return re.sub(r"<class '|'>|\b(?:\w+\.)+", "", str(annotation))


def _command(command, context):
    options = [it for it in command.params if isinstance(it, click.Option)]
    arguments = [it for it in command.params if it not in options]
    parameters = {max(it.opts, key=len): _parameter(it) for it in options}
    parameters |= {f"argument {at}": _parameter(it) for at, it in enumerate(arguments, 1)}
    names = command.list_commands(context) if isinstance(command, click.Group) else ()
    commands = {name: _command(command.get_command(context, name), context) for name in names}
    return {"parameters": parameters, "commands": commands}


def _parameter(it):
    info = it.to_info_dict()
    kind = {key: value for key, value in info["type"].items() if key in ("choices", "min", "max")}
    flags = [flag for flag in (*it.opts, *it.secondary_opts) if flag.startswith("-")]
    default = info["default"] if isinstance(info["default"], str | int | float) else None
    shape = {key: info.get(key) for key in ("required", "nargs", "multiple", "is_flag", "envvar")}
    return {"flags": flags, "type": info["type"]["param_type"], "default": default, **kind, **shape}


def _comparable(surface):
    """Leave out prose, key every list that may grow, and mark what a caller must send."""
    schemas = surface.get("components", {}).get("schemas", {})
    asked = [
        [operation.get("requestBody"), operation.get("parameters")]
        for path in surface.get("paths", {}).values()
        for operation in path.values()
    ]
    sent, waiting = set(), _references(asked)
    while waiting := waiting - sent:
        sent |= waiting
        waiting = _references([schemas[name] for name in waiting])
    return _tidied(surface, (), received=schemas.keys() - sent)


def _references(value):
    return set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(value)))


def _tidied(value, path, received):
    name = path[-1] if path else None
    if isinstance(value, list) and name in GROWING:
        keyed = {it["name"] if isinstance(it, dict) else json.dumps(it): it for it in value}
        return _tidied(keyed, path, received)
    if isinstance(value, list):
        return [_tidied(item, (*path, at), received) for at, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    if len(path) == 2 and path[0] in ("paths", "webhooks"):
        value = {"operations": value}
    # In a collection, `title` or `required` is somebody's name, and no keyword.
    is_collection = name in GROWING and (len(path) < 2 or path[-2] != "properties")
    tidied = {
        key: _tidied(item, (*path, key), received)
        for key, item in value.items()
        if is_collection or key not in PROSE
    }
    if not is_collection and "properties" in tidied:
        is_reply = "responses" in path or (path[:1] == ("components",) and path[2] in received)
        for key in tidied.pop("required", ()):
            tidied["properties"].setdefault(key, {})["promised" if is_reply else "required"] = True
    return tidied


def _widens(path, old, new):
    """Say whether a bound on what a caller sends has only been eased."""
    if not all(isinstance(it, int | float) for it in (old, new)):
        return False
    key = str(path[-1])
    return new > old if key.startswith("max") else new < old and key.startswith(("min", "required"))


def _differences(old, new, path):
    place = " ".join(map(str, path))
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new and not _widens(path, old, new):
            yield f"{place}: was {json.dumps(old)}, is {json.dumps(new)}"
        return
    for key in old:
        if key in new:
            yield from _differences(old[key], new[key], (*path, key))
        elif (key, old[key]) != ("required", True):
            yield f"{place}: {key} is gone"
    for key in sorted(new.keys() - old.keys()):
        if not path or path[-1] not in GROWING:
            yield f"{place}: {key} is new, and may narrow it"
        elif isinstance(new[key], dict) and new[key].get("required") is True:
            yield f"{place}: {key} is new, and required"
