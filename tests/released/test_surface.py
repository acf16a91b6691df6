"""A program written against any release keeps working."""

import copy
import json

import pytest

from tests.released.releases import RELEASES
from tests.released.surface import breaks, surfaces


def snapshot(release, name):
    return json.loads((release / "surface" / f"{name}.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def current():
    return surfaces()


@pytest.mark.parametrize("name", ["python", "command", "openapi", "mcp"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_nothing_released_is_removed_or_changed(current, release, name):
    assert breaks(snapshot(release, name), current[name]) == []


GONE = object()
DECIDE = "names Tribunal members decide parameters"
VERIFY = "commands verify parameters"
SCHEMAS = "components schemas"
NEW = {"name": "new", "in": "query"}


def demanding(schema):
    more = {"new": {"type": "string"}}
    required = [*schema.get("required", ()), "new"]
    return schema | {"properties": schema["properties"] | more, "required": required}


BREAKING = [
    ("command", "commands runs parameters --limit max", lambda it: it - 1),
    ("command", "commands export parameters --out required", True),
    ("python", "names Decision fields head", GONE),
    ("python", f"{DECIDE} pack", GONE),
    ("python", f"{DECIDE} expedited default", "True"),
    ("python", f"{DECIDE} owner", {"place": "keyword", "required": True}),
    ("command", "commands guard commands doctor", GONE),
    ("command", f"{VERIFY} --head", GONE),
    ("command", f"{VERIFY} --key multiple", False),
    ("command", "commands export parameters --format choices", lambda it: it[1:]),
    ("command", "commands guard commands log parameters --limit flags", ["--limit"]),
    ("openapi", "paths /api/run post", GONE),
    ("openapi", "paths /api/search get parameters", lambda it: it[1:]),
    ("openapi", "paths /api/search get parameters", lambda it: [*it, NEW | {"required": True}]),
    ("openapi", f"{SCHEMAS} Filing properties runId", GONE),
    ("openapi", f"{SCHEMAS} Filing properties runId type", "integer"),
    ("openapi", f"{SCHEMAS} Filing required", []),
    ("openapi", f"{SCHEMAS} Pack properties title", GONE),
    ("openapi", f"{SCHEMAS} FileCaseRequest required", ["case"]),
    ("openapi", f"{SCHEMAS} FileCaseRequest maxProperties", 1),
    ("openapi", f"{SCHEMAS} FileCaseRequest", demanding),
    ("mcp", "tools file_case", GONE),
    ("mcp", "tools file_case", demanding),
]
HARMLESS = [
    ("command", "commands runs parameters --limit max", lambda it: it + 1),
    ("command", "commands batch parameters --pack required", False),
    ("openapi", f"{SCHEMAS} SignOffRequest required", lambda it: it[1:]),
    ("python", f"{DECIDE} owner", {"place": "keyword", "required": False}),
    ("command", "commands new", {"parameters": {"argument 1": {"required": True}}}),
    ("command", "commands export parameters --format choices", lambda it: ["pdf", *it]),
    ("openapi", "paths /api/run get", {"operationId": "new"}),
    ("openapi", "paths /api/run post summary", "Other words."),
    ("openapi", "paths /api/search get parameters", lambda it: [NEW, *it]),
    ("openapi", f"{SCHEMAS} Filing", demanding),
    ("openapi", f"{SCHEMAS} FileCaseRequest properties new", {"type": "string"}),
]


def edited(surface, place, value):
    changed = inner = copy.deepcopy(surface)
    *parents, last = place.split()
    for key in parents:
        inner = inner[key]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value(inner[last]) if callable(value) else value
    assert changed != surface
    return changed


@pytest.mark.parametrize(("name", "place", "value"), BREAKING)
def test_a_break_is_noticed(name, place, value):
    released = snapshot(RELEASES[0], name)
    assert breaks(released, edited(released, place, value))


@pytest.mark.parametrize(("name", "place", "value"), HARMLESS)
def test_an_addition_or_a_rewording_is_allowed(name, place, value):
    released = snapshot(RELEASES[0], name)
    assert breaks(released, edited(released, place, value)) == []
