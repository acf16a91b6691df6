"""Lines as headings, paragraphs and references, judged by size, spacing and indent."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tribunal.intake.hyphens import Joiner
from tribunal.review.manuscript.draft import Draft
from tribunal.review.manuscript.entries import LABEL, parse_entry, seems_an_entry
from tribunal.review.manuscript.model import Role
from tribunal.review.manuscript.pdf.columns import Line
from tribunal.review.manuscript.reference_list import (
    closes_list,
    ends_an_entry,
    entry_starts,
    opens_list,
)
from tribunal.review.manuscript.spelling import RAISED, lowered

_ENDS_A_SENTENCE = re.compile(rf"[.!?:][)\"\u201d{RAISED},\u2013]*$")
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z\d)\]]{2}[.!?]) (?=[A-Z][a-z])")

_CAPTION = re.compile(r"(?:table|figure|fig\.) [\dIVX]", re.I)
_MAX_LISTS = 100

_Block = tuple[Role, list[Line]]


def add_paragraphs(lines: Sequence[Line], draft: Draft) -> None:
    if not lines:
        return
    layout = _Layout(lines)
    joiner = Joiner(line.text for line in lines)
    blocks = list(layout.blocks())
    for role, block in blocks:
        texts = [line.text for line in block]
        if role == "reference":
            draft.add(
                joiner.join([_with_label(texts[0]), *texts[1:]]), f"page {block[0].page}", role
            )
            continue
        # A paragraph that runs over a page is divided at the next full stop, for exact places.
        text, start = joiner.join(texts), 0
        for count, (line, following) in enumerate(pairwise(block), 1):
            if line.page != following.page:
                stop = _BETWEEN_SENTENCES.search(text, max(start, len(joiner.join(texts[:count]))))
                end = stop.end() if stop else len(text)
                draft.add(text[start:end], f"page {line.page}", role)
                start = end
        draft.add(text[start:], f"page {block[-1].page}", role)
    opening = [b for _, b in blocks if (b[0].page, b[0].turn) == (lines[0].page, lines[0].turn)]
    titles = [block for block in opening if sum(len(line.text) for line in block) in range(4, 300)]
    if titles:
        draft.title = joiner.join([line.text for line in max(titles, key=lambda b: b[0].size)])


def _with_label(text: str) -> str:
    """Write a raised number that opens an entry as an ordinary one."""
    return re.sub(f"^[{RAISED}]+", lambda number: f"{lowered(number[0])}. ", text)


def _is_a_list(entries: list[_Block], *, headed: bool) -> bool:
    """With no heading to vouch for them, numbered items must look like published works."""
    texts = [
        " ".join(line.text for line in lines) for role, lines in entries[:8] if role == "reference"
    ]
    works = (parse_entry(_with_label(text), "") for text in texts)
    return bool(texts) if headed else sum(bool(work.authors and work.year) for work in works) >= 3


class _Layout:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._body = sizes.most_common(1)[0][0]
        steps: dict[int, Counter[int]] = defaultdict(Counter)
        self._right: dict[tuple[int, ...], float] = defaultdict(lambda: -float("inf"))
        for line, following in pairwise(lines):
            self._right[line.frame] = max(self._right[line.frame], line.right)
            step = following.baseline - line.baseline
            if line.frame == following.frame and 0 < step < 3 * line.size:
                steps[round(line.size)][round(step)] += len(line.text)
        self._leading = {size: counts.most_common(1)[0][0] for size, counts in steps.items()}

    def blocks(self) -> Iterator[_Block]:
        lines, done = self._lines, 0
        headed = [
            index + 1
            for index, line in enumerate(lines)
            if opens_list(line.text, heading=self._is_heading(line)) and not line.text.islower()
        ]
        # Some journals print no heading, and the list just begins with its first number.
        bare = [
            i for i, line in enumerate(lines) if _with_label(line.text).startswith(("[1] ", "1. "))
        ]
        lists = list(self._lists(headed, headed=True)) or self._lists(bare[-5:], headed=False)
        for start, end, entries in lists:
            yield from self._paragraphs(lines[done:start])
            yield from entries
            done = end
        yield from self._paragraphs(lines[done:])

    def _lists(self, starts: list[int], *, headed: bool) -> Iterator[tuple[int, int, list[_Block]]]:
        lines, done = self._lines, 0
        for start in starts[:_MAX_LISTS]:
            if start >= done:
                ends = (
                    index for index in range(start, len(lines)) if self._ends_list(start, index)
                )
                end = next(ends, len(lines))
                entries = self._entries(lines[start:end])
                if _is_a_list(entries, headed=headed):
                    yield start, end, entries
                    done = end

    def _ends_list(self, start: int, index: int) -> bool:
        line, first = self._lines[index], self._lines[start]
        if line.turn != first.turn or index == start:
            return False
        before = self._lines[index - 1]
        # A double-spaced manuscript leaves no more room before a heading than before any line.
        alone = len(line.text) < 60 and line.text[0].isupper() and ends_an_entry(before.text)
        alone = alone and not re.search(r"[,.]$|\d{4}", line.text)
        apart = line.frame != before.frame or self._gap(before, line) or alone
        larger = line.size > 1.08 * first.size
        return apart and (closes_list(line.text) or larger or self._is_heading(line))

    def _entries(self, lines: Sequence[Line]) -> list[_Block]:
        if not lines:
            return []
        # Footnotes and captions that fall among the entries are in another size.
        size = sorted(line.size for line in lines[:9])[min(len(lines), 9) // 2]
        fits = [line.turn == lines[0].turn and line.size > 0.87 * size for line in lines]
        listed = [line for line, fit in zip(lines, fits, strict=True) if fit]
        others = [line for line, fit in zip(lines, fits, strict=True) if not fit]
        texts = [_with_label(line.text) for line in listed]
        starts = entry_starts(texts) if texts else []
        if texts and not LABEL.match(texts[0]):
            starts = self._hanging_starts(listed, starts) or self._spaced_starts(listed, starts)
        blocks: list[_Block] = []
        for start, end in pairwise([*starts, len(listed)]):
            # An entry never goes on after a wide gap, or after a line that ended well short.
            stop = next(
                (i for i in range(start + 1, end) if self._parts(listed[i - 1], listed[i])), end
            )
            whole = seems_an_entry(" ".join(texts[start:stop]))
            blocks.append(("reference" if whole else "text", listed[start:stop]))
            blocks += self._paragraphs(listed[stop:end])
        return blocks + list(self._paragraphs(others))

    def _parts(self, line: Line, following: Line) -> bool:
        if line.frame == following.frame:
            return following.baseline - line.baseline > 1.6 * self._step(line)
        return (
            self._is_short(line)
            and line.text.endswith(".")
            and following.text[:1].isupper()
            and not re.match(r"URL|DOI|IS[BS]N|In\b", following.text)
        )

    def _hanging_starts(self, lines: Sequence[Line], by_words: list[int]) -> list[int]:
        """Return the lines that stand out from their column, if the list has hanging indents."""
        starts, hanging = {0}, False
        inverted = len(lines) > 1 and 4 < lines[0].left - lines[1].left < 40
        for _, group in groupby(enumerate(lines), lambda item: item[1].frame):
            lefts = {index: line.left for index, line in group}
            edge = min(lefts.values())
            flush = {
                index for index, left in lefts.items() if left - edge < 0.45 * lines[index].size
            }
            if len(flush) < len(lefts):
                hanging = True
                starts |= lefts.keys() - flush if inverted else flush
            elif min(lefts) == 0 or any(index in by_words for index in lefts):
                starts |= lefts.keys() & by_words or {min(lefts)}
        return sorted(starts) if hanging and 4 * len(starts) > len(by_words) else []

    def _spaced_starts(self, lines: Sequence[Line], by_words: list[int]) -> list[int]:
        pairs = list(enumerate(pairwise(lines), 1))
        steps = [b.baseline - a.baseline for _, (a, b) in pairs if a.frame == b.frame]
        tight = min((step for step in steps if step > 0.9 * lines[0].size), default=0)
        spaced = {
            i for i, (a, b) in pairs if a.frame == b.frame and b.baseline - a.baseline > tight + 1.5
        }
        after_short = {
            index
            for index, (line, following) in pairs
            if self._is_short(line)
            and (not spaced or line.frame != following.frame)
            and parse_entry(following.text, "").authors
        }
        return sorted({*by_words, *spaced, *after_short})

    def _paragraphs(self, lines: Sequence[Line]) -> Iterator[_Block]:
        blocks: list[_Block] = []
        current: list[Line] = []
        for line in lines:
            if not current or self._breaks(current[-1], line):
                current = self._resumed(blocks, line) or []
                if not current:
                    blocks.append((self._role(line), current))
            current.append(line)
        return iter(blocks)

    def _role(self, line: Line) -> Role:
        if self._is_heading(line):
            return "heading"
        return "code" if line.fixed else "table" if line.tabular else "text"

    def _resumed(self, blocks: list[_Block], line: Line) -> list[Line] | None:
        """Find the unfinished paragraph that a footnote or a float cut off from this line."""
        if not line.text[:1].islower() or line.fixed or line.tabular:
            return None
        recent = [it for it in blocks[:-60:-1] if it[0] != "table"][:7]
        above = [block for _, block in recent if block[0].frame == line.frame]
        floated = len(above) if above and _CAPTION.match(above[-1][0].text) else 0
        for role, block in recent[floated:]:
            last = block[-1]
            if role == "text" and last.size == line.size and last.turn == line.turn:
                unfinished = not _ENDS_A_SENTENCE.search(last.text) and not self._is_short(last)
                return block if unfinished and last.frame != line.frame else None
        return None

    def _breaks(self, line: Line, following: Line) -> bool:
        if line.tabular or following.tabular:
            return True
        resized = abs(line.size - following.size) > 0.08 * line.size
        if resized or line.turn != following.turn or line.fixed != following.fixed:
            # A split word goes on in any type, but not into a footnote or a caption.
            split = line.text.endswith("-") and following.text[:1].islower()
            return not split or (line.frame == following.frame and self._gap(line, following))
        if self._is_heading(line) != self._is_heading(following):
            return True
        ended = bool(_ENDS_A_SENTENCE.search(line.text))
        if line.frame != following.frame:
            return ended or self._is_heading(line)
        indented = following.left - line.left > 0.7 * line.size
        return self._gap(line, following) or (ended and (indented or self._is_short(line)))

    def _step(self, line: Line) -> float:
        return max(self._leading.get(round(line.size), 0), 1.15 * line.size)

    def _gap(self, line: Line, following: Line) -> bool:
        return following.baseline - line.baseline > 1.25 * self._step(line)

    def _is_short(self, line: Line) -> bool:
        return self._right[line.frame] - line.right > 6 * line.size

    def _is_heading(self, line: Line) -> bool:
        worded = len(line.text) < 120 and bool(re.search(r"[^\W\d]{3}", line.text))
        return worded and (
            line.size > 1.12 * self._body or (line.bold and line.size > 0.85 * self._body)
        )
