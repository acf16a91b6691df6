"""A program that follows the manual of any release keeps working."""

import re
import tarfile
from pathlib import Path

import pytest

from tests.manual import pages, scenes
from tests.manual.conftest import only_this_machine, reader  # noqa: F401
from tests.manual.not_run import excuse
from tests.manual.test_names import OTHER_PROGRAMS, all_options, faults_in, source
from tests.released.releases import RELEASES
from tribunal.actions.catalog import catalog
from tribunal.cli import main

OUTSIDE_THE_CATALOG = {"GET /api/runs/*/events", "GET /api/ready", "POST /api/v1/statement"}
"""The stream and the probe, which the service's tests call, and the DSA database's own route."""
PREPARED = {
    "README": {},
    "python": {},
    "batch": {},
    "notices": {},
    "packs": {"": scenes.a_lease},
    "people": {
        "tribunal cancel": scenes.a_hearing_under_way,
        "tribunal show": scenes.a_referred_case,
        "tribunal appeal": scenes.a_denial_and_new_evidence,
    },
}
"""The pages that are followed, and what each takes for granted before a command."""
ADDED = {("2.0.0", "packs"): {"tribunal pack check": scenes.a_fault_is_found}}
"""What only one release's page takes for granted."""
ROUTES_SHOWN = {"1.0.0": 9, "2.0.0": 8}


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def manual(release, monkeypatch, tmp_path):
    """Put a release's pages in place of today's, and return all their text."""
    with tarfile.open(release / "manual.tar.xz") as archive:
        archive.extractall(tmp_path / "manual", filter="data")
    found = {path.stem: path for path in (tmp_path / "manual").rglob("*.md")}
    monkeypatch.setattr(pages, "PAGES", found)
    return "\n".join(path.read_text(encoding="utf-8") for path in found.values())


def test_its_commands_options_and_variables_exist(manual):
    code = [it.content for page in pages.PAGES for it in pages.inline(page, "code_inline")]
    code += [line for page in pages.PAGES for line in pages.commands_of(page)]
    lines = [re.sub(r"^([A-Z_]+=\S* )+", "", it) for it in code]
    commands = [it for it in lines if it.startswith("tribunal ")]
    assert len(commands) > 100
    assert [fault for it in commands for fault in faults_in(it)] == []
    named = {it.split()[0] for it in lines if re.match(r"--[a-z][\w-]*( |$)", it)}
    assert named <= all_options(main) | OTHER_PROGRAMS
    variables = re.findall(
        r"\bTRIBUNAL_[A-Z_]+", re.sub(r"TRIBUNAL_[A-Z]+_(MODEL|URL)", "", manual)
    )
    assert [it for it in variables if it not in source()] == []


def test_its_routes_are_served(release, manual):
    def shape(route):
        return re.sub(r"\{\w+\}|:\w+|\b[A-Z]{2,}(?=/|$)", "*", route)

    served = {shape(f"{it.method} {it.path}") for it in catalog().values()}
    shown = {shape(it) for it in re.findall(r"`((?:GET|POST) /api/[\w/{}:-]+)`", manual)}
    assert len(shown & served) >= ROUTES_SHOWN[release.name]
    assert shown - served <= OUTSIDE_THE_CATALOG


@pytest.mark.parametrize("page", PREPARED)
def test_a_reader_can_still_follow_it(reader, release, manual, page):  # noqa: F811
    """Each command must end as it did. What it prints for people is free to change."""
    due = PREPARED[page] | ADDED.get((release.name, page), {})
    due.pop("", lambda _: None)(reader)
    for block in pages.blocks(page):
        if block.file:
            Path(block.file).write_text(block.text, encoding="utf-8")
    for block in pages.blocks(page):
        if block.language == "python":
            exec(block.text, reader.names)
            reader.history.append((block.text, ""))
        for line, _ in pages.commands(block) if block.language in pages.SHELLS else ():
            for start in [start for start in due if line.startswith(start)]:
                due.pop(start)(reader)
            if not excuse(line):
                reader.type(line)
    assert reader.history
    assert not due
