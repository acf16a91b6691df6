"""A verifier written from the manual accepts what Tribunal signs, and rejects what was altered."""

import ast
import json
import re
from pathlib import Path

import pytest

from tests.manual import elections, verifier
from tests.manual.pages import blocks, commands
from tests.manual.verifier import Rejected, digest, verify
from tests.support.hearings import loan
from tests.support.needs import ROOT
from tribunal import Tribunal
from tribunal.ledger.note import SignerKey

AWKWARD = 'Zo\u00eb "Z" \\ \t\u2028 \U0001f41d </script>'


def rehash(events):
    previous = "0" * 64
    for seq, event in enumerate(events):
        event |= {"seq": seq, "prevHash": previous}
        del event["hash"]
        previous = event["hash"] = digest(event)


def first(bundle, kind):
    return next(event for event in bundle["events"] if event["kind"] == kind)


def reword(bundle):
    first(bundle, "span_committed")["payload"]["text"] += " And more."


def change_a_ballot(bundle):
    first(bundle, "proposals_revealed")["payload"]["proposals"][0]["reply"]["outcome"] = "deny"


def drop_the_last_reveal(bundle):
    events = bundle["events"]
    events.remove([it for it in events if it["kind"] == "proposals_revealed"][-1])


def change_an_opening(bundle):
    next(iter(bundle["openings"].values()))["value"] = "another"


def claim_the_new_head(bundle):
    bundle["events"][3]["ts"] += 1
    rehash(bundle["events"])
    bundle["inclusion"][1]["entry"]["head"] = bundle["events"][-1]["hash"]


def grow_the_log(bundle):
    bundle["checkpoint"] = re.sub(r"\n(\d+)\n", r"\n1\1\n", bundle["checkpoint"])


def sign_with_another_key(bundle):
    text = bundle["checkpoint"].partition("\n\n")[0] + "\n"
    key = SignerKey(text.split()[0])
    bundle |= {"key": str(key.verifier), "checkpoint": f"{text}\n{key.sign(text)}\n"}


def then_rehash(alter):
    return lambda bundle: (alter(bundle), rehash(bundle["events"]))


FORGERIES = {
    "an edit": ("chain", reword),
    "a deleted event": ("chain", lambda it: it["events"].pop(5)),
    "a cut end": ("chain", lambda it: it["events"].pop()),
    "a ninth key": ("chain", then_rehash(lambda it: it["events"][2].update(note=""))),
    "a fraction": ("json", then_rehash(lambda it: it["events"][2].update(ts=0.5))),
    "a re-hashed verdict": ("answer", then_rehash(reword)),
    "a re-hashed ballot": ("seals", then_rehash(change_a_ballot)),
    "ballots left sealed": ("seals", then_rehash(drop_the_last_reveal)),
    "a false opening": ("openings", change_an_opening),
    "a re-hashed time": ("entries", then_rehash(lambda it: it["events"][3].update(ts=1))),
    "no proof of the end": ("entries", lambda it: it["inclusion"].pop()),
    "an entry to match": ("inclusion", claim_the_new_head),
    "a short proof": ("inclusion", lambda it: it["inclusion"][0]["proof"].pop()),
    "another index": ("inclusion", lambda it: it["inclusion"][0].update(index=0)),
    "another size": ("signature", grow_the_log),
    "another signer": ("signature", sign_with_another_key),
    "an altered sign-off": ("chain", lambda it: reword(it["related"][0])),
    "an unbound run": ("related", lambda it: it["related"].append(it | {"related": []})),
    "a later version": ("format", lambda it: it.update(version=2)),
    "an unknown member": ("format", lambda it: it.update(note="Approved")),
}


@pytest.fixture
def signed(reader):
    """A referred case with all that can be withheld, its sign-off, and the key."""
    case = loan(credit_score=None, race="Black") | {"notice": {"recipient": "Zo\u00eb"}}
    case["documents"] = [
        {"id": "letter", "text": AWKWARD},
        {"id": "file", "text": AWKWARD[::-1], "confidential": True},
    ]
    Path("case.json").write_text(json.dumps(case))
    reader.type("tribunal decide examples/loan.yaml")
    hearing = json.loads(
        re.search(r"(?ms)^{.*", reader.type("tribunal decide case.json --procedure full --json"))[0]
    )
    run = hearing["run"]
    reader.type(f"tribunal sign {run} --outcome approve --by Zo\u00eb --role lead --reason Seen.")
    reader.type(f"tribunal export {run} --format bundle --openings --out record.json")
    return Path("record.json").read_bytes(), reader.type("tribunal key").strip(), hearing["head"]


def test_a_real_bundle_is_accepted_and_each_forgery_rejected_by_both_verifiers(signed):
    data, key, head = signed
    bundle = json.loads(data)
    assert verify(data, key) == verify(json.dumps(bundle, indent=2), key) == head
    assert len(bundle["related"]) == 1
    assert len(verifier.withheld(bundle["events"]) & bundle["openings"].keys()) == 3
    with Tribunal() as ours:
        assert ours.verify(data, key=key).ok
        for name, (check, alter) in FORGERIES.items():
            alter(bundle := json.loads(data))
            forged = json.dumps(bundle).encode()
            with pytest.raises(Rejected) as rejection:
                verify(forged, key)
            assert str(rejection.value) == check, name
            assert not ours.verify(forged, key=key).ok, name
    with pytest.raises(Rejected, match="json"):
        verify(data.replace(b'"seq":1,', b'"seq":7,"seq":1,', 1), key)


def test_the_worked_bundle_is_accepted():
    data = (ROOT / "examples/signoff.json").read_bytes()
    bundle = json.loads(data)
    assert verify(data, bundle["key"]) == bundle["inclusion"][1]["entry"]["head"]


def test_the_worked_seal_and_event_are_canonical_and_belong_together():
    shown = [commands(block)[0] for block in blocks("ledger", "console")[:2]]
    opening, event = (json.loads("".join(re.findall(r"'(.*?)'", it.line))) for it in shown)
    assert [[digest(opening)], [digest(event)]] == [it.prints for it in shown]
    assert event["payload"]["proposalHash"] == digest(opening)
    assert event.keys() | {"hash"} == verifier.ENVELOPE


def test_a_real_models_ledger_is_accepted():
    data = (ROOT / "examples/real-model.json").read_bytes()
    events = verifier.parse(data)
    verifier.check_seals(events)
    with Tribunal() as ours:
        found = ours.verify(data, head=verifier.check_chain(events))
    assert found.ok
    assert "smollm2" in events[0]["payload"]["panel"][0]["model"]


@pytest.mark.parametrize("module", [verifier, elections])
def test_it_owes_nothing_to_the_product(module):
    nodes = list(ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))))
    imported = [it.module for it in nodes if isinstance(it, ast.ImportFrom)]
    imported += [name.name for it in nodes if isinstance(it, ast.Import) for name in it.names]
    assert {name.split(".")[0] for name in imported}.isdisjoint({"tribunal", "tests"})
