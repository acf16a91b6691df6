"""A stand-in for a system that is not POSIX. It is no trial on Windows."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.needs import ROOT


@pytest.mark.slow
def test_every_module_imports_and_cases_are_decided_without_posix():
    commands = [
        ["decide", str(ROOT / "examples/loan.yaml"), "--out", "ledger.json"],
        ["verify", "ledger.json"],
        ["log", "checkpoint"],
        ["store", "backup", "backup"],
        ["guard", "log"],
    ]
    script = Path(__file__).with_name("without_posix.py")
    done = subprocess.run(
        [sys.executable, script, json.dumps(commands)], capture_output=True, text=True
    )
    assert done.stdout.endswith(f"{[0] * len(commands)}\n"), done.stderr
