"""Events that stand as we write them take a quick path, which must accept nothing more."""

import hashlib

import pytest

from tribunal.ledger.canonical import encode
from tribunal.ledger.chain import check_chain
from tribunal.ledger.event import link, to_line

PAYLOAD = {"a": 1, "text": 'caf\u00e9 "x": \\ 12345678901234567,'}


def ledger(length):
    events = []
    for _ in range(length):
        events.append(link(events[-1] if events else None, "run_1", None, 7, "k", encode(PAYLOAD)))
    return list(map(to_line, events))


def hashed_as_it_stands(line):
    rest = line[line.index(b'"kind"') :]
    return b'{"hash":"%s",%s' % (hashlib.sha256(b"{" + rest).hexdigest().encode(), rest)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"a":1', '"a": 1', "bad_hash"),
        ('"a":1', '"z":1', "bad_hash"),
        ("\u00e9", "\\u00e9", "bad_hash"),
        ('"payload":', '"payload": ', "bad_hash"),
        ('"spanIndex":null,"ts":7', '"ts":7,"spanIndex":null', "bad_hash"),
        ('"a":1', '"a":2,"a":1', "invalid_event"),
        ('"ts":7', '"ts":8,"ts":7', "invalid_event"),
        ('"a":1', '"a":1.0', "invalid_event"),
        ('"a":1', '"a":9007199254740992', "invalid_event"),
        ('"a":1', '"a":[-9007199254740992]', "invalid_event"),
        ('"ts":7', '"ts":9007199254740992', "invalid_event"),
        ('"a":1', '"a\u00e9":1', "invalid_event"),
        ('"a":1', '"a\u00e9\\"\\\\":1', "invalid_event"),
    ],
)
@pytest.mark.parametrize("length", [1, 600])
def test_a_hash_over_bytes_that_are_not_canonical_is_refused(old, new, reason, length):
    *before, last = ledger(length)
    assert check_chain([*before, hashed_as_it_stands(last)])[1] == []
    forged = hashed_as_it_stands(last.replace(old.encode(), new.encode()))
    [problem] = check_chain([*before, forged])[1]
    assert (problem.seq, problem.reason) == (length - 1, reason)


def test_one_event_in_another_layout_among_many_is_read_alike():
    lines = ledger(600)
    spaced = [*lines[:550], lines[550].replace(b'"a":1', b'"a" : 1'), *lines[551:]]
    events, problems = check_chain(iter(spaced))
    assert (list(map(to_line, events)), problems) == (lines, [])
