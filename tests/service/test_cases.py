"""A case's life over HTTP: filed once, listed, signed, appealed, exported and erased."""

import json
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage

import pytest

from tests.support import needs
from tests.support.pdfs import pdf, printed, saved
from tests.support.service import LENDING, loan_case, upload
from tribunal.actions.cases.appeals import lodge_appeal
from tribunal.actions.records.verify import verify_bytes


def referred(api, id="R-1"):
    return api.settled(api.file(loan_case(id, credit_score=None)))["runId"]


def test_a_case_over_http_is_read_as_a_case_file_is(api, tribunal, tmp_path):
    case = loan_case("007", monthly_income="$7,200.00", loan_to_value="82%", monthly_debt=2050.10)
    text = api.send_json("/api/documents", file=upload("stub.pdf", pdf("Gross pay 7,200")))
    case["documents"] = [text]
    run = api.file(case, procedure="auto")
    (tmp_path / "case.json").write_text(json.dumps(case))
    local = json.loads(tribunal("decide", "case.json", "--json").stdout)
    ours, theirs = (api.read(f"/api/runs/{it}")["events"][0] for it in (run, local["run"]))
    assert ours["payload"]["case"] == theirs["payload"]["case"]
    assert "Gross pay 7,200" in ours["payload"]["case"]["documents"][0]["text"]
    assert api.settled(run)["verdict"] == local["verdict"]
    reply = api.post("/api/run", json={"case": loan_case(loan_to_value="82")})
    assert (reply.status_code, "facts.loan_to_value" in reply.json()["error"]) == (400, True)


def test_a_figure_keeps_every_digit(api):
    body = json.dumps({"case": loan_case(monthly_debt="X")}).replace('"X"', "3239.999999999999999")
    run = api.post("/api/run", content=body, headers={"Content-Type": "application/json"}).json()
    assert api.settled(run["runId"])["outcome"] == "approve"  # As a float, it is 45% exactly.


def test_every_example_can_be_filed_as_it_is_given(api):
    for pack in api.read("/api/packs"):
        for example in api.read(f"/api/packs/{pack['id']}")["examples"][:2]:
            runs = [
                api.send_json("/api/run", packId=pack["id"], **how)["runId"]
                for how in ({"case": example["case"]}, {"example": example["name"]})
            ]
            assert len({api.settled(run)["verdict"] for run in runs}) == 1


def test_one_key_files_one_run_however_often_it_is_sent(service, api):
    def send(client=api, case="A-1"):
        body = {"case": loan_case(case), "procedure": "full"}
        return client.post("/api/run", json=body, headers={"Idempotency-Key": "k"})

    assert api.post("/api/run", json={"idempotencyKey": "k"}).status_code == 400  # Binds nothing.
    with ThreadPoolExecutor(8) as pool:
        runs = {reply.json()["runId"] for reply in pool.map(lambda _: send(), range(8))}
    assert (
        runs
        == {api.file(idempotencyKey="k")}
        == {it["runId"] for it in api.read("/api/search")["runs"]}
    )
    assert send(case="A-2").status_code == 409
    assert send(service.holder("agent")).json()["runId"] not in runs
    [run] = runs
    api.settled(run)
    api.send_json(f"/api/runs/{run}/erase", reason="Asked to.")
    assert send().json()["runId"] == run  # A retry does not bring an erased case back.


def test_lists_are_paged_and_filtered(api):
    runs = [api.file(loan_case(f"P-{n}", credit_score=500 + 40 * n)) for n in range(5)]
    waiting = [referred(api, f"R-{n}") for n in range(3)]
    held = [api.settled(api.file(loan_case(id), hold=True))["runId"] for id in "XYZ"]

    def every(path, **query):
        found, after = [], {}
        while True:
            page = api.read(path, limit=2, **query, **after)
            found += [it["runId"] for it in page["runs"]]
            if not page["next"]:
                return found
            after = {"after": page["next"]}

    for run in runs:
        api.settled(run)
    assert every("/api/search") == (runs + waiting + held)[::-1]
    assert every("/api/search", search="P-", outcome="deny") == runs[2::-1]
    assert every("/api/search", search=runs[1][:12]) == [runs[1]]
    assert every("/api/search", status="referred", packId=LENDING) == waiting[::-1]
    assert every("/api/search", search="%") == every("/api/search", packId="general") == []
    assert every("/api/docket") == held + waiting
    assert api.get("/api/search?limit=201").status_code == 400
    assert api.get("/api/search?limit=1&limit=2").status_code == 400


