"""Upstream's real ledger, its JavaScript's habits, and input that is no ledger at all."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.needs import shared
from tests.support.upstream import (
    build,
    check,
    lines_of,
    payloads,
    reasons,
    rehash,
    statuses,
    stop,
)
from tribunal.ledger.file import split
from tribunal.ledger.scorecard import score
from tribunal.ledger.upstream import is_upstream, verify_upstream
from tribunal.ledger.upstream.javascript import hash_of, parse, shuffled, stringify, trim

SMALL = lines_of(build(stop()))


@pytest.fixture
def real_bytes():
    return shared("data/upstream/run_c49cb4b4453e.ledger.json").read_bytes()


@pytest.fixture
def real(real_bytes):
    return json.loads(real_bytes)


def first_bad(report):
    return report.findings[0].problems[0].seq


def test_the_real_ledger_verifies_recounts_and_scores_twelve(real_bytes):
    lines = split(real_bytes)
    report = verify_upstream(lines)
    assert is_upstream(lines[0])
    assert [finding.check for finding in report.findings] == ["chain", "seals", "recount"]
    assert statuses(report) == ["passed"] * 3
    assert report.head == "58692b1f95483f0ecf62c3adb48bd98da81d6995d15a16b67be231ffc1a76e6b"
    assert report.run_id == "run_c49cb4b4453e"
    assert score(report.transcript).total == 12
    assert report.models == ["openai/codex-cli", "xai/grok-cli"]
    assert (report.final_tally[report.answer], sum(report.final_tally.values())) == (1, 6)
    assert any("no salt" in limit for limit in report.limits)


@pytest.mark.parametrize("seq", [0, 15, 36, 88, 124])
def test_damage_to_the_real_ledger_is_placed(real, seq):
    edited = [*real[:seq], real[seq] | {"ts": 1}, *real[seq + 1 :]]
    swapped = [*real[:seq], real[seq + 1], real[seq], *real[seq + 2 :]]
    for damaged in (edited, swapped, real[:seq] + real[seq + 1 :]):
        assert first_bad(check(damaged)) == seq
    assert reasons(check(real[:seq])) == {"truncated"}


def another_winner(events):
    decision = events[36]["payload"]["decision"]
    rival = events[24]["payload"]["revision"]["final"]
    old, new = decision["selected"]["candidate"]["text"], rival["candidate"]["text"]
    decision["selected"] = rival
    for dissent in decision["dissents"]:
        dissent["chosenKey"] = new
    events[37:] = json.loads(json.dumps(events[37:]).replace(json.dumps(old), json.dumps(new)))
    for dissent, event in zip(decision["dissents"], events[37:], strict=False):
        event["payload"]["dissent"] = dissent


def another_table(events):
    events[36]["payload"]["decision"]["candidateTable"][4]["support"] = 4


def a_veto_from_nowhere(events):
    decision = events[36]["payload"]["decision"]
    key = decision["candidateTable"][-1]["key"]
    decision["vetoes"] = [{"candidateKey": key, "publicReason": "Unsafe.", "upheld": True}]


def a_dissent_erased(events):
    name = events[36]["payload"]["decision"]["dissents"][0]["id"]
    lists = [item["decision"]["dissents"] for item in payloads(events, "ratification")]
    lists += [item["case"]["unresolvedDissent"] for item in payloads(events, "case_presented")]
    lists += [item["writes"] for item in payloads(events, "memory_updated")]
    for items in lists:
        items[:] = [item for item in items if name not in item.values()]
    events[:] = [item for item in events if item["payload"].get("dissent", {}).get("id") != name]


@pytest.mark.parametrize(
    "forge", [another_winner, another_table, a_veto_from_nowhere, a_dissent_erased]
)
def test_only_the_recount_catches_a_thorough_forgery(real, forge):
    forge(real)
    report = check(rehash(real))
    assert statuses(report) == ["passed", "passed", "failed"]
    assert report.findings[2].detail.startswith("event 36 (ratification)")


def test_every_deletion_swap_and_truncation_fails():
    assert statuses(verify_upstream(SMALL)) == ["passed"] * 3
    for seq in range(len(SMALL)):
        swapped = list(SMALL)
        swapped[seq - 1], swapped[seq] = SMALL[seq], SMALL[seq - 1]
        for damaged in (SMALL[:seq], SMALL[:seq] + SMALL[seq + 1 :], swapped):
            assert statuses(verify_upstream(damaged))[0] == "failed"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"ts": 2', b'"ts": 9, "ts": 2'),
        (b'"ts": 2', b'"ts": 2, "more": 1'),
        (b'"ts": 2', b'"ts": NaN'),
        (b'"ts": 2', b'"ts": 1e999'),
        (b'"ts": 2', b'"ts": 1' + b"0" * 400),
        (b'"seq": 1', b'"seq": true'),
        (b'"slot"', b'"__proto__": 1, "slot"'),
        (b'"slot"', b'"deep": ' + b"[" * 1200 + b"]" * 1200 + b', "slot"'),
        (b'"slot"', b'"deep": ' + b"[" * 99_999 + b', "slot"'),
        (b"Rule.", b"\xed\xa0\xbd"),
        (b'"ts"', b'"\\ud83d"'),
    ],
    ids=lambda data: repr(data[:20]),
)
def test_an_unreadable_event_is_named(old, new):
    report = verify_upstream([SMALL[0], SMALL[1].replace(old, new), *SMALL[2:]])
    assert statuses(report) == ["failed", "not_checked", "not_checked"]
    assert (first_bad(report), report.findings[0].problems[0].reason) == (1, "invalid_event")
    assert not score(report.transcript).items[11].passed


def test_the_spelling_of_a_number_is_outside_the_hash():
    respelled = SMALL[1].replace(b'"seq": 1', b'"seq": 1.0').replace(b'"ts": 2', b'"ts": 0.2e1')
    assert respelled != SMALL[1]
    assert statuses(verify_upstream([SMALL[0], respelled, *SMALL[2:]])) == ["passed"] * 3


def test_half_an_emoji_is_hashed_and_never_handed_on():
    events = build(stop())
    events[0]["payload"]["panel"][0]["model"] = "cut \ud83d"
    report = check(rehash(events, hash_of))
    assert statuses(report) == ["passed"] * 3
    assert report.models[0] == "cut \ufffd"


QUIRKS = {
    '{"b":1,"10":2,"2":3,"02":4,"4294967295":5,"4294967294":6}': (
        '{"2":3,"10":2,"4294967294":6,"02":4,"4294967295":5,"b":1}'
    ),
    "[1.0,-0.0,1e-5,1e-7,1e20,1e21,9007199254740993]": (
        "[1,0,0.00001,1e-7,100000000000000000000,1e+21,9007199254740992]"
    ),
    '{"\\ufb33":1,"\\ud83d\\ude02":2}': '{"\U0001f602":2,"\ufb33":1}',
    '["\\uD83D","\\u001F\\u007f\\/\\n"]': '["\\ud83d","\\u001f\x7f/\\n"]',
}


@pytest.mark.parametrize(("text", "canonical"), QUIRKS.items(), ids=range(len(QUIRKS)))
def test_canonical_form_follows_javascript(text, canonical):
    assert stringify(parse(text.encode())).encode(errors="backslashreplace") == canonical.encode()


def test_known_answers():
    assert hash_of(["lending-adverse-action", 7, ["offline"] * 6]).startswith("e6c6225c0d49")
    seats = [seat["seatId"] for seat in json.loads(SMALL[0])["payload"]["panel"]]
    orders = ["".join(map(str, shuffled(3, 7.0, seat))) for seat in seats]
    assert orders == ["102", "102", "012", "012", "120", "201"]
    assert trim("\ufeff\x85a\x1c\u3000") == "\x85a\x1c"


def decoder_ledger():
    kinds = ["decoder_started", "round_started", "unit_committed", "decoder_finished"]
    envelope = {"runId": "decoder_1", "roundIndex": None, "ts": 1}
    return rehash([envelope | {"kind": kind, "payload": {"any": 0.5}} for kind in kinds])


def test_a_decoder_ledger_has_only_its_envelopes_checked():
    events = decoder_ledger()
    report = check(events)
    assert statuses(report) == ["passed", "not_checked", "not_checked"]
    assert any("decoder" in limit for limit in report.limits)
    assert score(report.transcript).total == 0
    assert reasons(check(events[:-1])) == {"truncated"}
    assert reasons(check(rehash([*events, dict(events[-1])]))) == {"terminal_duplicate"}
    events[1]["kind"] = "ratification"
    assert reasons(check(events)) == {"bad_hash", "unknown_kind"}


def test_whose_ledger_it_is():
    assert all(map(is_upstream, [*SMALL[:4], *lines_of(decoder_ledger())]))
    ours = {"kind": "run_started", "payload": {"format": 1, "procedure": "decide", "packId": "x"}}
    others = [
        json.dumps(ours).encode(),
        b"",
        b"[]",
        b'{"payload":"packId"}',
        b"\xff",
        b"[" * 99_999,
    ]
    assert not any(map(is_upstream, others))


def test_asking_whose_ledger_it_is_does_not_load_the_verifier():
    code = "import sys, tribunal.ledger.upstream as u; u.is_upstream(b'{}'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if "upstream" in name] == ["tribunal.ledger.upstream"]


def places(value):
    """Yield every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


ODD = [None, True, False, 0, 1, -1, 0.5, 1e308, "", "x", "\ud800", "<STOP>", "safety", [], {}]


@settings(max_examples=100)
@given(st.randoms(use_true_random=True), st.sampled_from([1, 2]))
def test_no_rehashed_nonsense_crashes_it(random, version):
    events = build(version=version)
    for _ in range(random.randint(1, 3)):
        event = random.choice(events)
        holder, key = random.choice(list(places(event)))
        alike = [value for value in ODD if type(value) is type(holder[key])]
        holder[key] = json.loads(json.dumps(random.choice(random.choice([alike or ODD, ODD]))))
    if random.random() < 0.3:
        events.insert(random.randrange(len(events)), events.pop(random.randrange(len(events))))
    report = check(rehash(events, hash_of))
    card = score(report.transcript)
    assert card.items[9].passed == ("failed" not in statuses(report))
    shown = [finding.detail for finding in report.findings] + [item.evidence for item in card.items]
    assert "".join([*shown, *report.models, *report.final_tally, report.answer]).encode()
