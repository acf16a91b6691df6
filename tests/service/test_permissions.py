"""Every action, on every surface, with every role and with none."""

import json
import re
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from tests.review.lab import DRAFT, markdown, review
from tests.service.scene import DRAFTED, TABLE, scene
from tests.support import agent_clients
from tests.support.service import LENDING, loan_case, upload
from tests.support.sweeps import sampled
from tribunal.actions.catalog import catalog
from tribunal.actions.papers.access import token_digest
from tribunal.cli import main
from tribunal.store import papers, tokens

__all__ = ["scene"]

LETTERS = {
    "operator": "o",
    "reviewer": "r",
    "auditor": "u",
    "agent": "a",
    "link": "l",
    "concerned": "c",
    "participant": "p",
    "nobody": "n",
}
STATE, ABSENT, BAD, DOWN = "invalid_state", "not_found", "bad_request", "upstream_failed"


def table(scene):
    """Each action: who may use it, a request, and its fault for an operator, if it has one.

    Most requests that would change the scene are ones that it is too late or too early for.
    """
    run, paper, batch = {"runId": scene.run}, {"paperId": scene.paper}, {"batchId": scene.batch}
    ledger = upload("l.json", scene.service.operator.get(f"/api/runs/{scene.run}/export").content)
    checkpoint = scene.service.operator.read("/api/checkpoint")["checkpoint"]
    rows = {"file": upload("t.csv", TABLE), "packId": LENDING}
    manuscript = {"file": upload("m.md", markdown(DRAFT).encode()), "offline": True}
    return {
        "health": ("orualcpn", {}, None),
        "list_packs": ("orualcpn", {}, None),
        "get_capabilities": ("orualcpn", {}, None),
        "whoami": ("orualcp", {}, None),
        "get_pack": ("orua", {"packId": LENDING}, None),
        "try_case": ("orua", {"packId": LENDING, "example": "high-debt"}, None),
        "list_panels": ("orua", {}, None),
        "probe_panels": ("o", {}, None),
        "file_case": ("ora", {"case": loan_case("A-2"), "idempotencyKey": "k"}, None),
        "read_document": ("ora", {"file": upload("a.txt", b"A letter.")}, None),
        "appeal": ("ora", run | {"statement": "No.", "facts": {"height": 2}}, BAD),
        "get_own_case": ("c", {}, None),
        "get_own_letter": ("c", {}, ABSENT),
        "get_original": ("or", run | {"number": 1}, ABSENT),
        "appeal_own_case": ("c", {"hearingId": "run_0", "statement": "No."}, STATE),
        "confirm_facts": ("or", run | {"facts": {"credit_score": 700}}, STATE),
        "resume_run": ("ora", run, STATE),
        "cancel_run": ("ora", run, STATE),
        "intervene": ("or", run | {"kind": "question", "text": "Why?"}, STATE),
        "withdraw_intervention": ("or", run | {"interventionId": "human_1"}, ABSENT),
        "list_interventions": ("orua", run, None),
        "list_docket": ("oru", {}, None),
        "sign_off": ("or", run | {"outcome": "deny", "reason": "No."}, STATE),
        "assign_case": ("or", run, STATE),
        "change_clock": ("or", run | {"clock": "appeal", "change": "pause", "reason": "A"}, ABSENT),
        "preview_letter": ("ora", run | {"fields": {"colour": "red"}}, BAD),
        "save_letter": ("ora", run | {"fields": {"colour": "red"}}, BAD),
        "get_documents": ("or", run, None),
        "record_sent": ("ora", run, BAD),
        "record_received": ("ora", run | {"day": "2027-01-01"}, STATE),
        "preview_letters": ("or", {"until": "2001-01-01"}, None),
        "export_letters": ("or", {"until": "2001-01-01"}, STATE),
        "get_particulars": ("ora", {"packId": LENDING}, None),
        "set_particulars": ("o", {"packId": LENDING}, None),
        "list_cases": ("orua", {"limit": 1}, None),
        "get_case": ("orua", run, None),
        "search_runs": ("orua", {"limit": 1}, None),
        "list_runs": ("orua", {"limit": 1}, None),
        "get_run": ("orual", run, None),
        "get_hearing": ("orua", run, None),
        "export_run": ("orual", run | {"format": "ledger"}, None),
        "export_period": ("oru", {"since": "2020-01-01", "until": "2020-01-31"}, None),
        "verify_run": ("orual", run, None),
        "verify_file": ("orual", {"file": ledger}, None),
        "tamper_run": ("orual", run, None),
        "tamper_file": ("orual", {"file": ledger}, None),
        "list_columns": ("ora", rows, None),
        "check_batch": ("ora", rows, None),
        "file_batch": ("ora", rows, None),
        "list_batches": ("orua", {"limit": 1}, None),
        "get_batch": ("orua", batch, None),
        "get_batch_summary": ("orua", batch, None),
        "list_batch_rows": ("orua", batch, None),
        "export_batch_results": ("orua", batch, None),
        "export_batch_report": ("orua", batch, None),
        "compare_batches": ("orua", batch | {"otherId": scene.batch}, None),
        "backtest": ("oru", {"packId": LENDING}, None),
        "export_backtest": ("oru", {"packId": LENDING}, None),
        "search_p2pclaw": ("orap", {"query": "bees"}, DOWN),
        "create_paper": ("ora", {"question": "Do bees help hedgerows?"}, None),
        "research": ("ora", {"question": "Do bees help hedgerows?", "places": []}, BAD),
        "review_manuscript": ("ora", manuscript, None),
        "check_manuscript": ("orap", manuscript, None),
        "list_papers": ("oruap", {"limit": 1}, None),
        "get_paper": ("oruap", paper, None),
        "get_paper_team": ("orua", paper, None),
        "export_paper_report": ("oruap", paper, None),
        "save_draft": ("orap", paper | DRAFTED, STATE),
        "submit_review": ("p", paper | review(), None),
        "ask_verdict": ("orap", paper, None),
        "call_panel": ("ora", paper | {"panel": "none"}, BAD),
        "invite": ("ora", paper | {"name": "Ada", "role": "author"}, None),
        "dismiss": ("ora", paper | {"name": "Nobody"}, BAD),
        "upload_draft": ("orap", paper | manuscript, STATE),
        "get_part": ("p", paper, None),
        "keep_unsent": ("p", paper | {"version": 1, "text": "Half a thought"}, None),
        "dismiss_finding": ("or", paper | {"point": "P9", "reason": "It is an example."}, STATE),
        "correct_title": ("ora", paper | {"title": "Hedges"}, STATE),
        "withdraw_approval": ("ora", paper, STATE),
        "preview_publish": ("ora", paper | {"offline": True}, STATE),
        "approve_publish": ("or", paper | {"fingerprint": "f"}, STATE),
        "publish_paper": ("ora", paper, STATE),
        "get_key": ("orual", {}, None),
        "get_checkpoint": ("orua", {}, None),
        "prove_extension": ("orua", {"checkpoint": checkpoint}, None),
        "audit_log": ("ou", {}, None),
        "list_guard_decisions": ("oru", {}, None),
        "erase_run": ("o", {"runId": "run_" + "0" * 20, "reason": "Asked to."}, ABSENT),
        "issue_token": ("o", {"name": "Ada", "role": "agent"}, None),
        "issue_link": ("or", run, None),
        "list_tokens": ("or", {"limit": 1}, None),
        "list_deliveries": ("o", {}, None),
        "redeliver": ("o", {"deliveryId": "msg_0"}, ABSENT),
        "revoke_token": ("or", {"tokenId": "key_0"}, ABSENT),
        "rotate_token": ("o", {"tokenId": "key_0"}, ABSENT),
    }


