"""Drawing a template. Every value is escaped, and a name that is missing is an error."""

from datetime import UTC, datetime
from functools import cache
from urllib.parse import quote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request

from tribunal.actions.access.callers import Caller
from tribunal.actions.catalog import find_action
from tribunal.decide.files.facts import MAX_ITEMS, as_fact
from tribunal.decide.page.drawing import working_macros
from tribunal.decide.page.words import opening, plain
from tribunal.intake.names import counted
from tribunal.server.web.cases.forms import control_of, default_of, range_of
from tribunal.server.web.cases.recorded import asks
from tribunal.values.kinds import TYPES


def draw(request: Request, caller: Caller, template: str, /, **context: object) -> bytes:
    """Return a page. Its template, and the macros that it imports with context, can also use:

    - `me`, the caller, and `may(action)`, which says whether to show a control;
    - `path` and `query`, of this request, and `here(**changes)`, its address with another query.
    """

    def here(**changes: object) -> str:
        kept = {name: it for name, it in {**request.query_params, **changes}.items() if it}
        return quote(request.scope["path"]) + (f"?{urlencode(kept)}" if kept else "")

    page = templates().get_template(template)
    return page.render(
        me=caller,
        may=lambda action: find_action(action).allows(caller),
        path=request.scope["path"],
        query=request.query_params,
        here=here,
        **context,
    ).encode(errors="replace")


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"words": words, "moment": moment, "counted": counted}
    environment.filters["worded"] = lambda names: [(name, words(name)) for name in names]
    # `visible` spells out the characters that would hide or reorder their neighbours.
    environment.filters["visible"] = lambda text: plain(str(text))
    environment.filters["opening"] = opening
    environment.globals |= {
        it.__name__: it for it in (as_fact, control_of, range_of, default_of, asks)
    }
    environment.globals |= {"working": working_macros(), "TYPES": TYPES, "MAX_ITEMS": MAX_ITEMS}
    return environment


def words(name: str) -> str:
    """`awaiting_signoff` becomes `Awaiting signoff`."""
    return name[:1].upper() + name[1:].replace("_", " ")


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds // 1000, UTC)
