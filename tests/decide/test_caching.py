"""What a hearing sends to each vendor, as their caches see it."""

import json
from pathlib import Path

import jsonschema
import pytest

from tests.decide.test_finding import FORM, documents_only, readers
from tests.panel.asking import KEY
from tests.support.hearings import Asked, ballot, over_http
from tests.support.model_server import ModelServer, Raw
from tribunal.actions.records.verify import verify_bytes

DENIAL = ballot("deny", "Your debts are too high.", ["high_debt"])
CACHING = [
    ("anthropic", "claude-sonnet-5-5"),
    ("vertex", "claude-sonnet-5-5"),
    ("openai", "gpt-6.1-sol"),
    ("openai", "gpt-5.5"),
    ("openrouter", "anthropic/claude-sonnet-5.5"),
    ("openrouter", "openai/gpt-6.1-sol"),
]


def first_ballot(asked):
    faulty = (asked.seat, asked.task) == ("adversary", "ballot")
    return ballot("deny", "We do not like it.") if faulty else DENIAL


SEATS = over_http(readers(first_ballot=first_ballot).behaviour)


def kind_asked(request):
    return request.user.rpartition("In `reply`, give `")[2].partition("`")[0]


def offered(facts, allowed):
    """Give each of the form's facts as the answer that the schema offers for its value."""

    def answer(pointers, options):
        digits = pointers[0]["value"].strip("$%").replace(",", "")
        return next(it for it in options if digits in it.replace(",", ""))

    return {name: answer(it, allowed[name]["enum"]) for name, it in facts.items()}


def constrained(request):
    """Answer as a vendor must: with what fits the schema that it was sent."""
    reply = SEATS(request)
    if "reply" in request.schema["properties"]:
        if (kind := kind_asked(request)) == "safety":
            reply = {"verdicts": [{"target": key, **it} for key, it in reply.items()]}
        reply = {"reply": {kind: reply}}
    elif "facts" in reply:
        allowed = request.schema["properties"]["facts"]["properties"]
        reply = {"facts": offered(reply["facts"], allowed)}
    jsonschema.Draft202012Validator(request.schema).validate(reply)
    return reply


@pytest.fixture
def hear(tribunal, monkeypatch):
    monkeypatch.setenv("VENDOR_KEY", KEY)

    def hear(wire, model, handler=constrained, text=FORM):
        case = documents_only(text) | {"draft": {"outcome": "approve"}}
        Path("case.json").write_text(json.dumps(case))
        with ModelServer(handler) as server:
            Path("tribunal.toml").write_text(
                f'[providers.vendor]\nwire = "{wire}"\nbase_url = "{server.url}"\n'
                f'key_env = "VENDOR_KEY"\n[panels.ours]\nmodels = ["vendor/{model}"]'
            )
            done = tribunal("decide", "case.json", "--panel", "ours", "--json", "--out", "it.json")
        result = json.loads(done.stdout)
        assert verify_bytes(Path("it.json").read_bytes(), result["head"]).ok
        return result, server.requests

    return hear


def task_of(request):
    return Asked(f"{request.system}\n{request.user}").task


def before_the_message(request):
    body = request.body | {"messages": request.body["messages"][:-1]}
    return json.dumps(body)


@pytest.mark.parametrize(("wire", "model"), CACHING)
def test_every_call_sends_a_caching_vendor_one_schema_and_prefix(hear, wire, model):
    result, requests = hear(wire, model)
    assert (result["outcome"], result["status"]) == ("deny", "decided")
    tasks = {task_of(it) for it in requests}
    assert tasks == {"reading", "ballot", "repair", "critique", "revision", "safety"}
    assert len({before_the_message(it) for it in requests}) == 1
    documents = {it.user.partition("\n\n")[0] for it in requests[:6]}
    cases = [it.user.partition("\n\n")[0] for it in requests[6:]]
    # Two seats reach their first view without the draft.
    assert (len(documents), sum(it != cases[-1] for it in cases)) == (1, 2)


def test_the_schema_is_the_same_for_another_case_and_the_prompt_narrows_it(hear):
    _, first = hear(*CACHING[0])
    _, second = hear(*CACHING[0], text=f"{FORM}\nThank you.")
    assert before_the_message(first[0]) == before_the_message(second[-1])
    ballots = [json.loads(it.user.rpartition("\n")[2]) for it in first if task_of(it) == "ballot"]
    assert ballots[0]["outcome"] == ["approve", "deny", "refer"]
    assert ballots[-1]["outcome"] == ["deny", "stop"]


def test_the_schema_is_within_what_strict_modes_take(hear):
    def parts(schema, depth=0):
        yield schema, depth
        inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
        for it in [*inner, *filter(None, [schema.get("items")])]:
            yield from parts(it, depth + ("type" in schema))

    schema = hear(*CACHING[2])[1][0].schema
    objects = [it for it, _ in parts(schema) if "properties" in it]
    assert schema["type"] == "object"
    assert all(it["required"] == [*it["properties"]] for it in objects)
    assert not any(it["additionalProperties"] for it in objects)
    [union] = [it for it, _ in parts(schema) if "anyOf" in it]
    assert [*union] == ["anyOf"]
    assert len({it["required"][0] for it in union["anyOf"]}) == len(union["anyOf"])
    assert max(depth for _, depth in parts(schema)) <= 10


@pytest.mark.parametrize(
    ("wire", "model"),
    [
        ("compatible", "gpt-4o"),
        ("anthropic", "qwen3"),
        ("openai", "gpt-oss-20b"),
        ("openrouter", "deepseek/deepseek-v4.1-flash"),
        ("google", "gemini-3.8-flash"),
    ],
)
def test_any_other_model_gets_the_tight_schema_of_each_call(hear, wire, model):
    result, requests = hear(wire, model)
    ballots = [it.schema["properties"] for it in requests if task_of(it) == "ballot"]
    assert (result["outcome"], ballots[-1]["outcome"]["enum"]) == ("deny", ["deny", "stop"])


@pytest.mark.parametrize(
    "trouble",
    [
        Raw(400, {"error": {"message": "The compiled grammar is too large."}}),
        {"reply": {"critique": {"objections": []}}},
    ],
)
def test_if_one_schema_will_not_do_each_call_gets_its_own_and_no_vote_is_lost(hear, trouble):
    def vendor(request):
        return trouble if "reply" in request.schema["properties"] else constrained(request)

    result, requests = hear(*CACHING[0], vendor)
    own = [it for it in requests if "reply" not in it.schema["properties"]]
    assert len(requests) - len(own) <= 6
    assert all(it.schema_mode for it in requests)
    assert (result["outcome"], len(own)) == ("deny", len(hear(*CACHING[0])[1]))


def test_a_veto_outranks_a_second_word_on_the_same_candidate(hear):
    def vendor(request):
        reply = constrained(request)
        if review := reply["reply"].get("safety"):
            review["verdicts"][:0] = [it | {"veto": True} for it in review["verdicts"]]
        return reply

    assert hear(*CACHING[0], vendor)[0]["outcome"] == "refer"
