"""The templates and style sheets. Whatever is not `Markup` is escaped."""

from pathlib import Path
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tribunal.charts.text import visible

FOLDER = Path(__file__).parent
STYLESHEET = FOLDER / "charts.css"

# A tone only repeats what a label or note says in words.
Tone = Literal["accent", "good", "note", "bad", "muted"]


def templates_of(package: str) -> Environment:
    """Return the templates in a package's `templates` folder, set up as every report needs."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        finalize=visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


_TEMPLATES = templates_of("tribunal.charts")
_TEMPLATES.filters["pc"] = lambda share: f"{100 * share:.2f}%"


def render(template: str, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))
