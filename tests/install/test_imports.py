"""What imports what: no circle, even from inside a function, and nothing slow before its time."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp

from tests.support.needs import ROOT


def test_no_module_imports_one_that_imports_it():
    graph = grimp.build_graph("tribunal", exclude_type_checking_imports=True, cache_dir=None)
    imported = {it: graph.find_modules_directly_imported_by(it) for it in graph.modules}
    assert "tribunal.guard.hook" in imported["tribunal.guard.client"], "a lazy import counts"
    TopologicalSorter(imported).prepare()  # Its error names the circle.


def test_verifying_a_case_with_no_documents_loads_nothing_that_reads_them():
    ledger = ROOT / "examples/real-model.json"
    command = [sys.executable, "-X", "importtime", "-m", "tribunal", "verify", ledger]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split()[-1] for line in timings.splitlines()}
    assert "tribunal.decide.account" in loaded
    assert not loaded & {"tribunal.decide.reading.spots", "stdnum", "multiprocessing", "sqlalchemy"}
