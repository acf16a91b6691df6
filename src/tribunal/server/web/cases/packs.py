"""The pages that set out a pack, and let a case be tried under it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from starlette.responses import Response

from tribunal.actions.action import MAX_BODY
from tribunal.actions.arguments import fields_of
from tribunal.actions.cases.packs import PackDetail
from tribunal.decide.explanation import rule_in_words
from tribunal.decide.files.facts import read_fact
from tribunal.decide.formula.functions import WEEKDAYS
from tribunal.decide.formula.tables import Rows
from tribunal.decide.pack import Pack, Quantity
from tribunal.decide.policy import PLACEHOLDER, policy_of
from tribunal.decide.working import cell_in_words, formula_in_words, period_of
from tribunal.errors import InputError, NotFound
from tribunal.intake.names import shown
from tribunal.intake.tree import tree_of
from tribunal.server.api import body_of
from tribunal.server.web.cases.pack_labels import tone_of
from tribunal.server.web.cases.pages import form_of
from tribunal.server.web.visits import Visit, fetch, page
from tribunal.values.kinds import value_of

ROWS = 100
"""How many rows of a table a page shows."""


class PackWords:
    """The parts of a pack, in words."""

    def __init__(self, pack: Pack) -> None:
        self._policy = policy_of(pack)
        self.label, self.period = self._policy.label, period_of

    def rule(self, ground: Any) -> str:
        return rule_in_words(self._policy, ground)

    def formula(self, figure: Any) -> str:
        return formula_in_words(self._policy, figure)

    def cell(self, column: Quantity, cell: str) -> str:
        return cell_in_words(self._policy, column, cell)

    def sentence(self, template: str) -> list[tuple[str, bool]]:
        """Split a sentence into its words and its blanks, each of which has its label."""
        parts = enumerate(PLACEHOLDER.split(template))
        return [(self.label(it) if at % 2 else it, bool(at % 2)) for at, it in parts]

    def limits(self, ground: Any) -> list[Quantity]:
        """Return the figures and parameters that a ground tests."""
        names = (it for it in self._policy.reads(ground.id) if it not in self._policy.facts)
        return [self._policy.quantities[it] for it in names]

    def days(self, numbers: Iterable[int]) -> list[str]:
        return [WEEKDAYS[it - 1].title() for it in numbers]


class Search(NamedTuple):
    rows: list[int]
    faults: dict[str, str]


@page("/packs/{pack}")
async def _pack(visit: Visit) -> Response:
    return await visit.render("pack.html", **await _about(visit))


@page("/packs/{pack}/tables/{table}")
async def _table(visit: Visit) -> Response:
    about, name = await _about(visit), visit.part("table")
    pack, asked = about["pack"], visit.asked("version", "after")
    if all(it.id != name for it in pack.tables):
        raise NotFound(f"That pack has no table {shown(name)}.")
    versions = (await visit.server.in_thread(policy_of, pack)).tables[name]
    numbered = {str(number): it for number, it in enumerate(versions, 1)}
    after, version = asked.get("after", "0"), asked.get("version", str(len(versions)))
    if version not in numbered or not (after.isascii() and after.isdigit() and len(after) < 9):
        raise NotFound("That table has no such page.")
    rows = numbered[version]
    sought = visit.asked(*(f"key.{it.id}" for it in rows.table.keys))
    found = await visit.server.in_thread(_search, pack, rows, sought)
    later = [at for at in found.rows if at >= int(after)]
    return await visit.render(
        "pack_table.html",
        table=rows.table,
        version=rows.version,
        number=version,
        sought=sought,
        found=found,
        shown=later[:ROWS],
        next=later[ROWS] if later[ROWS:] else None,
        **about,
    )


@page("/packs/{pack}/try")
async def _try(visit: Visit) -> Response:
    about = await _about(visit)
    form = form_of(about["detail"], visit.asked("example").get("example"))
    return await visit.render("pack_try.html", **about | form)


@fetch("POST /packs/{pack}/try", "try_case")
async def _tried(visit: Visit) -> Response:
    fields = await visit.server.in_thread(fields_of, await body_of(visit.request, MAX_BODY))
    asked = {**fields, "packId": visit.part("pack")}
    tried = await visit.server.perform(visit.caller, "try_case", asked)
    return await visit.render("pack_tried.html", tried=tried, **await _about(visit))


async def _about(visit: Visit) -> dict[str, Any]:
    detail: PackDetail = await visit.perform("get_pack", packId=visit.part("pack"))
    return {
        "pack_id": visit.part("pack"),
        "detail": detail,
        "pack": detail.pack,
        "says": await visit.server.in_thread(PackWords, detail.pack),
        "tone": lambda outcome: tone_of(detail.pack, outcome),
    }


def _search(pack: Pack, rows: Rows, sought: dict[str, str]) -> Search:
    """Find the rows that match whichever keys are given."""
    keys, faults = {}, {}
    for key in rows.table.keys:
        try:
            given = tree_of(sought.get(f"key.{key.id}", ""), key.label)
            if (text := read_fact(key, given, pack.currency)) is not None:
                keys[key.id] = value_of(text, key.kind)
        except InputError as error:
            faults[key.id] = str(error).removeprefix(f"{key.label}: ").removeprefix(f"{key.id}: ")
    return Search([] if faults else rows.matching_some(keys), faults)