def test_a_sign_off_bears_the_credentials_name_and_title(service, api):
    run, signer = referred(api), service.holder("reviewer", "Rae Reviewer", title="Underwriter")
    decision = {"outcome": "approve", "reason": "The score has since come in."}
    assert signer.post(f"/api/runs/{run}/sign", json=decision | {"actor": "X"}).status_code == 400
    assert signer.send_json(f"/api/runs/{run}/sign", **decision)["parent"] == run
    signed = api.read(f"/api/runs/{run}/hearing")["signed"]
    assert (signed["actor"], signed["role"]) == ("Rae Reviewer", "Underwriter")
    assert api.post(f"/api/runs/{run}/sign", json=decision).status_code == 409
    assert api.read("/api/docket")["runs"] == []


def test_a_scanned_attachment_stays_so_through_an_appeal(api):
    needs.ocr()
    message = EmailMessage()
    message.set_content("The slip is attached.")
    message.add_attachment(saved(printed()), "image", "png", filename="slip.png")
    own = api.send_json("/api/documents", file=upload("claim.eml", bytes(message)))
    attached = own.pop("attachments")
    assert attached == [{"title": "slip.png", "text": "Corner Shop\nTotal  45.60", "scanned": True}]
    documents = [own, *attached, attached[0] | {"confidential": True}]
    run = api.settled(api.file(loan_case(credit_score=596) | {"documents": documents}))["runId"]
    appeal = api.send_json(f"/api/runs/{run}/appeal", statement="Look again.")["runId"]
    case = api.read(f"/api/runs/{appeal}")["events"][0]["payload"]["case"]
    assert [it.get("scanned") for it in case["documents"]] == [None, True, True, None]


def test_an_appeal_is_heard_once(api):
    run = api.settled(api.file(loan_case(credit_score=580)))["runId"]
    body = {"statement": "That score is a namesake's.", "facts": {"credit_score": "700"}}
    body["documents"] = [{"title": "Report", "text": "Score: 700"}]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: api.post(f"/api/runs/{run}/appeal", json=body), range(4)))
    assert sorted(it.status_code for it in replies) == [200, 409, 409, 409]
    [appeal] = api.read(f"/api/runs/{run}/hearing")["appeals"]
    assert api.settled(appeal["runId"])["questions"] == ["credit_score"]
    gone = "The ground low_score no longer stands."
    assert gone not in api.read(f"/api/runs/{appeal['runId']}/hearing")["changes"]
    confirmed = api.send_json(f"/api/runs/{appeal['runId']}/confirm", facts=body["facts"])
    assert api.settled(confirmed["runId"])["outcome"] == "approve"
    changes = api.read(f"/api/runs/{confirmed['runId']}/hearing")["changes"]
    assert {gone, "The outcome goes from deny to approve."} <= set(changes)
    again = {"statement": "Once more.", "idempotencyKey": "k"}
    path = f"/api/runs/{confirmed['runId']}/appeal"
    assert api.send_json(path, **again) == api.send_json(path, **again)


