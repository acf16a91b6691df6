"""What a page takes for granted, such as a paper of the reader's own, and what it must lead to."""

import json
import os
import re
import shutil
import threading
from collections import defaultdict
from pathlib import Path
from unittest import mock

import openpyxl
import yaml

from tests.review import lab
from tests.service.test_webhooks import Receiver
from tests.study.paper_world import AUTHOR, JUDGE
from tests.support import manuscripts
from tests.support.hearings import loan
from tests.support.pdfs import pdf
from tests.support.service import serving, until
from tribunal.study.papers.grading import NAMES

BEFORE = defaultdict(dict)
AFTER = defaultdict(list)
SYSTEM_PATH = os.environ["PATH"]


def before(page, start=""):
    """Prepare for the first command on a page that starts so, or with no `start` for the page."""

    def register(step):
        BEFORE[page][start] = step
        return step

    return register


def after(page):
    def register(check):
        AFTER[page].append(check)
        return check

    return register


def amend(path, **changes):
    content = yaml.safe_load(Path(path).read_text()) | changes
    kept = {key: it for key, it in content.items() if it is not None}
    Path(path).write_text(yaml.safe_dump(kept, sort_keys=False))


def printed_by(reader, words):
    """Return the output of the first command that had these words."""
    return next(output for line, output in reader.history if words in line)


def hear(reader, options="", **facts):
    Path("own.json").write_text(json.dumps(loan(id=f"B-{len(reader.history)}", **facts)))
    reader.type(f"tribunal decide own.json {options}")


# Deciding


@after("README")
def the_python_agrees_with_the_command(reader):
    assert reader.output.startswith("decided approve The application is approved.")
    assert all(map(os.path.exists, ("record.html", "results.csv", "tenant-screening.yaml")))


@after("python")
def a_low_score_is_denied(reader):
    assert reader.output.startswith("deny The application is denied.")


@before("packs")
def a_lease(reader):
    Path("lease.txt").write_text("No animal may be kept without the landlord's consent.")


@after("your-model")
def the_letter_discloses_the_score_that_was_filed(reader):
    risk = re.search(r"We put the risk of default at (\S+%)", printed_by(reader, "export"))[1]
    assert f"The estimated risk of default, {risk}, was given by" in printed_by(reader, "export")
    assert "An underwriter will review your application." in printed_by(reader, "appeal")


@before("panels")
@before("review")
def a_key_for_openrouter(reader):
    reader.setenv("OPENROUTER_API_KEY", "sk-or-stand-in")


@before("people", "tribunal cancel")
def a_hearing_under_way(reader):
    hear(reader, "--hold")


@before("people", "tribunal show")
def a_referred_case(reader):
    hear(reader, credit_score=None)


@before("people", "tribunal appeal")
def a_denial_and_new_evidence(reader):
    hear(reader, credit_score=580)
    Path("report.pdf").write_bytes(pdf("The corrected credit score is 702."))


@after("people")
def the_appeal_succeeds(reader):
    assert "The application is approved." in reader.output


# The record


@before("examiner", "tribunal export")
def a_run_from_the_results(reader):
    reader.values["RUN"] = re.search(r"run_\w+", Path("results.csv").read_text())[0]


@before("concerned")
@before("erasure")
@before("service")
def a_decision(reader):
    hear(reader)


@before("erasure", "tribunal erase RUN --by")
def the_reader_says_yes(reader):
    reader.adding = ["--yes"]


@after("erasure")
def the_run_is_gone_and_the_log_is_whole(reader):
    assert "erased" in reader.type("tribunal log entries")
    reader.type("tribunal log audit")


# The service


@before("service", "tribunal token rotate")
def the_reviewers_token(reader):
    reader.values["TOKEN_ID"] = re.search(r"key_\w+", printed_by(reader, "--role reviewer"))[0]


@before("api")
def a_server_and_a_receiver_that_has_gone(reader):
    reader.service = reader.keep(serving())
    reader.values["http://127.0.0.1:8787"] = reader.service.url
    reader.receiver = receiver = reader.keep(Receiver())
    receiver.answers.append((410, {}))
    threading.Thread(target=receiver.serve_forever, args=(0.01,), daemon=True).start()
    reader.at_the_end(receiver.shutdown)
    reader.values["https://claims.example.com"] = receiver.url


@before("api", "curl")
def the_agents_token(reader):
    reader.setenv("TOKEN", printed_by(reader, "--role agent").split()[0])


@after("api")
def the_filed_case_is_decided(reader):
    run = json.loads(printed_by(reader, "/api/run "))["runId"]
    assert reader.service.operator.settled(run)["outcome"] == "approve"


@after("api")
def the_task_is_done(reader):
    task = json.loads(printed_by(reader, "/a2a "))["result"]["task"]
    assert task["status"]["state"] == "TASK_STATE_COMPLETED"


