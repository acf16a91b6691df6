"""Filing a case again only to add protected facts or a letter's fields, which no seat sees."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from tribunal.actions.cases.hearings import Terms
from tribunal.actions.cases.intake import FiledCase
from tribunal.actions.cases.seating import SeatedPanel
from tribunal.actions.installation import Installation
from tribunal.actions.records.stored import open_writer
from tribunal.decide.caseload.content import content_of, group_key
from tribunal.decide.events import HearingStarted
from tribunal.decide.files.case_file import Submission, unsealed
from tribunal.decide.pack import Pack
from tribunal.hearing.writer import RunWriter
from tribunal.store.additions import Added, add_to, added_to
from tribunal.store.cases import cases_named
from tribunal.store.erasure import refuse_erased
from tribunal.store.standing import Standing


def with_protected(pack: Pack, case: Submission, facts: Mapping[str, str]) -> Submission:
    """Return a case with the protected ones of these facts in place of its own."""
    own = {name: it for name, it in case.facts.items() if name not in _protected(pack)}
    return replace(case, facts=own | _only_protected(pack, facts))


def adding(pack: Pack, case: Submission, facts: Mapping[str, str]) -> Added | None:
    """Return what a case adds to a run that has these facts, unless a protected one differs."""
    given = _only_protected(pack, case.facts)
    if any(group_key(it) != group_key(facts.get(name, it)) for name, it in given.items()):
        return None
    return Added({name: it for name, it in given.items() if name not in facts}, case.particulars)


def added_so_far(installation: Installation, case: Standing, hearing: str) -> list[Added]:
    """Return what has been added to each hearing that led to one, and last to that one."""
    line = [*case.line_to(hearing)][::-1]
    with installation.database.reading() as connection:
        added = added_to(connection, line)
    return [added.get(it, Added()) for it in line]


def particulars_of_hearing(
    installation: Installation, case: Standing, hearing: RunWriter
) -> tuple[dict[str, str], Mapping[str, str]]:
    """Return all the letter's fields that a hearing has, and those that were added to it alone."""
    filed = unsealed(hearing.started.case, hearing.journal.read()[1]).particulars
    added = added_so_far(installation, case, hearing.journal.run_id)
    return dict(reduce(Added.then, added, Added({}, filed)).particulars), added[-1].particulars


def add_if_nothing_else(
    installation: Installation, seated: SeatedPanel, filed: FiledCase, terms: Terms, scope: str
) -> Standing | None:
    """If a filing only adds to its case's last one, keep what it adds, and return that case."""
    pack, new = filed
    if not (new.particulars or _only_protected(pack, new.facts)):
        return None
    with installation.database.reading() as connection:
        named = cases_named(connection, [new.id])
    case = next((it for it in named if (it.run.subject, it.run.scope) == (pack.id, scope)), None)
    if not case or not (filings := [it for it in case.hearings if not it.parent]):
        return None
    last = filings[-1]
    writer = open_writer(installation, last)
    if not _heard_alike(writer.started, pack, seated, terms):
        return None
    old = unsealed(writer.started.case, writer.journal.read()[1])
    added = adding(pack, new, {**added_so_far(installation, case, last.id)[0].facts, **old.facts})
    same = content_of(pack, with_protected(pack, new, old.facts)) == content_of(pack, old)
    more = new.facts.keys() - old.facts.keys() or new.particulars.items() - old.particulars.items()
    if not (added and same and more):
        return None
    with installation.database.writing() as connection:
        refuse_erased(connection, last.id)
        add_to(connection, {last.id: added})
    return case


def _heard_alike(then: HearingStarted, pack: Pack, seated: SeatedPanel, terms: Terms) -> bool:
    was = then.pack.unclocked, then.panel, then.flags, then.expedited, then.max_spans
    now = pack.unclocked, tuple(seated.roster), terms.flags, terms.expedited, terms.max_spans
    return was == now and terms.seed in (None, then.seed) and (terms.auto or not then.auto)


def _protected(pack: Pack) -> set[str]:
    return {fact.id for fact in pack.facts if fact.protected}


def _only_protected(pack: Pack, facts: Mapping[str, str]) -> dict[str, str]:
    return {name: facts[name] for name in _protected(pack) & facts.keys()}
