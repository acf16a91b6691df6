"""How each figure of a case was reached, down to the facts and the rows of tables."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from tribunal.decide.formula.scope import Found, Worked
from tribunal.decide.formula.tables import OR
from tribunal.decide.formula.words import in_words
from tribunal.decide.pack import Fact, Figure, Ground, Quantity, Table, Version
from tribunal.decide.policy import PATH, Policy
from tribunal.decide.worksheet import Worksheet, listed
from tribunal.values.bands import Band
from tribunal.values.kinds import Scalar, value_of, written
from tribunal.values.notation import with_unit

MOST_LISTED = 12
"""Members of a list, or rows of a table, that one step spells out. The rest are counted."""
LONGEST_INPUT = 120


class ShownValue(Struct, frozen=True):
    """A value, as people read it."""

    name: str
    """The fact, parameter or figure that gives it. It is empty for a row of a table."""
    label: str
    value: str
    note: str = ""


class FigureStep(Struct, frozen=True):
    """How a figure was reached. One that is worked out for each item has a step for each."""

    name: str
    label: str
    value: str
    how: str
    inputs: tuple[ShownValue, ...]
    note: str = ""
    """Why it is not known, or why it may be no result."""
    items: "tuple[FigureStep, ...]" = ()


def steps_of(sheet: Worksheet) -> Iterator[FigureStep]:
    for figure in sheet.pack.figures:
        name, worked = figure.id, sheet.worked[figure.id]
        paths = [it for it in worked.used if isinstance(it, str) and PATH.fullmatch(it)]
        items = tuple(_item_step(sheet, it) for it in paths) if figure.each else ()
        yield FigureStep(
            name,
            figure.label,
            briefly(sheet, name),
            formula_in_words(sheet.policy, figure),
            () if items else inputs_of(sheet, worked),
            "" if items else why_unknown(sheet, worked),
            items,
        )


def _item_step(sheet: Worksheet, path: str) -> FigureStep:
    worked, item = sheet.worked[path], f"item {PATH.findall(path)[0][1]}"
    inputs = inputs_of(sheet, worked, path.partition(".")[0])
    return FigureStep(path, item, briefly(sheet, path), "", inputs, why_unknown(sheet, worked))


def inputs_of(sheet: Worksheet, worked: Worked, item: str = "") -> tuple[ShownValue, ...]:
    """Return what a value was reached from. The fields of `item` go by their own labels."""
    found = [it for it in worked.used if isinstance(it, Found)]
    alike: dict[object, list[str]] = {}
    for name in (it for it in worked.used if isinstance(it, str)):
        path = PATH.fullmatch(name)
        others = path and name.partition(".")[0] != item
        alike.setdefault((path[1], path[3]) if path and others else name, []).append(name)
    inputs = [_named(sheet, names, item) for names in alike.values()]
    inputs += [_row(sheet.policy, it) for it in found[:MOST_LISTED]]
    if more := found[MOST_LISTED:]:
        inputs.append(ShownValue("", "other look-ups", f"{len(more):,}"))
    return tuple(inputs)


def briefly(sheet: Worksheet, name: str) -> str:
    """Write a value. A list that the case gives, or a long one, is only counted.

    A figure that is not known has its bounds, since a ground may be settled by them.
    """
    value = sheet.worked[name].value
    certain = sheet.values.get(name, value) is not None
    if isinstance(value, tuple) and certain and (name in sheet.policy.facts or value[MOST_LISTED:]):
        return f"{len(value):,} item{'s' * (len(value) != 1)}" if value else "none"
    is_fact = isinstance(sheet.policy.quantity(name), Fact)
    if is_fact and (doubts := sheet.worked[name].doubts) and doubts[0].cause != "band":
        return "out of date" if doubts[0].cause == "stale" else "not given"
    return (
        sheet.write(name, value) if isinstance(value, Band) and value.limits else sheet.show(name)
    )


def why_unknown(sheet: Worksheet, worked: Worked) -> str:
    def subjects(*causes: str) -> list[str]:
        return [it.subject for it in worked.doubts if it.cause in causes][:MOST_LISTED]

    said = [f"{it[:1].upper()}{it[1:]}." for it in subjects("no_row", "uncovered", "undefined")]
    for causes, words in (
        (("missing", "absent"), "The case does not give the {}."),
        (("stale",), "The {} must be made again."),
        (("band",), "The case gives only a band for the {}."),
    ):
        said += [words.format(sheet.labels(names))] if (names := subjects(*causes)) else []
    return " ".join(said)


def formula_in_words(policy: Policy, figure: Figure) -> str:
    item, of = figure.each or (None, "")
    how = in_words(policy.formulas[figure.id], policy, figure, about=item)
    return f"for each {item.replace('_', ' ')} in the {policy.label(of)}: {how}" if item else how


def condition_in_words(policy: Policy, ground: Ground) -> str:
    """Word a ground's condition, with the value of each parameter that has only one."""
    only = (it for it in policy.pack.parameters if len(it.versions) == 1)
    fixed = {it.id: cell_in_words(policy, it, it.versions[0].rows[0][0]) for it in only}
    return in_words(policy.conditions[ground.id], policy, fixed=fixed) if ground.when else ""


