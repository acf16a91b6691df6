"""One harness under libFuzzer: `python -m fuzz.engine NAME CORPUS [libFuzzer's options]`."""

import sys
from pathlib import Path

import atheris

from fuzz import harness

name, corpus = sys.argv.pop(1), Path(sys.argv[1])
with atheris.instrument_imports(include=["tribunal"]):
    chosen = harness(name)
    for number, seed in enumerate(chosen.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
        chosen.check(seed)  # Loads, and so instruments, whatever is imported late.


def check(data):
    chosen.check(data)  # libFuzzer would take a result for an order.


atheris.Setup(sys.argv, check)
atheris.Fuzz()
