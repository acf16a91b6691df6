"""A case's documents as they were filed, for the people who must decide on them."""

from typing import Annotated

from msgspec import Meta

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import PEOPLE, Download, Reply, action
from tribunal.actions.cases.standing import standing
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import AboutRun, visible_run
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.decide.files.case_file import unsealed
from tribunal.errors import NotFound
from tribunal.store.originals import original, originals_of


class WholeDocument(Reply, frozen=True):
    id: str
    title: str
    text: str


class Original(Reply, frozen=True):
    """A file that the person concerned sent with an appeal."""

    run_id: str
    number: int
    name: str


class WholeDocuments(Reply, frozen=True):
    case_id: str
    documents: list[WholeDocument]
    originals: list[Original]


class GetOriginal(AboutRun, frozen=True):
    number: Annotated[int, Meta(ge=1, le=1000)]


@action("GET /api/runs/{runId}/documents", PEOPLE)
def get_documents(installation: Installation, caller: Caller, request: AboutRun) -> WholeDocuments:
    """Return a hearing's documents with nothing masked, apart from the confidential ones."""
    run = find_hearing(installation, visible_run(installation, caller, request.run_id).id)
    writer = open_writer(installation, run)
    filed = unsealed(writer.started.case, writer.journal.read()[1]).documents
    whole = (WholeDocument(it.id, it.title, it.text) for it in filed if not it.confidential)
    line = list(standing(installation.database, run.id).line_to(run.id))
    with installation.database.reading() as connection:
        sent = sorted(originals_of(connection, line), key=lambda it: -line.index(it[0]))
    return WholeDocuments(run.case_id, list(whole), [Original(*it) for it in sent])


@action("GET /api/runs/{runId}/originals/{number}", PEOPLE)
def get_original(installation: Installation, caller: Caller, request: GetOriginal) -> Download:
    """Return a file as the person concerned sent it. Nothing has checked it for malware."""
    run = visible_run(installation, caller, request.run_id)
    with installation.database.reading() as connection:
        if not (file := original(connection, run.id, request.number)):
            raise NotFound(f"{run.id} has no file of that number.", field="number")
    return Download(file[0], "application/octet-stream", file[1])