def by_route(client):
    def call(name, arguments):
        action = catalog()[name]
        blanks = re.findall(r"\{(\w+)\}", action.path)
        rest = {key: value for key, value in arguments.items() if key not in blanks}
        how = {"params" if action.method == "GET" else "json": rest}
        reply = client.request(action.method, action.path.format(**arguments), **how)
        return (None if reply.is_success else reply.json()["code"]), reply

    return call


@contextmanager
def http(scene, token):
    yield by_route(scene.service.client(token))


@contextmanager
def pages(scene, token):
    """As the pages' scripts call: with a session's cookie."""
    browser = scene.service.client()
    browser.post("/api/session", headers={"Authorization": f"Bearer {token}"})
    browser.headers["Origin"] = scene.service.url
    yield by_route(browser)


@contextmanager
def command(scene, token):
    def call(name, arguments):
        environment = {"TRIBUNAL_TOKEN": token}
        done = CliRunner().invoke(main, ["call", name, json.dumps(arguments)], env=environment)
        return (json.loads(done.stdout)["code"] if done.exit_code else None), done

    yield call


@contextmanager
def stdio(scene, token):
    """Starting is slow, so one process serves all. Each credential in turn takes its secret."""
    installation, secret = scene.service.installation, "tribunal_shared"

    def move(old, new):
        with installation.database.writing() as connection:
            for table in (tokens.tokens, papers.credentials):
                its = table.c.digest == token_digest(old)
                connection.execute(table.update().where(its), {"digest": token_digest(new)})

    if token is None:
        with agent_clients.mcp_stdio(installation.settings.home) as connection:
            yield connection
        return
    if not hasattr(scene, "shared"):
        starting = agent_clients.mcp_stdio(installation.settings.home, secret)
        scene.shared = scene.ending.enter_context(starting)
    move(token, secret)
    yield scene.shared
    move(secret, token)