def cell_in_words(policy: Policy, column: Quantity, cell: str) -> str:
    """Word a table's value, or one of its keys' cells."""
    options = cell.split(OR) if isinstance(column, Fact) else [cell]
    values = (_shown(policy, column, value_of(it, column.kind)) for it in options)
    return listed(list(values), "or") if cell else "any"


def period_of(version: Version) -> str:
    first, last = version.first, version.last
    return " ".join([f"from {first}"] * bool(first) + [f"until {last}"] * bool(last))


def source_of(version: Version) -> str:
    return ", ".join(filter(None, [version.source, period_of(version)]))


def parameter_of(sheet: Worksheet, name: str) -> ShownValue:
    worked = sheet.worked[name]
    sources = (source_of(it.rows.version) for it in worked.used if isinstance(it, Found))
    note = "".join(sources) or why_unknown(sheet, worked)
    return ShownValue(name, sheet.policy.label(name), sheet.show(name), note)


def _shown(policy: Policy, it: Quantity, value: Scalar) -> str:
    return with_unit(written(value, it.kind, policy.pack.currency, policy.thresholds), it.unit)


def _named(sheet: Worksheet, names: Sequence[str], item: str) -> ShownValue:
    """Show a value, or one field of several items."""
    policy, name = sheet.policy, names[0]
    it, label, note = policy.quantity(name), policy.label(name), ""
    if isinstance(it, Table):
        return parameter_of(sheet, name)
    values = [briefly(sheet, one) for one in names[:MOST_LISTED]]
    if more := names[MOST_LISTED:]:
        values.append(f"{len(more):,} more")
    if path := PATH.fullmatch(name):
        name = path[1] if isinstance(it, Fact) else it.id
        if len(names) > 1:
            numbers = [PATH.findall(one)[0][1] for one in names]
            which = f"{len(names):,} items" if more else f"items {listed(numbers)}"
            label = f"{it.label} ({policy.label(path[1])}, {which})"
        elif names[0].partition(".")[0] == item:
            label = it.label
    elif name in sheet.defaulted:
        note = "the policy\u2019s default"
    value = listed(values)
    cut = len(names) == 1 and len(value) > LONGEST_INPUT
    return ShownValue(name, label, f"{value[:LONGEST_INPUT]}\u2026" if cut else value, note)


def _row(policy: Policy, found: Found) -> ShownValue:
    table, version, match = found.rows.table, found.rows.version, found.match
    keys = [_shown(policy, *it) for it in zip(table.keys, found.keys, strict=True)]
    sought = listed([f"{it.label} {key}" for it, key in zip(table.keys, keys, strict=True)])
    said = [_row_in_words(policy, found, at, keys) for at in match.rows[:MOST_LISTED]]
    if more := match.rows[MOST_LISTED:]:
        said.append(f"And {len(more):,} more rows")
    if match.further and version.each_further:
        each = cell_in_words(policy, table, version.each_further)
        said[-1] += f", plus {match.further} \u00d7 {each}"
    value: Any = match.value
    return ShownValue(
        "",
        f"{table.label} for {sought}",
        "unknown" if value is None else _shown(policy, table, value),
        ". ".join(filter(None, [*(said or ["No row matches"]), source_of(version)])),
    )


def _row_in_words(policy: Policy, found: Found, at: int, sought: list[str]) -> str:
    table, (*cells, value) = found.rows.table, found.rows.version.rows[at]
    keys = [cell_in_words(policy, *it) for it in zip(table.keys, cells, strict=True)]
    covers = f" ({'; '.join(keys)})" * (keys != sought)
    return f"Row {at + 1}{covers} gives {cell_in_words(policy, table, value)}"
