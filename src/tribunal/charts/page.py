"""One self-contained page for a report, and the tables on it."""

import base64
import hashlib
from collections.abc import Collection, Sequence

from markupsafe import Markup

from tribunal.charts.markup import FOLDER, STYLESHEET, render


def page(title: str, body: Markup, *, kind: str = "Report") -> str:
    """Return a whole document that loads nothing and runs nothing.

    The title becomes the heading, and `kind` stands in the masthead. The body may use the classes
    of report.css, and no inline style: the page's policy refuses it.
    """
    style = "".join(sheet.read_text("utf-8") for sheet in (FOLDER / "report.css", STYLESHEET))
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return str(
        render("page", title=title, kind=kind, body=body, style=Markup(style), digest=digest)
    )


def table(
    title: str,
    headings: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    numeric: Collection[int] = (),
) -> Markup:
    """Return a table that scrolls sideways when it must. `numeric` columns align to the right.

    The title names it for screen readers only. The first cell of a row is that row's heading.
    """
    return render("table", title=title, headings=headings, rows=rows, numeric=numeric)