def test_an_agent_sees_its_own_cases_and_what_became_of_them(service, api):
    agent, rival = service.holder("agent", "Loans"), service.holder("agent", "Claims")
    theirs, run = referred(rival), referred(agent)
    signoff = api.send_json(f"/api/runs/{run}/sign", outcome="approve", reason="Fine.")["runId"]
    assert [it["runId"] for it in agent.read("/api/search")["runs"]] == [signoff, run]
    assert agent.read(f"/api/runs/{run}/hearing")["otherHearings"] == []
    unknown = "run_" + "0" * 20
    for tail in ("", "/hearing", "/events", "/export", "/tampered", "/interventions"):
        replies = [agent.get(f"/api/runs/{it}{tail}") for it in (theirs, unknown)]
        assert [it.status_code for it in replies] == [404, 404]
        assert replies[0].text.replace(theirs, unknown) == replies[1].text
    for tail, body in {"cancel": {}, "resume": {}, "appeal": {"statement": "Mine."}}.items():
        assert agent.post(f"/api/runs/{theirs}/{tail}", json=body).status_code == 404
    assert agent.post("/api/verify", json={"runId": theirs}).status_code == 404
    assert service.holder("agent", "loans").get(f"/api/runs/{run}").status_code == 404


@pytest.mark.parametrize("role", ["reviewer", "agent"])
def test_only_an_operator_switches_a_safeguard_off(service, role):
    holder = service.holder(role)
    assert (
        holder.post("/api/run", json={"packId": LENDING, "flags": {"clerk": False}}).status_code
        == 403
    )
    assert (
        holder.post("/api/run", json={"packId": LENDING, "flags": {"clerk": True}}).status_code
        == 200
    )


def test_a_link_opens_its_record_and_nothing_else(service, api):
    run, other = referred(api), referred(api)
    link = service.client(api.send_json(f"/api/runs/{run}/link")["token"])
    assert verify_bytes(link.get(f"/api/runs/{run}/export").content).ok
    assert link.send_json("/api/verify", runId=run)["verify"]["ok"]
    assert link.get(f"/api/runs/{other}").status_code == 404
    assert link.get(f"/api/runs/{other}/events").status_code == 404
    assert link.post("/api/session").status_code == 403
    api.send_json(f"/api/runs/{run}/erase", reason="Asked to.")
    assert link.get(f"/api/runs/{run}").status_code == 401


def test_what_a_ledger_withholds_goes_only_to_those_who_need_it(service, api):
    case = loan_case(credit_score=500) | {"notice": {"score_factors": "Zed Withheld"}}
    run = api.settled(api.file(case))["runId"]
    path, auditor = f"/api/runs/{run}/export", service.holder("auditor")
    for format in ("ledger", "bundle", "html"):
        reply = auditor.get(path, params={"format": format})
        assert reply.headers["content-disposition"].startswith(f'attachment; filename="{run}.')
        assert verify_bytes(reply.content).ok
        assert "Zed Withheld" not in reply.text
    assert auditor.get(f"{path}?format=notice").status_code == 403
    assert service.holder("reviewer").get(f"{path}?openings=true").status_code == 403
    assert "Zed Withheld" in api.get(f"{path}?openings=true").text
    lacking = api.get(f"{path}?format=notice")
    assert (lacking.status_code, "sender" in lacking.text) == (400, True)


def test_the_log_is_checkpointed_proved_and_audited(api):
    referred(api)
    old = api.read("/api/checkpoint")
    run = referred(api)
    proof = api.send_json("/api/checkpoint/prove", checkpoint=old["checkpoint"])["proof"]
    assert proof.startswith(f"old {old['size']}\n")
    assert api.send_json("/api/audit")["ok"]
    bundle = upload("bundle.json", api.get(f"/api/runs/{run}/export").content)
    found = api.send_json("/api/verify/file", file=bundle, key=api.read("/api/key")["key"])
    assert {it["check"]: it["status"] for it in found["findings"]}["signature"] == "passed"
    assert not api.send_json("/api/verify/tampered", file=bundle, rehash=True)["verify"]["ok"]


def test_an_erased_run_is_gone_from_every_route(api):
    run = referred(api)
    assert api.send_json(f"/api/runs/{run}/erase", reason="Asked to.")["erased"] == [run]
    for tail in ("", "/hearing", "/events", "/export"):
        reply = api.get(f"/api/runs/{run}{tail}")
        assert (reply.status_code, "Olga Operator" in reply.text) == (404, True)
    assert api.read("/api/runs")["recorded"] == []
    assert "R-1" not in api.get("/api/search").text


