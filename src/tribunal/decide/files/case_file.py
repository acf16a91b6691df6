"""Reading a case: its facts, checked against a pack, its draft and its documents."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from tribunal.advice import worded
from tribunal.decide.case import (
    Case,
    Confirmation,
    Document,
    Draft,
    FactReading,
    Place,
    Stated,
    Withheld,
)
from tribunal.decide.files.entries import format_of
from tribunal.decide.files.facts import read_each, read_facts
from tribunal.decide.finding.hiding import Range, marked, moved, replaced
from tribunal.decide.finding.lines import MASK
from tribunal.decide.finding.named import named_as
from tribunal.decide.notice.fields import blanks_of
from tribunal.decide.pack import DRAFT, Pack
from tribunal.decide.reading.masks import masks
from tribunal.errors import InputError, TribunalError
from tribunal.intake.documents import MAX_DOCUMENTS, Text, read_file
from tribunal.intake.names import name_key, shown
from tribunal.intake.text import NOT_READ
from tribunal.intake.tree import Node
from tribunal.ledger.canonical import digest, encode
from tribunal.ledger.seal import Opening, Openings, mark_of, opened

MAX_CHARACTERS = 2_000_000
MAX_ID = 200
STATEMENT = "appeal_statement"

Files = Path | Callable[[str], list[Text]] | None
"""Where the files that a case names are: a folder, what reads them by name, or nowhere."""
_CARRIED = ("stale", "found", "corrected", "readings", "read", "confirmed")
"""What a later hearing of a case takes over from an earlier one."""


class Exhibit(NamedTuple):
    """A document, read."""

    id: str
    text: str
    title: str = ""
    confidential: bool = False
    scanned: bool = False
    statement: bool = False
    masks: tuple[Range, ...] = ()
    """Where it was masked when the places of the case's readings were counted."""


@dataclass(frozen=True)
class Submission:
    """A case as it was filed, with nothing withheld yet. Facts are in the ledger's spelling."""

    id: str
    facts: Mapping[str, str]
    documents: tuple[Exhibit, ...] = ()
    draft: Draft | None = None
    particulars: Mapping[str, str] = field(default_factory=dict)
    stale: tuple[str, ...] = ()
    found: tuple[str, ...] = ()
    corrected: tuple[str, ...] = ()
    readings: tuple[FactReading, ...] = ()
    read: int = 0
    confirmed: tuple[Confirmation, ...] = ()

    def __post_init__(self) -> None:
        size = sum(len(it.text) for it in self.documents) + sum(map(len, self.facts.values()))
        if len(self.id) > MAX_ID:
            raise InputError(
                f"The id {shown(self.id)} is too long: the limit is {MAX_ID} characters."
            )
        if len(self.documents) > MAX_DOCUMENTS or size > MAX_CHARACTERS:
            raise InputError(
                f"Case {shown(self.id)} is too large: the limits are {MAX_DOCUMENTS} documents and "
                f"{MAX_CHARACTERS:,} characters. Leave out what does not bear on the decision."
            )

    def with_documents(self, pack: Pack, more: Iterable[Exhibit]) -> "Submission":
        exhibits = list(self.documents)
        for it in more:
            exhibits.append(it._replace(id=free_id(it.id, pack, [one.id for one in exhibits])))
        return replace(self, documents=tuple(exhibits))

    def sealed(
        self, pack: Pack, salt: Callable[[object], Opening]
    ) -> tuple[Case, dict[str, Opening]]:
        """Return the case as the ledger holds it, and the openings of what that withholds."""
        openings: dict[str, Opening] = {}

        def seal(value: object) -> str:
            opening = salt(value)
            openings[sealed := opening.seal()] = opening
            return sealed

        def hide(text: str) -> tuple[tuple[int, int], ...]:
            return masks(text, pack, self.facts, self.particulars)

        taken = [it.id for it in self.documents]
        remasked: dict[str, tuple[Sequence[Range], Sequence[Range]]] = {}

        def place(it: Place) -> Place:
            both = remasked.get(it.document, ((), ()))
            return Place(it.document, moved(it.start, *both), moved(it.end, *both))

        def document(it: Exhibit) -> Document:
            words = it.id.replace("_", " ")
            fixed = it.statement or named_as(pack, it.id)
            if self.particulars and not fixed and (named := hide(words)):
                # Models are shown ids, and a file is often named after the person.
                rest = marked(words, named)[0].replace(MASK, " ")
                taken.append(free_id(rest, pack, taken))
                it = it._replace(id=taken[-1], title=it.title or words)
            hidden, titled = hide(it.text), hide(it.title) or hide(it.title.replace("_", " "))
            text, marks = marked(it.text, hidden)
            plain = Document(
                it.id, scanned=it.scanned, incomplete=NOT_READ in it.text, statement=it.statement
            )
            if it.confidential:
                return structs.replace(
                    plain,
                    title=it.title and mark_of(seal({"words": it.title})),
                    seal=seal(it.text),
                    masked_seal=seal(text) if hidden else None,
                    masked_title=bool(titled),
                )
            if hidden != it.masks:
                remasked[it.id] = it.masks, hidden
            secrets = [it.title, *(it.text[start:end] for start, end in hidden)]
            return structs.replace(
                plain,
                title=marked(it.title, titled)[0],
                text=text,
                masked=tuple(marks),
                hidden=seal(secrets) if hidden or titled else None,
            )

        given = [(fact, self.facts[fact.id]) for fact in pack.facts if fact.id in self.facts]
        case = Case(
            id=self.id,
            facts=tuple(Stated(fact.id, value) for fact, value in given if not fact.protected),
            protected=tuple(
                Withheld(fact.id, seal(value)) for fact, value in given if fact.protected
            ),
            documents=tuple(map(document, self.documents)),
            draft=self.draft,
            masked_draft=hide(self.draft.text) if self.draft else (),
            particulars=seal(dict(self.particulars)) if self.particulars else None,
            **{name: getattr(self, name) for name in _CARRIED},
        )
        if remasked:
            readings = (
                structs.replace(it, places=tuple(map(place, it.places))) for it in case.readings
            )
            case = structs.replace(case, readings=tuple(readings))
        return case, openings


