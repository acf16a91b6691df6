"""Nothing escapes the verifier of a period's package, even if the key's holder has altered it."""

import io
import json
import tempfile
from contextlib import chdir, suppress
from datetime import date
from functools import cache
from pathlib import Path

import msgspec

from fuzz.edits import edited, sample_edits
from tests.period.quarter import Copy
from tests.support.hearings import decide, loan
from tribunal.actions.installation import Installation
from tribunal.actions.records import log
from tribunal.actions.records.period.package import Period
from tribunal.actions.records.period.taking import take_hearing
from tribunal.actions.records.period.writing import write_package
from tribunal.actions.records.verify import verify
from tribunal.errors import TribunalError
from tribunal.ledger.trust import Trust
from tribunal.settings import Settings

FILES = ("period.json", "totals.json", "groups.json", "log.jsonl", "records/00001.jsonl")


@cache
def genuine():
    with (
        tempfile.TemporaryDirectory() as home,
        Installation(Settings(Path(home), None, {}, {})) as installation,
    ):
        for id, debt in ("A", 900), ("B", 4000):
            decide(installation, loan(id=id, monthly_debt=debt, sex="x"), full=False)
        ever = Period(date(2000, 1, 1), date(2099, 1, 1))
        write_package(installation, ever, file := io.BytesIO(), openings=True)
        return file.getvalue(), installation.keyring.signer(log.verifier_key(installation))


def seeds():
    return [b"\0", *(bytes([at]) + it for at in range(len(FILES)) for it in sample_edits()[::4])]


def check(data):
    original, signer = genuine()
    copy, name = Copy(io.BytesIO(original), signer), FILES[int.from_bytes(data[:1]) % len(FILES)]
    ((run,), _) = copy.table("cases.csv", "run")
    before = copy.lines(name) if name.endswith("l") else [copy.json(name)]
    after = edited(json.dumps(before), data[1:] and data[1:].ljust(7, b"\0"))
    if name == "period.json":
        copy.manifest = next((it for it in after if isinstance(it, dict)), {})
    elif after != before:
        copy.files[name] = "".join(json.dumps(it) + "\n" for it in after).encode()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        report = verify(None, path := copy.save(), None, Trust((signer.verifier,)))
        with suppress(TribunalError):
            take_hearing(Path(path), run, "html")
    msgspec.json.encode(report)
    assert not (report.ok and after != before and name in FILES[1:4])
    return report.ok
