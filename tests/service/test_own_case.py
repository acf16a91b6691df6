"""The link of the person concerned: what it tells them, and the little that it lets them do."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.decide.test_finding import readers
from tests.support.hearings import ballot
from tests.support.service import loan_case, serving, until, upload
from tests.web.filling import care_case, heard
from tests.web.stagehands import casting
from tribunal import extras
from tribunal.actions.cases import own_appeal
from tribunal.actions.cases.choices import Spending
from tribunal.actions.records.verify import verify_bytes

APPEAL = "/api/own-case/appeal"
REPORT = upload("report.txt", b"CREDIT REPORT\nFICO Score 8: 701")


def linked(service, case=None, **terms):
    """Hear a case, and return its run, a client with the person's link, and the link's path."""
    run = heard(service.operator, case or loan_case(credit_score=596), procedure="auto", **terms)
    link = service.operator.send_json(f"/api/runs/{run}/link", concerned=True)
    return run, service.client(link["token"]), link["path"]


def sign(service, run, outcome):
    signer = service.holder("reviewer", title="licensed physician")
    signer.send_json(f"/api/runs/{run}/sign", outcome=outcome, reason="I saw the report.")


def test_it_follows_its_own_case_and_shows_nothing_that_is_not_final_or_is_confidential(service):
    api, stranger = service.operator, service.client()
    secret = {"title": "Informer", "text": "A neighbour's word.", "confidential": True}
    run, person, path = linked(service, care_case(documents=[secret]))
    other = heard(api, loan_case("someone else"), procedure="auto")
    told = person.read("/api/own-case")
    assert (told["final"], told["underReview"], told["recordIds"]) == (None, True, [])
    for rest in ("/record", f"/record?run={run}", "/download/ledger", "/download/letter"):
        assert stranger.get(path + rest).status_code == 404
    assert person.post(APPEAL, json={"hearingId": run, "statement": "No."}).status_code == 409

    sign(service, run, "deny")
    assert person.read("/api/own-case")["final"]["outcome"] == "deny"
    for rest in ("", "/record", "/download/bundle"):
        shown = stranger.get(path + rest)
        assert shown.is_success
        assert ("neighbour" in shown.text, "Informer" in shown.text) == (False, False)
    assert stranger.get(f"{path}/record?run={other}").status_code == 404
    assert person.post(APPEAL, json={"hearingId": other, "statement": "No."}).status_code == 409

    refiled = heard(api, care_case(), procedure="auto")
    told = person.read("/api/own-case")
    assert (told["final"]["hearingId"], told["underReview"]) == (run, True)
    assert stranger.get(f"{path}/record?run={refiled}").status_code == 404
    sign(service, refiled, "approve")
    assert person.read("/api/own-case")["final"]["outcome"] == "approve"
    assert verify_bytes(stranger.get(f"{path}/download/bundle").content).run == refiled
    api.send_json(f"/api/runs/{run}/erase", reason="At their request.")
    assert stranger.get(path).status_code == 404


def test_a_double_submit_lodges_one_appeal_and_a_case_takes_three(service):
    run, person, _ = linked(service)
    asked = {"hearingId": run, "statement": "A namesake's.", "facts": {"credit_score": 701}}
    with ThreadPoolExecutor(4) as pool:
        sent = pool.map(lambda _: person.send_json(APPEAL, **asked, idempotencyKey="k"), range(4))
        (appeal,) = {it["runId"] for it in sent}
    assert "being reviewed" in person.post(APPEAL, json=asked).json()["error"]
    account = service.operator.settled(appeal)
    assert (account["status"], account["questions"]) == ("referred", ["credit_score"])
    assert person.read("/api/own-case")["final"]["outcome"] == "deny"

    service.operator.send_json(
        f"/api/runs/{appeal}/sign", outcome="deny", reason="The bureau still reports 596."
    )
    assert "has changed" in person.post(APPEAL, json=asked).json()["error"]
    for _ in range(2):
        again = person.send_json(APPEAL, hearingId=appeal, statement="Still wrong.")["runId"]
        service.operator.settled(again)
        service.operator.send_json(
            f"/api/runs/{again}/sign", outcome="deny", reason="The bureau still reports 596."
        )
        appeal = again
    refused = person.post(APPEAL, json={"hearingId": appeal, "statement": "Again."})
    assert "has had 3 appeals" in refused.json()["error"]


def test_what_is_too_large_too_frequent_or_not_theirs_to_choose_is_refused(service):
    run, person, _ = linked(service)

    def refusal(**more):
        return person.post(APPEAL, json={"hearingId": run, "statement": "No."} | more).json()[
            "error"
        ]

    for name in ("panel", "procedure", "budget", "hold"):
        assert "is not a field" in refusal(**{name: "rules"})
    assert "5000" in refusal(statement="x" * 5001)
    assert "at most 5 files" in refusal(files=[REPORT] * 6)
    assert "20 MB" in refusal(files=[upload("a.txt", b"x" * (20 * 2**20 + 1))])
    assert "100,000 characters" in refusal(files=[upload("a.txt", b"word " * 20_001)])
    assert "Save it as JPEG" in refusal(files=[upload("a.heic", b"\0\0\0\x18ftypheic")])
    assert "plays no part" in refusal(facts={"race": "x"})
    for _ in range(5):
        assert "credit_score" in refusal(facts={"credit_score": "high"})
    assert "10 times an hour" in refusal()
    assert person.read("/api/own-case")["appeal"] is None
    too_long = service.operator.post(f"/api/runs/{run}/link", json={"hours": 24 * 91})
    assert "90 days" in too_long.json()["error"]


def test_what_they_send_is_kept_for_the_signer_until_it_is_erased(service, monkeypatch):
    (run, person, _), api = linked(service), service.operator
    monkeypatch.setitem(extras.MODULES, "ocr", ("not_installed",))
    files = [upload("<b>.png", photograph := b"\x89PNG of a dent"), REPORT]
    appeal = person.send_json(APPEAL, hearingId=run, statement="See.", files=files)["runId"]
    api.settled(appeal)
    kept = api.read(f"/api/runs/{appeal}/documents")["originals"]
    assert [(it["number"], it["name"]) for it in kept] == [(1, "<b>.png"), (2, "report.txt")]
    address, page = f"/api/runs/{appeal}/originals/1", api.get(f"/runs/{appeal}/sign").text
    assert (address in page, "<b>.png" in page, "was not read" in page) == (True, False, True)
    sent = api.get(address)
    assert (sent.content, sent.headers["content-type"]) == (photograph, "application/octet-stream")
    assert service.holder("auditor").get(address).status_code == 403
    api.send_json(f"/api/runs/{run}/erase", reason="At their request.")
    assert api.get(address).status_code == 404


@pytest.mark.parametrize(("name", "start"), [("Avery", b"%PDF"), ("\u05d3\u05df", b"A bank")])
def test_their_letter_is_a_pdf_if_one_can_draw_it(service, name, start):
    fields = {"sender": "A bank", "sender_address": "Here", "contact": "Us", "recipient": name}
    path = linked(service, loan_case() | {"notice": fields})[2]
    assert service.client().get(f"{path}/download/letter").content.startswith(start)


def test_models_hear_it_within_a_budget_and_their_own_document_needs_a_signature(monkeypatch):
    with casting() as cast, serving() as service:
        api = service.operator
        run, person, _ = linked(service, panel="mock")
        found = {"credit_score": ("FICO Score 8: 701", "701")}
        cast.behaviour = readers(found, lambda asked: ballot("approve")).behaviour
        monkeypatch.setattr(own_appeal, "BUDGET", Spending(calls=2))
        asked = {"statement": "See it.", "facts": {"credit_score": 701}, "files": [REPORT]}
        appeal = person.send_json(APPEAL, hearingId=run, **asked)["runId"]
        account = api.settled(appeal)
        assert (account["paused"]["cause"], account["usage"]["calls"]) == ("budget", 2)
        api.send_json(f"/api/runs/{appeal}/resume")
        until(lambda: api.settled(appeal)["status"] != "paused")
        account = api.settled(appeal)
        assert (account["outcome"], account["status"]) == ("approve", "awaiting_signoff")
        assert "found in" in account["facts"]["credit_score"]["said"]
        assert person.read("/api/own-case")["final"]["outcome"] == "deny"
        assert verify_bytes(api.get(f"/api/runs/{appeal}/export").content).ok


def test_a_panel_that_cannot_sit_is_not_described_to_them(tribunal):
    with ExitStack() as models:
        models.enter_context(casting())
        with serving() as service:
            run, _, _ = linked(service, panel="mock")
            link = json.loads(tribunal("token", "link", run, "--concerned", "--json").stdout)
            models.close()
            asked = {"hearingId": run, "statement": "No."}
            refused = service.client(link["token"]).post(APPEAL, json=asked)
    assert (refused.status_code, "understudy" in refused.text) == (503, False)


def test_it_ends_if_its_case_id_is_used_for_someone_else(service):
    def addressed(recipient, score):
        return loan_case(credit_score=score) | {"notice": {"recipient": recipient}}

    _, person, path = linked(service, addressed("Avery Example, 1 Quay", 596))
    heard(service.operator, addressed("AVERY EXAMPLE\n2 New Road", 597), procedure="auto")
    assert "597" in service.client().get(path).text
    _, other, _ = linked(service, addressed("Blake Sample, 1 Quay", 598))
    assert person.get("/api/own-case").status_code == 401
    for rest in ("", "/record", "/download/bundle", "/download/letter"):
        assert service.client().get(path + rest).status_code == 410
    assert "598" in str(other.read("/api/own-case")["final"]["reasons"])