def unsealed(case: Case, openings: Openings) -> Submission:
    """Return a recorded case as it was filed."""
    if lost := [name for seal, name in case.withheld().items() if seal not in openings]:
        raise TribunalError(f"The store no longer holds {lost[0]}.")
    return Submission(
        id=case.id,
        facts={it.id: it.value for it in case.facts}
        | {it.id: openings[it.seal].value for it in case.protected},
        documents=tuple(_whole(it, openings) for it in case.documents),
        draft=case.draft,
        particulars=openings[case.particulars].value if case.particulars else {},
        **{name: getattr(case, name) for name in _CARRIED},
    )


def _whole(it: Document, openings: Openings) -> Exhibit:
    title, text, ranges = it.title, it.text, list[Range]()
    if it.seal:
        title, text = opened(it.title, openings), openings[it.seal].value
    elif it.hidden:
        title, *words = openings[it.hidden].value
        text, ranges = replaced(it.text, it.masked, words)
    statement = it.statement or it.id.startswith(STATEMENT)  # As version 1 knew it.
    return Exhibit(it.id, text, title, bool(it.seal), it.scanned, statement, tuple(ranges))


def parts_of(node: Node) -> dict[str, Node]:
    """Return the top-level parts of a case."""
    format_of(node, "cases")
    return node.fields(optional=("format", "pack", "id", "facts", "draft", "documents", "notice"))


def read_case(node: Node, pack: Pack, folder: Files) -> Submission:
    """Read a case. Its documents' files are found from `folder`; with none, it may name no file."""
    parts = parts_of(node)
    if not parts.keys() & {"facts", "documents"}:
        raise node.error("a case needs 'facts' or 'documents', and this has neither.")
    blanks = blanks_of(pack.notice) if pack.notice else {}
    readers: dict[str, Callable[[Node], Any]] = {
        "id": Node.text,
        "facts": lambda it: read_facts(it, pack),
        "documents": lambda it: read_documents(it, pack, folder),
        "draft": lambda it: _draft(it, pack),
        "notice": lambda it: _particulars(it.fields(optional=blanks)),
    }
    read = read_each(
        {it: parts[it] for it in readers if it in parts}, lambda key, it: readers[key](it)
    )
    facts, documents = read.get("facts", {}), read.get("documents", ())
    if lacking := lacks_named(pack, documents):
        raise node.error(lacking)
    return Submission(
        id=read.get("id") or unnamed(pack, facts, documents),
        facts=facts,
        documents=documents,
        draft=read.get("draft"),
        particulars=read.get("notice", {}),
    )


def _particulars(fields: Mapping[str, Node]) -> dict[str, str]:
    given = {name: it for name, it in fields.items() if not it.blank}
    return read_each(given, lambda _, field: field.text())


