"""Other people's text stays text in a report."""

import re

from markupsafe import Markup

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]")
_NUMBERED = re.compile(r"^\d+(?=[.)](?: |$))")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(value: object) -> object:
    """Replace each character that would hide or reorder its neighbours, or is not text at all."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return _UNSEEN.sub("\ufffd", value)
    return value


def markdown_text(value: object) -> str:
    """Make a value mean only itself in Markdown."""
    line = " ".join(str(visible(value)).split())
    return _NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line))
