"""The manual's links lead somewhere, and its first commands and Python really run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
        anchors = {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_real_models_ledger_verifies(tribunal):
    assert "smollm2" in tribunal("verify", ROOT / "examples/study/ledger.json", "--json").stdout


def test_the_first_case(tribunal, capsys):
    shutil.copytree(ROOT / "examples", "examples")
    Path("case.yaml").write_text(blocks("README.md", "yaml")[0])
    shown = ""
    for line in blocks("README.md", "sh")[1].splitlines():
        run = re.search(r"run_\w+", shown)
        shown += tribunal(*shlex.split(line.replace("RUN", run[0]) if run else line)[1:]).stdout
    assert all(map(Path.exists, map(Path, ("record.html", "results.csv", "tenant-screening.yaml"))))
    for page in ("README.md", "docs/python.md"):
        exec(blocks(page, "python")[0], {})
    assert [line.split()[:2] for line in capsys.readouterr().out.splitlines()] == [
        ["decided", "approve"],
        ["deny", "The"],
    ]
