"""Find a table's first header, and the wanted columns in any header."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from tribunal.advice import give, option
from tribunal.errors import InputError
from tribunal.intake.grid import Grid, Record, text_of
from tribunal.intake.names import listed, name_key, shown, suggest
from tribunal.intake.units import Field, periods_of

MAX_TITLE_ROWS = 100

# How a heading fits a name, from the best way down.
_CHOSEN, _NAME, _NAME_AND_UNIT, _OTHER_NAME, _OTHER_NAME_AND_UNIT = range(5)
# How programs rename a heading that is repeated.
_SECOND_OF_A_NAME = re.compile(r"(.+?)(?:\.[1-9]| ?\([1-9]\))")
_FIGURES = re.compile(r"[0-9][0-9.,/-]*")
_WORD_ENDS = re.compile(r"(?<=[^\W_])(?:(?=[\W_])|(?<=[a-z])(?=[A-Z]))")


@dataclass(frozen=True)
class Header:
    grid: Grid
    record: Record
    headings: Sequence[str]
    #: The positions of the headings that best fit each wanted name.
    matches: Mapping[str, list[int]]

    @property
    def place(self) -> str:
        return self.grid.place(self.record)

    @property
    def named(self) -> list[str]:
        return [heading for heading in self.headings if heading]


class Wanted:
    """`mapped` gives the heading of any field that is named otherwise, or "" to leave it unread.

    A field that is `aside` is no part of a case, so a later header may lack it. `within` goes
    before a field's name wherever a person maps it.
    """

    def __init__(
        self,
        fields: Mapping[str, Field],
        required: Collection[str],
        mapped: Mapping[str, str],
        aside: Collection[str] = (),
        within: str = "",
    ) -> None:
        self._within = within
        self.fields, self.required, self._aside = fields, required, aside
        self.mapped = _by_wanted_name(mapped, fields)
        self._by_key: dict[str, list[tuple[str, int]]] = {}
        for name, field in fields.items():
            ranked = [(name, _NAME), *((it, _OTHER_NAME) for it in field.also)]
            for text, rank in [(self.mapped[name], _CHOSEN)] if name in self.mapped else ranked:
                if text:
                    self._by_key.setdefault(name_key(text), []).append((name, rank))
        self._all_worded = not any(map(str.isdigit, self._by_key))
        self._fits = lru_cache(maxsize=4096)(self._names_of)

    def likeliest(self, grids: Sequence[Grid], name: str) -> list[Header]:
        """Return each grid's first header, starting with the one that names the most columns."""
        found = [pair for grid in grids if (pair := self._first_header(grid))]
        if not found:
            raise InputError(f"{name}: the table is empty. It needs a header, then a row a case.")
        return [first for first, _ in sorted(found, key=lambda it: _merit(it[1]), reverse=True)]

    def find(self, grids: Sequence[Grid], name: str) -> Header:
        best, *others = self.likeliest(grids, name)
        self.check(best, first=True)
        # Two delimiters are two views of the same rows, but two sheets are two sets of cases.
        rivals = [header for header in others if self.stands_for(header, best)]
        if rivals and not best.grid.delimited:
            places = "; ".join(it.place.removeprefix(f"{name}, ") for it in (best, *rivals))
            raise InputError(
                f"{name}: more than one sheet has these columns ({places}). "
                f"Choose with {option('sheet')}.",
                field="sheet",
            )
        return best

    def stands_for(self, header: Header, known: Header) -> bool:
        """Say whether a row names enough columns to be a header, in a table with a known one."""
        named = len(header.matches)
        needed = sum(name in header.matches for name in self.required)
        return needed == len(self.required) and (needed > 1 or named * 2 > len(known.matches))

    def as_header(self, grid: Grid, record: Record) -> Header:
        headings = [text_of(cell) for cell in record.cells]
        best: dict[str, tuple[int, list[int]]] = {}
        for position, heading in enumerate(headings):
            for name, rank in self._fits(heading[:200]):
                if name not in best or rank < best[name][0]:
                    best[name] = rank, [position]
                elif rank == best[name][0]:
                    best[name][1].append(position)
        return Header(grid, record, headings, {it: best[it][1] for it in self.fields if it in best})

    def check(self, header: Header, *, first: bool = False) -> None:
        """Refuse a header that lacks a needed column or has one twice.

        Only the `first` header is quoted in full, since a later one may be a row of personal data.
        """
        found = f" The headers are {listed(header.named)}." * first
        taken: dict[int, str] = {}
        for name, positions in header.matches.items():
            if len(positions) > 1:
                twins = " and ".join(
                    f"{shown(header.headings[index])} (column {index + 1})"
                    for index in positions[:5]
                )
                raise InputError(
                    f"{header.place}: {name} matches {twins}.{found} "
                    f"Rename all but one, or {give('columns', 'HEADER', self._within + name)}."
                )
            if (other := taken.setdefault(positions[0], name)) != name:
                loose = name if other in self.mapped and name not in self._aside else other
                raise InputError(
                    f"{header.place}: the column {shown(header.headings[positions[0]])} would be "
                    f"read as both {other} and {name}. Give each a column of its own: "
                    f"{give('columns', 'HEADER', self._within + loose)}."
                )
        needed = [it for it in self.fields if it in self.required or self.mapped.get(it)]
        missing = [name for name in needed if name not in header.matches]
        missing = [name for name in missing if first or name not in self._aside]
        if missing or not header.matches:
            missing = missing or list(self.fields)
            sought = [self.mapped.get(name) or name for name in missing]
            free = [text for at, text in enumerate(header.headings) if text and at not in taken]
            hint = suggest(sought[0], free if first else ())
            fix = f"Rename a header, or {give('columns', 'HEADER', self._within + missing[0])}."
            if self.fields[missing[0]].kind == "list":
                fix += (
                    f" If its items have a table of their own, name their sheet {missing[0]}, "
                    f"or {give('lists', 'FILE', missing[0])}."
                ) * first
            fix += " If it is a case, leave blank each cell that has no value." * (not first)
            raise InputError(
                f"{header.place}: {'' if first else 'this looks like a header, but has '}"
                f"no column for {listed(sought)}.{hint}{found} "
                + (f"Name one of those as {missing[0]}." if missing[0] in self._aside else fix)
            )

    def _first_header(self, grid: Grid) -> tuple[Header, Header] | None:
        """Return a grid's first header and its best, which differ where exports were joined."""
        with closing(grid.records()) as records:
            filled = (record for record in records if not (record.blank or record.markup))
            top = [self.as_header(grid, row) for row in islice(filled, MAX_TITLE_ROWS + 1)]
        if not top:
            return None
        best = max(top, key=_merit)
        return next(it for it in top if it is best or self.stands_for(it, best)), best

    def _names_of(self, heading: str) -> list[tuple[str, int]]:
        """Return the wanted names that a heading fits, each with how well."""
        if self._all_worded and _FIGURES.fullmatch(heading):  # As most cells of most rows are.
            return []
        fits = [
            (name, rank - (rank == _CHOSEN and heading == self.mapped[name]))
            for name, rank in self._by_key.get(name_key(heading), ())
            if rank == _CHOSEN or not (self.fields[name].kind == "money" and "%" in heading)
        ]
        if second := _SECOND_OF_A_NAME.fullmatch(heading):
            fits = fits or [
                it for it in self._by_key.get(name_key(second[1]), ()) if it[1] != _CHOSEN
            ]
        for end in _WORD_ENDS.finditer(heading):
            for name, rank in self._by_key.get(name_key(heading[: end.start()]), ()):
                if rank != _CHOSEN and self._is_unit_of(name, heading[end.start() :]):
                    fits.append((name, rank + 1))
        # Keep only the best matches. Two that are equally good are refused later, in `check`.
        closest = max(_NAME, min((rank for _, rank in fits), default=_NAME))
        kept = sorted((fit for fit in fits if fit[1] <= closest), reverse=True)
        return list(dict(kept).items())

    def _is_unit_of(self, name: str, text: str) -> bool:
        """Say whether the rest of a heading is just a unit. `Debt %` is not the amount `debt`."""
        said = (field := self.fields[name]).said_in(text)
        if field.kind == "money" and (
            said.of("percent") or (said.periods and not periods_of(name, field))
        ):
            return False
        return field.kind not in ("text", "list") and bool(said.units) and not said.rest


def _merit(header: Header) -> tuple[int, int]:
    """Rank a header by its matches. With none, the widest row is the one to name in the error."""
    return len(header.matches), 0 if header.matches else len(header.named)


def _by_wanted_name(mapped: Mapping[str, str], fields: Collection[str]) -> dict[str, str]:
    names = {name_key(name): name for name in fields}
    for name in mapped:
        if name_key(name) not in names:
            raise InputError(
                f"{option('columns')}: there is no fact {shown(name)}.{suggest(name, fields)} "
                f"Write FACT=HEADER, where FACT is one of {listed(fields)}."
            )
    return {names[name_key(name)]: heading.strip() for name, heading in mapped.items()}
