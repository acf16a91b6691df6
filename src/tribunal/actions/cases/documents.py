"""A case's documents as they were filed, for the people who must decide on them."""

from tribunal.actions.access.callers import Caller
from tribunal.actions.action import PEOPLE, Reply, action
from tribunal.actions.installation import Installation
from tribunal.actions.lookup import AboutRun, visible_run
from tribunal.actions.records.stored import find_hearing, open_writer
from tribunal.decide.files.case_file import unsealed


class WholeDocument(Reply, frozen=True):
    id: str
    title: str
    text: str


class WholeDocuments(Reply, frozen=True):
    case_id: str
    documents: list[WholeDocument]


@action("GET /api/runs/{runId}/documents", PEOPLE)
def get_documents(installation: Installation, caller: Caller, request: AboutRun) -> WholeDocuments:
    """Return a hearing's documents with nothing masked, apart from the confidential ones."""
    run = find_hearing(installation, visible_run(installation, caller, request.run_id).id)
    writer = open_writer(installation, run)
    filed = unsealed(writer.started.case, writer.journal.read()[1]).documents
    whole = (WholeDocument(it.id, it.title, it.text) for it in filed if not it.confidential)
    return WholeDocuments(run.case_id, list(whole))
