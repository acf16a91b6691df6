"""The version of the format of packs and cases. A file that names none is of the first."""

from tribunal.intake.tree import Node

FORMAT = "1"


def check_format(root: Node, what: str) -> None:
    """Refuse a later format before its new keys can be taken for mistakes."""
    found = root.mapping().get("format")
    if found and found.text() != FORMAT:
        raise found.error(
            f"this release reads {what} of format {FORMAT}. A later one may read this."
        )