def test_a_run_is_named_by_its_whole_id_so_that_a_cases_id_finds_no_other_run(api, tribunal):
    run = referred(api)
    for start in (run[4:8], run[:-1]):
        assert api.get(f"/api/runs/{start}/hearing").status_code == 404
        assert api.post(f"/api/runs/{start}/erase", json={"reason": "No."}).status_code == 404
    linked = json.loads(tribunal("token", "link", run[:8], "--json").stdout)
    assert linked["runId"] == run
    for erased in ([run], []):  # A second erasure finishes a first that was cut off.
        assert api.send_json(f"/api/runs/{run}/erase", reason="Asked to.")["erased"] == erased


def test_a_page_follows_only_a_run_that_its_reader_may_see(service, api):
    agent = service.holder("agent")
    first, second, others = referred(agent), referred(agent), referred(api)
    api.send_json(f"/api/runs/{second}/erase", reason="Asked to.")
    assert [it["runId"] for it in agent.read("/api/search", after=second)["runs"]] == [first]
    for after in (others, "2"):
        assert agent.get("/api/search", params={"after": after}).status_code == 404


def test_the_docket_loses_nobody_when_a_pages_last_hearing_moves_on(api):
    waiting, held = referred(api), api.settled(api.file(hold=True))["runId"]
    after = api.read("/api/docket", limit=1)["next"]
    api.send_json(f"/api/runs/{held}/cancel")
    assert [it["runId"] for it in api.read("/api/docket", after=after)["runs"]] == [waiting]


def test_the_docket_loses_nobody_when_a_held_hearing_ends_as_one_that_waits(api):
    waiting = referred(api)
    first, second = (
        api.settled(api.file(loan_case(id, credit_score=None), hold=True))["runId"] for id in "AB"
    )
    after = api.read("/api/docket", limit=1)["next"]
    while api.settled(first)["status"] == "paused":
        api.send_json(f"/api/runs/{first}/resume")
    page = api.read("/api/docket", after=after, limit=2)
    assert [it["runId"] for it in page["runs"]] == [second, waiting]
    assert [it["runId"] for it in api.read("/api/docket", after=page["next"])["runs"]] == [first]


def test_a_damaged_run_does_not_shut_the_docket(service, api):
    waiting, held = referred(api), api.settled(api.file(loan_case("H-1"), hold=True))["runId"]
    api.send_json(f"/api/runs/{held}/intervene", kind="question", text="Why?")
    with service.installation.database.writing() as connection:
        connection.exec_driver_sql("UPDATE events SET line = 'damaged' WHERE seq = 3")
    assert [it["runId"] for it in api.read("/api/docket")["runs"]] == [held, waiting]


def test_a_retry_that_overlaps_its_own_appeal_gets_the_same_run(service, api, monkeypatch):
    run, first = api.settled(api.file(loan_case(credit_score=580)))["runId"], []
    path, body = f"/api/runs/{run}/appeal", {"statement": "Not mine.", "idempotencyKey": "k"}

    def overtaken(*arguments, **more):
        monkeypatch.setattr("tribunal.actions.cases.filing.lodge_appeal", lodge_appeal)
        first.append(service.client(api.token).send_json(path, **body))
        return lodge_appeal(*arguments, **more)

    monkeypatch.setattr("tribunal.actions.cases.filing.lodge_appeal", overtaken)
    assert [api.send_json(path, **body)] == first


def test_a_link_to_a_sign_off_says_that_it_opens_the_hearing(service, api):
    run = referred(api)
    signoff = api.send_json(f"/api/runs/{run}/sign", outcome="approve", reason="Fine.")["runId"]
    made = api.send_json(f"/api/runs/{signoff}/link")
    assert made["runId"] == run
    assert signoff in service.client(made["token"]).get(f"/api/runs/{run}/export").text
