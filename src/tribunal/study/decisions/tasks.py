"""The tasks of a decision study: locked cases, by their set or one by one."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tribunal.decide.pack import Pack
from tribunal.errors import InputError
from tribunal.intake.names import shown, suggest
from tribunal.intake.tree import Node
from tribunal.ledger.canonical import digest, encode
from tribunal.study.cases import CaseSet, LockedCase, find_case_set, shipped_sets

ALL = "all"


class Task(NamedTuple):
    pack: Pack
    locked: LockedCase


def read_tasks(node: Node, home: Path, folder: Path) -> dict[str, Task]:
    """Read `all`, sets by their id or their file, and single cases as `SET/NAME`."""

    @cache
    def find(name: str) -> CaseSet:
        return find_case_set(name, home, (folder,))

    tasks: dict[str, Task] = {}
    for item in node.items():
        text = item.text()
        source, _, name = text.rpartition("/")
        single = bool(source) and not (folder / source).is_dir()
        try:
            sets = [*map(find, shipped_sets() if text == ALL else [source if single else text])]
        except InputError as error:
            raise item.error(str(error)) from None
        for found in sets:
            for case in _one(found, name, item) if single else found.cases:
                if case.name in tasks:
                    raise item.error(f"{shown(case.name)} is listed twice. Keep one.")
                tasks[case.name] = Task(found.pack, case)
    return tasks


def digests(tasks: dict[str, Task]) -> dict[str, str]:
    """Lock each case, with its label and the whole of its pack."""
    packs = {id(it.pack): it.pack for it in tasks.values()}
    locks = {key: digest(encode(pack)) for key, pack in packs.items()}
    return {
        name: digest(encode([locks[id(it.pack)], it.locked.digest(it.pack)]))
        for name, it in tasks.items()
    }


def _one(found: CaseSet, name: str, item: Node) -> Iterable[LockedCase]:
    cases = {case.name.removeprefix(f"{found.id}/"): case for case in found.cases}
    if name not in cases:
        raise item.error(f"{found.id} has no case {shown(name)}.{suggest(name, cases)}")
    return [cases[name]]
