"""What to hide in a document before a model reads it.

It finds what a document labels, and identifiers by their form. It cannot find what prose only
implies, as a pronoun does.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping

from msgspec import structs

from tribunal.decide.notice.fields import LETTER
from tribunal.decide.pack import Fact, Pack, Quantity
from tribunal.decide.reading.amounts import amounts_in
from tribunal.decide.reading.cells import BOX, REACH, Cell, Grid, grid_of
from tribunal.decide.reading.days import days_in
from tribunal.decide.reading.identifiers import identifiers
from tribunal.decide.reading.labels import labels_at, named, names_of, spelt_out, words_in
from tribunal.decide.reading.options import phrase
from tribunal.decide.reading.spots import labelled, spots
from tribunal.intake.names import name_key
from tribunal.values.kinds import MEASURED

Range = tuple[int, int]

_I = re.IGNORECASE
# What forms call the usual protected facts.
_SYNONYMS = (
    ("race", "ethnicity", "ethnic group", "ethnic origin"),
    ("sex", "gender"),
    ("national origin", "nationality", "country of origin", "country of birth"),
    ("marital status", "civil status"),
    ("religion", "faith", "religious affiliation"),
    ("date of birth", "birth date", "birthdate", "dob", "born", "born on"),
)
_BOX = re.compile(BOX)
_AFTER_A_LABEL = re.compile(
    r"(?:(?: ?/ ?| or | and )[a-z]{2,20}(?: [a-z]{2,20})?(?= ?[:(?]))?(?: of [a-z -]{2,24}(?=:))?"
    r"(?: ?\([^()\n]{0,60}\))?[*\"]?(?P<mark> {0,3}(?:[:=?]|-(?= )|\u2014|\.{3,}|_{2,}))?",
    _I,
)
_VALUE_ENDS = re.compile(r";|(?<=[a-z]{3})\.(?: |$)|(?P<colon>:)", _I)
_SENTENCE_ENDS = re.compile(r"[;\n]|\.(?: |$)")
_NEAR = 40


def masks(
    text: str, pack: Pack, facts: Mapping[str, str], particulars: Mapping[str, str]
) -> tuple[Range, ...]:
    """Return the ranges to hide, sorted and disjoint. `facts` include the protected ones."""
    grid = grid_of(text)
    protected = [_with_synonyms(it) for it in pack.facts if it.protected]
    open_facts = [it for fact in pack.facts if not fact.protected for it in (fact, *fact.fields)]
    known = (*protected, *open_facts, *pack.figures)
    hidden = [*_identifiers(grid, open_facts, facts), *_particulars(grid, pack, particulars)]
    for fact in protected:
        hidden += _protected(text, fact, pack, known)
        hidden += _near_its_label(grid, fact, facts.get(fact.id, ""))
    if not hidden:
        return ()
    measured = (it for it in open_facts if it.kind in MEASURED)
    rivals = structs.replace(pack, facts=(*protected, *open_facts))
    needed = [spot[:2] for fact in measured for spot in labelled(text, fact, rivals)]
    return _without(grid, hidden, needed)


def _with_synonyms(fact: Fact) -> Fact:
    own = {name_key(it) for it in (fact.id, fact.label, *fact.also)}
    more = (it for group in _SYNONYMS if own & {*map(name_key, group)} for it in group)
    return structs.replace(fact, also=(*fact.also, *more))


def _protected(text: str, fact: Fact, pack: Pack, known: tuple[Quantity, ...]) -> Iterator[Range]:
    grid = grid_of(text)
    if fact.kind in MEASURED:
        yield from (
            it[:2] for it in spots(text, fact, pack) if fact in labels_at(grid, *it[:2], known)
        )
    headed = set()
    for label in spelt_out(fact).finditer(grid.text):
        rest = _AFTER_A_LABEL.match(grid.text, label.end())
        assert rest
        row, column = grid.place(label.start())
        cell = grid.rows[row].cells[column]
        lead = grid.text[max(cell.start, label.start() - REACH) : label.end()]
        if fact not in named(lead, known):  # It ends the name of another fact.
            continue
        beside = grid.trimmed(rest.end(), max(rest.end(), min(cell.end, rest.end() + 4 * REACH)))
        if _BOX.search(grid.text, beside.start, beside.start + _NEAR) and beside.start < beside.end:
            if rest["mark"] or len(words_in(lead)) <= 3:
                yield from _boxes(grid, row, beside.start, known)
        elif beside.start < beside.end:
            # A PDF's form leaves only a space between a label and its value.
            if rest["mark"] or (label[0][0].isupper() and grid.text[beside.start].isupper()):
                yield _value(grid, beside, known)
        elif (rest["mark"] or len(words_in(lead)) <= 3) and (row, column) not in headed:
            headed.add((row, column))
            yield from _in_other_cells(grid, row, column, bool(rest["mark"]), known)


def _in_other_cells(
    grid: Grid, row: int, column: int, marked: bool, known: tuple[Quantity, ...]
) -> Iterator[Range]:
    """Find the value of a label that has a cell to itself: to its right, or below it."""
    cells = grid.rows[row].cells
    right = cells[column + 1] if column + 1 < len(cells) else None
    if right and _BOX.search(grid.text, right.start, min(right.end, right.start + _NEAR)):
        yield from _boxes(grid, row, right.start, known)
        return
    below: list[Cell] = []
    for at in range(row + 1, len(grid.rows) if grid.rows[row].top == row or not right else 0):
        if grid.rows[at].top != grid.rows[row].top or (below and grid.rows[row].top != row):
            break
        below.append(grid.rows[at].cells[column])
    if column == 1 and not right and _labels_follow_values(grid, row, known):
        yield _value(grid, cells[0], known)
        return
    if any(_is_label(grid, it, known) for it in below) or (marked and right):
        below = []
    paired = marked or not below or not (column % 2 or len(cells) % 2)
    if right and paired and not _is_label(grid, right, known):
        yield _value(grid, right, known)
    yield from (_value(grid, it, known) for it in below)
    if not (right or below) and row + 1 < len(grid.rows):
        following = grid.rows[row + 1]
        if _BOX.search(grid.text, following.start, min(following.end, following.start + _NEAR)):
            yield from _boxes(grid, row, cells[-1].end, known)
        elif not _is_label(grid, cell := following.cells[: column + 1][-1], known):
            yield _value(grid, cell, known)


def _labels_follow_values(grid: Grid, row: int, known: tuple[Quantity, ...]) -> bool:
    """Say whether a table of two columns has its labels in the second."""
    top = grid.rows[row].top
    near = grid.rows[max(top, row - _NEAR) : row + _NEAR]
    table = [it.cells for it in near if it.top == top]
    first, second = (sum(_is_label(grid, it[at], known) for it in table) for at in (0, 1))
    return second > max(first, 1)


def _is_label(grid: Grid, cell: Cell, known: tuple[Quantity, ...]) -> bool:
    text = grid.text[cell.start : min(cell.end, cell.start + REACH)]
    words = {word for word, _ in words_in(text)}
    return text.endswith(":") or any(name <= words for it in known for name in names_of(it))


def _value(grid: Grid, cell: Cell, known: tuple[Quantity, ...]) -> Range:
    """Return as much of a cell as is one value: up to the next label, sentence or amount."""
    text = grid.text[cell.start : min(cell.end, cell.start + REACH)]
    if found := _VALUE_ENDS.search(text):
        text = text[
            : _next_label(text[: found.start()], known) if found["colon"] else found.start()
        ]
    if text[:1].isalpha():
        later = [*(it.start for it in days_in(text)), *(it.start for it in amounts_in(text))]
        text = text[: min(later, default=None) or None]
        starts = (found.start() for it in known if (found := spelt_out(it).search(text)))
        text = text[: min(filter(None, starts), default=None)]
    return cell.start, cell.start + len(text.rstrip(' ,$€£("'))


def _next_label(text: str, known: tuple[Quantity, ...]) -> int:
    """Return where the label begins that a text ends with."""
    return min((it.start for it in named(text, known).values()), default=text.rfind(" ") + 1)


def _boxes(grid: Grid, row: int, start: int, known: tuple[Quantity, ...]) -> Iterator[Range]:
    """Hide every option, since those that are left would tell which was ticked."""
    for at in range(row, min(row + _NEAR, len(grid.rows))):
        line = grid.rows[at]
        start = max(start, line.start)
        text = grid.text[start : min(line.end, start + 4 * REACH)]
        if at > row and not _BOX.search(text[:_NEAR]):
            return
        if asked := re.search("[:?]", text):
            if at == row or _BOX.search(text, 0, asked.start()):
                yield start, start + _next_label(text[: asked.start()], known)
            return
        if at > row and _is_label(grid, Cell(start, start + len(text)), known):
            return
        yield start, start + len(text)


def _near_its_label(grid: Grid, quantity: Quantity, value: str) -> Iterator[Range]:
    """Find the case's own value in a line that names it: "her race is Black"."""
    label = spelt_out(quantity)
    for start, end in _wherever(grid, value):
        before = _SENTENCE_ENDS.split(grid.before(start)[-_NEAR:])[-1]
        after = _SENTENCE_ENDS.split(grid.text[end : end + _NEAR // 2])[0]
        if label.search(f"{before} | {grid.above(start)} | {after}"):
            yield start, end


def _wherever(grid: Grid, value: str) -> Iterator[Range]:
    if value.strip():
        whole = rf"(?<!\w)(?<![0-9][.,/-]){phrase(value)}(?!\w|[.,/-][0-9])"
        yield from (it.span() for it in re.finditer(whole, grid.text, _I))


def _particulars(grid: Grid, pack: Pack, particulars: Mapping[str, str]) -> Iterator[Range]:
    labels = {name: it.label for name, it in LETTER.items()}
    labels |= {it.id: it.label for it in (pack.notice.fields if pack.notice else ())}
    days = (
        {it[:2] for it in days_in(grid.text)} if any(it.kind == "date" for it in pack.facts) else ()
    )
    person = "sender" if pack.notice and pack.notice.from_person else "recipient"
    for name, value in particulars.items():
        if name == "recipient" != person:  # It is an organisation, which a fact may have to name.
            continue
        also = ("name", "applicant", "member", "author") if name == person else ()
        field = Quantity(id=name, kind="text", label=labels.get(name, name), also=also)
        if not re.fullmatch(r"\W*[0-9.,]{1,12}", value):  # An amount may be one that a fact needs.
            yield from (it for it in _near_its_label(grid, field, value) if it not in days)
        if name == "address" or name.startswith(person):
            parts = [value, *re.split(r"[,\n]", value)]
            for part in (it for it in parts if len(it.split()) > 1 or it.startswith("@")):
                yield from _wherever(grid, part)
            if name == person and len(words := parts[1].split()) > 1:
                first, last = phrase(words[0]), phrase(words[-1])
                forms = rf"\b(?:{first}\s(?:\w{{1,20}}\.?\s)?{last}|{last},?\s{first})\b"
                yield from (it.span() for it in re.finditer(forms, grid.text, _I))


def _identifiers(grid: Grid, open_facts: list[Fact], facts: Mapping[str, str]) -> Iterator[Range]:
    filed = {name_key(facts[it.id]) for it in open_facts if it.id in facts}
    texts = [it for it in open_facts if it.kind != "date"]
    for start, end in identifiers(grid.text):
        fits = labels_at(grid, start, end, texts)
        asked_for = any(it.quotable or not fit.strays for it, fit in fits.items())
        if not asked_for and name_key(grid.text[start:end]) not in filed:
            yield start, end


def _without(grid: Grid, hidden: Iterable[Range], needed: Iterable[Range]) -> tuple[Range, ...]:
    kept, parts = _joined(needed), []
    for start, end in _joined(hidden):
        at = bisect_left(kept, start + 1, key=lambda it: it[1])
        while at < len(kept) and kept[at][0] < end:
            parts.append((start, max(start, kept[at][0])))
            start, at = min(kept[at][1], end), at + 1
        parts.append((start, end))
    return tuple((a, b) for a, b in (grid.trimmed(*it) for it in parts) if a < b)


def _joined(ranges: Iterable[Range]) -> list[Range]:
    joined: list[Range] = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
