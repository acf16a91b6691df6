"""One decision stands for a case, and every surface says which."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from a2a.types import a2a_pb2 as a2a

from tests.batch.tables import GRANTS, HEADER, changed_pack, column, grant, hearings, rows
from tests.standing.steps import (
    FACTS,
    FOUND,
    appeal,
    by_link,
    case,
    confirm,
    docket,
    exported,
    file,
    letter,
    sign,
    stands,
    try_signing,
    words,
)
from tests.support import agent_clients
from tests.support.model_server import ModelServer, Raw
from tests.support.service import LENDING, loan_case
from tribunal import Tribunal
from tribunal.actions.service.webhooks import EVENTS, Endpoint
from tribunal.store.runs import find_run

SIGNER = "--by", "Dana", "--role", "underwriter", "--reason", FOUND
BARE = HEADER.replace(",race", "")


@pytest.fixture
def ask(command):
    return lambda *arguments, **more: json.loads(command(*arguments, "--json", **more).stdout)


@pytest.fixture
def shown(ask):
    def show(id, pack=LENDING):
        it = ask("case", "show", id, "--pack", pack)
        return it["status"], it["outcome"], it["run"]

    return show


def said(done):
    return " ".join(done.output.split())


def test_a_mended_row_supersedes_its_referral(backend, batch, command, ask, shown):
    batch(BARE + "a,0,2050,690,0.82\n", out="first.csv")
    (referral,) = column("run", "first.csv")
    assert shown("a") == ("referred", "refer", referral)
    batch(BARE + "a,7200,2050,690,0.82\n")
    (approval,) = column("run")
    assert (shown("a"), ask("docket")["runs"]) == (("decided", "approve", approval), [])
    assert approval in said(command("sign", referral, "--outcome", "deny", *SIGNER, code=2))
    assert approval in said(command("appeal", referral, "--statement", "No.", code=2))
    refusal = said(command("export", referral, "--format", "notice", code=2))
    assert f"filed again, in {approval}, which has taken its place" in refusal
    assert [
        (it["kind"], it["run"], it["fate"]["state"]) for it in ask("case", "show", "a")["history"]
    ] == [
        ("filing", referral, "superseded"),
        ("filing", approval, "stands"),
    ]
    assert [it["run"] for it in ask("case", "list")["cases"]] == [approval]
    assert f"Standing approve, decided in {approval}." in said(command("show", referral))
    assert "Next" not in command("show", referral).stdout
    command("report", ask("batches")["batches"][-1]["batch"], "--out", "then.csv")
    (then,) = rows("then.csv")
    assert (then["outcome"], then["run"], then["since"]) == ("approve", approval, "heard again")
    assert (then["panel_outcome"], ask("log", "audit")["ok"]) == ("refer", True)


def test_mapping_protected_columns_or_a_letters_fields_hears_nothing_again(
    backend, batch, command, ask, shown, installation
):
    table = "id,income,rooms,Ethnicity,Years,Customer\nu,,5,Ruritanian,41,Blake Sample\n"
    notice = (
        "notice:\n  challenge: Write.\n  fields: {sender: {default: A}, contact: {default: B}}\n"
    )
    pack = grant("grounds:", f"{notice}grounds:")
    batch(table, pack=pack)
    (referral,) = column("run")
    signed = ask("sign", referral, "--outcome", "pay", *SIGNER)["run"]
    for mapped in (["race=Ethnicity"], ["age=Years", "notice_recipient=Customer"], []):
        options = [f"--column={it}" for it in mapped]
        assert (
            json.loads(batch(table, *options, "--dry-run", "--json", pack=pack).stdout)["toDecide"]
            == 0
        )
        summary = json.loads(batch(table, *options, "--json", pack=pack).stdout)
        assert (column("run"), column("since")) == ([signed], ["signed"])
        assert "race" in [it["fact"] for it in summary["groups"] if it["groups"]]
    assert (shown("u", pack), len(hearings(installation))) == (("decided", "pay", signed), 1)
    assert ask("docket")["runs"] == []
    made = command("export", referral, "--format", "notice", "--set", "sender_address=1 Quay")
    assert "To: Blake Sample" in made.stdout
    other = table.replace("Ruritanian", "Freedonian")
    forecast = batch(other, "--column=race=Ethnicity", "--dry-run", "--json", pack=pack)
    assert json.loads(forecast.stdout)["reopensSigned"] == 1
    command("erase", referral, "--by", "Dana", "--reason", "Asked.", "--yes")
    with installation.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT * FROM additions").all() == []


def test_a_single_filing_that_only_adds_is_not_heard_again(api, command):
    first, more = file(api, "deny"), loan_case(race="Ruritanian", **FACTS["deny"])
    more["notice"] = {"recipient": "Blake Sample"}
    for _ in range(2):
        assert api.file(more, procedure="auto", idempotencyKey="k") == first
    Path("case.json").write_text(json.dumps(more))
    assert "Nothing was heard again" in said(command("decide", "case.json"))
    assert (len(case(api)["history"]), "To: Blake Sample" in letter(api, first).text) == (1, True)
    sign(api, appealed := appeal(api, first), "deny")
    assert "To: Blake Sample" in letter(api, appealed).text
    more["facts"]["credit_score"] = 691
    assert api.file(more, procedure="auto") == case(api)["pendingId"] != appealed


def test_a_signed_denial_stands_until_its_appeal_is_signed(api):
    first = file(api, "refer")
    denial = sign(api, first, "deny")
    asked = appeal(api, first, {"credit_score": 700})
    assert stands(api) == ("decided", "deny", denial)
    heard = confirm(api, asked, {"credit_score": 700})
    assert api.settled(heard)["outcome"] == "approve"
    assert (stands(api), case(api)["pendingId"]) == (("decided", "deny", denial), heard)
    assert (docket(api), letter(api, first).status_code) == ([heard], 200)
    assert "It stands meanwhile" in by_link(api, first)
    assert "replaced" not in by_link(api, first)
    assert "This is the decision that stands" not in exported(api, heard)

    final = sign(api, heard, "deny")
    assert (stands(api), docket(api)) == (("decided", "deny", final), [])
    assert "Heard again on appeal: deny" in words(api, f"/runs/{first}")
    assert "The result below has been replaced" in by_link(api, first)
    for run in (first, asked, heard):
        assert api.read(f"/api/runs/{run}/hearing")["standing"]["runId"] == final
    assert api.read("/api/cases", status="awaiting_signoff")["cases"] == []
    assert [letter(api, it).status_code for it in (first, asked, heard)] == [400, 400, 200]
    assert f"It replaces the decision in record {first}." in letter(api, heard).text
    kinds = [it["kind"] for it in case(api)["history"]]
    assert kinds == ["filing", "signoff", "appeal", "confirmation", "signoff"]


@pytest.mark.parametrize("how", ["appeal", "filing"])
def test_no_surface_gives_a_replaced_denial_as_the_decision(service, api, command, how):
    agent = service.holder("agent")
    with agent_clients.a2a_http(service.url, agent.token) as peer:
        denial = peer.do("file_case", case=loan_case(**FACTS["deny"]))["runId"]
        agent.settled(denial)

        def task():
            return peer.sdk("get_task", a2a.GetTaskRequest(id=denial))

        assert task().status.message.parts[0].text == "The case is decided."
        assert "when this decision stood" in exported(api, denial)
        if how == "appeal":
            mended = {"monthly_debt": 2050}
            approval = confirm(api, appeal(agent, denial, mended), mended)
        else:
            approval = file(agent, "approve")
        assert task().status.message.parts[0].text.startswith("Do not act on this hearing's")
        standing = agent_clients.value_of(task().artifacts[0].parts[0])["standing"]
    assert (standing["outcome"], standing["runId"]) == ("approve", approval)
    with agent_clients.mcp_http(service.url, agent.token) as client:
        assert client.do("get_case", caseId="A-1")["runId"] == approval
    assert stands(api) == ("decided", "approve", approval)
    assert "Deny Superseded" in words(api, "/runs")
    for path in ("/", "/cases"):
        assert ("A-1" in words(api, path), "Deny Decided" in words(api, path)) == (True, False)
    assert "A-1 Approve" in words(api, "/")
    assert "The result below has been replaced" in by_link(api, denial)
    assert ": approve" in words(api, f"/runs/{denial}")
    page = exported(api, denial)
    assert ("This is not the decision that stands" in page, "This is the" in page) == (True, False)
    assert "taken its place" in said(command("export", denial, "--out", "page.html"))
    command("verify", "page.html")
    Path("forged.html").write_text(
        Path("page.html").read_text().replace('"superseded"', '"stands"')
    )
    assert "page" in command("verify", "forged.html", code=1).stdout


def test_a_hearing_that_an_outage_pauses_is_on_the_docket(api, ask):
    Path("case.json").write_text(json.dumps(loan_case()))
    with ModelServer(lambda _: Raw(503, "Down.", {"Retry-After": "0"})) as server:
        model = "--base-url", server.url, "--model", "any"
        paused = ask("decide", "case.json", "--procedure", "full", *model, code=1)
    assert paused["paused"]["cause"] == "seats_unavailable"
    assert [(it["run"], it["status"]) for it in ask("docket")["runs"]] == [
        (paused["run"], "paused")
    ]
    assert " Paused " in words(api, "/docket")
    ask("decide", "case.json")
    assert ask("docket")["runs"] == []


def test_a_referral_leaves_the_docket_while_it_is_appealed(api):
    referral = file(api, "refer")
    held = appeal(api, referral, hold=True)
    assert (docket(api), stands(api)) == ([held], ("paused", None, held))
    assert try_signing(api, referral, "approve").status_code == 409
    api.send_json(f"/api/runs/{held}/cancel")
    assert (docket(api), stands(api)) == ([referral], ("referred", "refer", referral))
    assert stands(api, "A-1")[2] != sign(api, referral, "approve") == stands(api)[2]


def test_only_a_signature_replaces_a_signature(backend, api, service, command):
    first = file(api, "refer")
    signed = sign(api, first, "approve")
    with Tribunal() as court:
        again = court.decide(loan_case(**FACTS["deny"]))
        now = court.case("A-1")
    assert (now.status, now.outcome, now.run) == ("decided", "approve", signed)
    assert (again.status, again.outcome) == ("awaiting_signoff", "deny")
    assert (stands(api), docket(api)) == (("decided", "approve", signed), [again.run])
    assert [letter(api, it).status_code for it in (first, again.run)] == [200, 400]
    assert "This is not the decision that stands" in exported(api, again.run)
    assert "It is not final" in said(command("export", again.run, "--out", "x.json"))
    assert "an earlier decision stands : approve" in words(api, f"/runs/{again.run}/sign")

    later = sign(api, again.run, "deny")
    assert (stands(api), docket(api)) == (("decided", "deny", later), [])
    assert [letter(api, it).status_code for it in (first, again.run)] == [400, 200]
    command("verify", again.run)
    database, hook = service.installation.database, Endpoint("h", {*EVENTS.values()}, "", ())
    told = [
        json.loads(hook.message_on(database, find_run(database, it)).body)
        for it in (signed, again.run, later)
    ]
    assert [(it["type"], it["data"]["superseded"]) for it in told] == [
        ("hearing.signed", True),
        ("hearing.awaiting_signoff", False),
        ("hearing.signed", False),
    ]


def test_an_appeal_cannot_change_an_amount_that_was_signed(batch, ask, shown):
    batch(GRANTS, pack=grant("grounds:", "grounds:"))
    asked = ask("appeal", column("run")[3], "--statement", "Here.", "--fact", "income=500")["run"]
    first = ask("confirm", asked, "--fact", "income=500", "--by", "Dana")
    assert (first["status"], first["results"]) == ("decided", {"benefit": "500"})
    batch(GRANTS.replace("small,500", "small,"), pack="grant.yaml")
    signed = ask("sign", column("run")[0], "--outcome", "pay", "--result", "benefit=150", *SIGNER)
    asked = ask("appeal", signed["parent"], "--statement", "Here.", "--fact", "income=500")["run"]
    heard = ask("confirm", asked, "--fact", "income=500", "--by", "Dana")
    assert (heard["status"], heard["outcome"]) == ("awaiting_signoff", "pay")
    assert shown("small", "grant") == ("decided", "pay", signed["run"])
    assert ask("case", "show", "small")["results"] == signed["results"] != heard["results"]


def test_a_dry_run_counts_the_cases_that_it_would_reopen(batch, ask):
    table = BARE + "a,7200,2050,690,0.82\nd,4000,2000,690,0.82\nr,7200,2050,,0.82\ns,0,1,690,0.8\n"
    batch(table)
    signed = ask("sign", column("run")[3], "--outcome", "approve", *SIGNER)["run"]
    assert "Reopens" not in batch(table + "new,7200,2050,690,0.82\n", "--dry-run").stdout
    stricter = changed_pack("620", "640")
    assert "Reopens 3 cases: 2 decided, whose decision would be superseded, and 1 signed" in said(
        batch(table, "--dry-run", pack=stricter)
    )
    batch(table, pack=stricter)
    assert (column("since"), column("run")[3]) == (["", "", "", "reopened"], signed)
    assert [it["run"] for it in ask("docket")["runs"]] == column("hearing")[2:]


def test_an_agents_cases_are_its_own(service, api):
    one, other = service.holder("agent", "One"), service.holder("agent", "Other")
    theirs = file(one, "refer")
    assert other.get("/api/case", params={"caseId": "A-1"}).status_code == 404
    assert other.get("/api/case", params={"runId": theirs}).status_code == 404
    approval = file(other, "approve")
    assert (stands(one)[2], stands(other)[2], docket(api)) == (theirs, approval, [theirs])
    assert [it["runId"] for it in other.read("/api/cases")["cases"]] == [approval]
    refusal = api.get("/api/case", params={"caseId": "A-1"}).json()
    assert (refusal["field"], theirs in refusal["error"]) == ("runId", True)
    assert sign(api, theirs, "approve") == stands(one)[2]
    assert (
        file(api, "refer", "B")
        != file(service.holder("reviewer"), "deny", "B")
        == stands(api, "B")[2]
    )


def test_two_people_with_equal_facts_and_no_id_are_two_cases(api):
    runs = [file(api, "deny", None) for _ in range(2)]
    assert [letter(api, it).status_code for it in runs] == [200, 200]


@pytest.mark.parametrize("later", ["filing", "appeal"])
def test_an_erasure_revives_no_decision(backend, api, later):
    denial = file(api, "deny")
    mended = {"monthly_debt": 2050}
    gone = file(api, "approve") if later == "filing" else appeal(api, denial, mended)
    if later == "appeal":
        confirm(api, gone, mended)
    assert stands(api)[:2] == ("decided", "approve")
    api.send_json(f"/api/runs/{gone}/erase", reason="Asked to.")
    assert (stands(api), docket(api)) == (("awaiting_signoff", "deny", denial), [denial])
    assert letter(api, denial).status_code == 400
    assert sign(api, denial, "deny") == stands(api)[2]
    assert (letter(api, denial).status_code, api.send_json("/api/audit")["ok"]) == (200, True)


def test_filings_and_signatures_at_once_leave_the_rows_in_step(backend, service, api):
    clients = [service.holder("reviewer", f"R{n}") for n in range(4)]

    def work(client, outcome):
        for n in range(5):
            assert try_signing(client, file(client, outcome, f"c{n}"), "approve").status_code in (
                200,
                409,
            )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, clients, ["refer", "deny", "refer", "approve"]))
    assert sorted(it["caseId"] for it in api.read("/api/cases")["cases"]) == [
        f"c{n}" for n in range(5)
    ]
    assert api.send_json("/api/audit")["ok"]


def test_cases_are_filtered_and_paged(api):
    for n, outcome in enumerate(["deny", "refer", "approve", "refer", "deny"]):
        file(api, "approve", f"c{n}")
        file(api, outcome, f"c{n}")

    def listed(**query):
        found, after = [], {}
        while True:
            page = api.read("/api/cases", limit=2, **query, **after)
            found += [it["caseId"] for it in page["cases"]]
            if not page["next"]:
                return found
            after = {"after": page["next"]}

    assert listed() == listed(search="c") == ["c4", "c3", "c2", "c1", "c0"]
    assert (listed(outcome="approve"), listed(status="referred")) == (["c2"], ["c3", "c1"])
    assert (listed(status="decided"), listed(packId="general")) == (["c4", "c2", "c0"], [])


def test_a_case_that_is_not_named_well_gets_a_clear_error(command, ask):
    assert "There is no case 'x' under 'general'. `tribunal case list`" in said(
        command("case", "show", "x", "--pack", "general", code=2)
    )
    assert "Name the case" in said(command("case", "show", code=2))
    Path("loan.json").write_text(json.dumps(loan_case("x")))
    Path("grant.json").write_text(json.dumps({"id": "x", "facts": {"income": 1}}))
    run = ask("decide", "loan.json")["run"]
    ask("decide", "grant.json", "--pack", grant())
    assert "under each of" in said(command("case", "show", "x", code=2))
    assert "not a run of that case" in said(command("case", "show", "y", "--run", run, code=2))
    assert f"approve, decided in {run}" in said(command("case", "show", "--run", run[:10]))


def test_a_filing_ends_an_open_appeal_only_by_a_signature_made_in_view_of_it(api):
    denial = file(api, "deny")
    appealed = appeal(api, denial, {"monthly_debt": 2050})
    for _ in range(2):
        again = file(api, "deny")
        assert (stands(api), docket(api)) == (("decided", "deny", denial), [again])
    assert api.read(f"/api/runs/{again}/hearing")["unanswered"] == appealed
    assert f'href="/runs/{appealed}">an appeal' in api.get(f"/runs/{again}/sign").text
    signed = sign(api, again, "approve")
    assert (stands(api), docket(api)) == (("decided", "approve", signed), [])
    assert api.read(f"/api/runs/{again}/hearing")["unanswered"] is None


def test_a_filing_after_an_answered_appeal_needs_no_signature(api):
    lower = {"monthly_debt": 2050}
    answered = confirm(api, appeal(api, file(api, "deny"), lower), lower)
    assert stands(api) == ("decided", "approve", answered)
    again = file(api, "deny")
    assert stands(api) == ("decided", "deny", again)