SURFACES = {
    # How to connect, and whom it takes some callers for.
    "http": (http, {}),
    "pages": (pages, dict.fromkeys(("link", "concerned", "participant"), "nobody")),  # No sign-in.
    "command": (command, {"nobody": "operator"}),  # Whoever holds the store.
    "mcp": (lambda scene, token: agent_clients.mcp_http(scene.service.url, token), {}),
    "mcp-stdio": (stdio, {"nobody": "agent"}),
    "a2a": (lambda scene, token: agent_clients.a2a_http(scene.service.url, token), {}),
}
CLOSED_TO_NOBODY = ("mcp", "a2a")
"""These take no connection without a credential, so not even the open actions are open."""


@pytest.mark.parametrize("surface", sampled(SURFACES, len(SURFACES)))
def test_each_role_may_do_what_the_table_says_and_no_more(scene, surface):
    connect, taken_for = SURFACES[surface]
    wanted = table(scene)
    assert wanted.keys() == catalog().keys()
    wrong = []
    for holder, token in scene.tokens.items():
        role = taken_for.get(holder, holder)
        shut = role == "nobody" and surface in CLOSED_TO_NOBODY
        with connect(scene, token) as connection:
            call = getattr(connection, "call", connection)
            for name, (letters, request, fault) in wanted.items():
                code, _ = call(name, request)
                if shut or LETTERS[role] not in letters:
                    right = code == ("unauthorized" if role == "nobody" else "forbidden")
                elif role == "operator":
                    stray = BAD if name == "health" else call(name, request | {"stray": 1})[0]
                    right = (code, stray) == (fault, BAD)
                else:  # What an operator finds, another may not own.
                    right = code in (fault, ABSENT) or (role, code) in PARTICULAR.get(name, ())
                wrong += [] if right else [(holder, name, code)]
    assert wrong == []


PARTICULAR = {
    "save_draft": [("participant", "not_independent")],
    "upload_draft": [("participant", "not_independent")],
    "submit_review": [("participant", BAD)],  # This credential has no lens, and none is named.
}


def test_named_commands_take_their_role_and_name_from_a_token(scene, tribunal, monkeypatch):
    api = scene.service.operator
    run = api.settled(api.file(loan_case(credit_score=None)))["runId"]
    signing = ("sign", run, "--outcome", "approve", "--reason", "The score came in.")
    for role in ("agent", "auditor"):
        monkeypatch.setenv("TRIBUNAL_TOKEN", scene.tokens[role])
        assert "may not" in tribunal(*signing, "--by", "A", "--role", "B", code=1).stderr
    assert run in tribunal("docket").stdout
    assert "may not" in tribunal("export", run, "--out", "x.json", code=1).stderr
    monkeypatch.setenv("TRIBUNAL_TOKEN", scene.tokens["agent"])
    assert "tribunal call" in tribunal("show", run, code=1).stderr
    monkeypatch.delenv("TRIBUNAL_TOKEN")
    token = tribunal("token", "create", "Rae", "--role", "reviewer", "--title", "Lead").stdout
    listed = tribunal("token", "list").stdout
    assert token.strip() not in listed
    monkeypatch.setenv("TRIBUNAL_TOKEN", token)
    assert "says who you are" in tribunal(*signing, "--by", "Somebody Else", code=2).stderr
    tribunal(*signing)
    signed = api.read(f"/api/runs/{run}/hearing")["signed"]
    assert (signed["actor"], signed["role"]) == ("Rae", "Lead")
    monkeypatch.delenv("TRIBUNAL_TOKEN")
    tribunal("token", "revoke", re.search(r"(key_\w+) +Rae", listed)[1])
    assert scene.service.client(token.strip()).get("/api/whoami").status_code == 401