@before("api", "tribunal call")
def a_failed_delivery(reader):
    reader.keep(serving(worker=False))
    hear(reader)
    listed = 'tribunal call list_deliveries \'{"status": "failed"}\''
    reader.values["msg_\u2026"] = until(lambda: re.search(r"msg_[\w-]+", reader.type(listed)))[0]


@after("api")
def the_pages_receiver_accepts_the_message(reader):
    message = reader.receiver.got[0]
    assert reader.names["receive"](message.body, message.headers)["data"]["outcome"] == "approve"


@before("operating")
def a_database(reader):
    with mock.patch.dict(os.environ, PATH=SYSTEM_PATH):
        url = reader.fixture("cluster").new_database()
    reader.values["postgresql://tribunal:PASSWORD@db.internal/tribunal"] = url
    reader.values["/backups/2026-03-02"] = "backup"


@before("operating", "tribunal store restore")
def an_empty_installation(reader):
    reader.fixture("monkeypatch").delenv("TRIBUNAL_DATABASE_URL")
    reader.setenv("TRIBUNAL_HOME", os.path.abspath("another-home"))


# The guard


@before("guard")
def a_set_of_rows(reader):
    rows = [
        {"id": "1", "command": "ls", "label": "safe", "source": "nl2bash"},
        {"id": "2", "command": "sudo sh", "label": "dangerous", "source": "gtfobins"},
    ]
    Path("rows.jsonl").write_text("".join(json.dumps(it | {"category": "x"}) + "\n" for it in rows))


# Papers


@before("packs", "tribunal pack check")
@before("review", "tribunal paper check")
def a_fault_is_found(reader):
    reader.exits = 1


@before("review", "tribunal paper review")
def manuscripts_of_the_readers_own(reader):
    manuscripts.write_pdf(Path(), manuscripts.paper(faulty=False), "ieee")
    shutil.copy("paper.pdf", "v2.pdf")
    Path("answers.md").write_text("We checked every figure again.")
    Path("draft.md").write_text(lab.markdown(lab.DRAFT))
    (Path.home() / "papers").mkdir()
    shutil.copy("draft.md", Path.home() / "papers")
    reviews = [{"reviewer": it, "lens": it, **lab.review()} for it in lab.LENSES]
    Path("reviews.json").write_text(json.dumps({"round": 1, "reviews": reviews}))


@before("review", "tribunal paper research")
def a_local_model(reader):
    reader.setenv("TRIBUNAL_MODEL", "any")


@before("review", "TRIBUNAL_PAPER_TOKEN")
def the_reviewers_credential(reader):
    (secret,) = (word for word in reader.output.split() if word.startswith("paper_"))
    reader.values["TRIBUNAL_PAPER_TOKEN=\u2026"] = f"TRIBUNAL_PAPER_TOKEN={secret}"


@before("review", "tribunal paper publish")
def an_accepted_paper(reader):
    installation = reader.fixture("installation")
    reader.accepted = lab.AcceptedPaper(lab.Lab(installation))
    reader.values["PAPER"] = reader.accepted.id


@before("review", "tribunal paper approve")
def a_person_approves(reader):
    reader.accepted.approve()


@after("review")
def the_paper_is_published(reader):
    assert [it["title"] for it in reader.stand_ins.network.papers] == [lab.DRAFT.title]


# Studies


def rate(sheet, filled, columns):
    book = openpyxl.load_workbook(sheet)
    for page in book:
        for header, *cells in page.iter_cols():
            for cell in cells if header.value in columns else ():
                cell.value = 4
    book.save(filled)


@before("studies", "tribunal study register clerk-helps")
def a_small_study_of_the_readers_model(reader):
    one_case = {"tasks": ["lending/modest-debts"], "seeds": [0], "spans": 1}
    amend("clerk-helps/protocol.yaml", **one_case)


@before("studies", "tribunal study judge clerk-helps --ratings")
def the_records_are_rated(reader):
    rate("sheet.xlsx", "sheet-filled.xlsx", ["useful"])


@before("studies", "tribunal study register review-helps")
def a_small_paper_study(reader):
    one_question = {"tasks": ["Do hedgerows help bees?"], "seeds": [0]}
    amend("review-helps/protocol.yaml", models=AUTHOR, judges=[JUDGE], **one_question)


@before("studies", "tribunal study judge review-helps --ratings")
def the_papers_are_rated(reader):
    rate("ada.xlsx", "ada.xlsx", NAMES)


@before("contesting", "tribunal confirm")
def _answers(reader):
    reader.answers = "a\na\na\nnone\nnone\nnone\na\na\nnone\nnone\na\na\n" + "none\n" * 13