def lacks_named(pack: Pack, documents: tuple[Exhibit, ...]) -> str | None:
    """Say which of the documents that the pack names a case lacks, if any."""
    given = [named_as(pack, it.id) for it in documents]
    for it in pack.documents.named if pack.documents else ():
        if it not in given:
            fix = f"Give it as a document with the id {it.id}"
            return f"the case lacks the {it.label}. " + worded(
                "Add it under Documents, and say there what it is.",
                command=f"{fix}, or as --document {it.id}=FILE.",
                request=f"{fix}.",
            )
    return None


def unnamed(pack: Pack, facts: Mapping[str, str], documents: tuple[Exhibit, ...]) -> str:
    """Name a case by its open content, so that deciding it twice still shows."""
    unused = {it.since for it in pack.clocks} - facts.keys()  # To add a clock renames no case.
    values = [facts.get(it.id) for it in pack.facts if not (it.protected or it.id in unused)]
    texts = [document.id if document.confidential else document.text for document in documents]
    return "case-" + digest(encode([pack.question, values, texts]))[:12]


def read_documents(node: Node, pack: Pack, folder: Files) -> tuple[Exhibit, ...]:
    """Each attachment is a document of its own, and as confidential as what it came with."""
    taken: list[str] = []
    too_many = f"a case may have at most {MAX_DOCUMENTS} documents, with their attachments."
    if len(node.items()) > MAX_DOCUMENTS:
        raise node.error(too_many)

    def read(_: int, item: Node) -> list[Exhibit]:
        keys = ("id", "title", "file", "text", "confidential", "scanned")
        fields = {"file": item} if isinstance(item.value, str) else item.fields(optional=keys)
        if ("file" in fields) == ("text" in fields):
            raise item.error("a document needs either 'file' or 'text'.")
        confidential, scanned = (it in fields and fields[it].flag() for it in keys[-2:])
        name = fields["id"].text() if "id" in fields else ""
        if name and (len(name) > MAX_ID or _is_taken(name, pack, taken)):
            raise fields["id"].error(f"the id {shown(name)} is taken or too long. Choose another.")
        texts = (
            [Text("", fields["text"].text())] if "text" in fields else _file(fields["file"], folder)
        )
        exhibits = []
        for attached, it in enumerate(texts):
            if len(taken) > MAX_DOCUMENTS:
                break
            # An id is public, so a confidential document's is not taken from the name of its file.
            stem = "" if confidential else Path(it.name).stem
            stem = named.id if (named := named_as(pack, name)) else stem
            taken.append(name if name and not attached else free_id(stem, pack, taken))
            title = it.name if attached else fields["title"].text() if "title" in fields else ""
            exhibits.append(Exhibit(taken[-1], it.text, title, confidential, scanned or it.scanned))
        return exhibits

    read_all = read_each(dict(enumerate(node.items())), read)
    if len(taken) > MAX_DOCUMENTS:
        raise node.error(too_many)
    return tuple(it for exhibits in read_all.values() for it in exhibits)


def free_id(stem: str, pack: Pack, taken: list[str]) -> str:
    """Make an id for a document that has none."""
    if any(
        masks(it, pack, {}, {}) for it in (stem, stem.replace("_", " "), stem.replace("_", "-"))
    ):
        stem = "document"  # Models are shown ids.
    base = re.sub(r"\W+", "_", stem).strip("_")[:60] or "document"
    names = (base if n == 1 else f"{base}_{n}" for n in range(1, 1000))
    return next(name for name in names if not _is_taken(name, pack, taken))


def _is_taken(name: str, pack: Pack, taken: list[str]) -> bool:
    others = [DRAFT, *taken, *(it.id for it in (*pack.facts, *pack.parameters, *pack.figures))]
    return name_key(name) in map(name_key, others)


def _file(node: Node, folder: Files) -> list[Text]:
    if folder is None:
        raise node.error("a file cannot be named here. Give the document as 'text'.")
    name = node.text()
    try:
        if callable(folder):
            return folder(name)
        path = folder / Path(name).expanduser()
        return read_file(path if path.exists() else folder / name.replace("\\", "/"))
    except InputError as error:
        raise node.error(str(error)) from None


def _draft(node: Node, pack: Pack) -> Draft:
    fields = node.fields(("outcome",), ("text",))
    outcome = fields["outcome"].choice(outcome.id for outcome in pack.outcomes)
    blank = "text" not in fields or fields["text"].value == ""
    return Draft(outcome, "" if blank else fields["text"].text())
