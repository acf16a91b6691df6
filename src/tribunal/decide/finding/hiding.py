"""Taking words out of a document for the record, and putting them back.

Every mark is as long as any other, since a length can give a word away. So a place in the recorded
text is not the same place in the whole one.
"""

from collections.abc import Sequence

from tribunal.decide.finding.lines import MASK

Range = tuple[int, int]


def replaced(text: str, ranges: Sequence[Range], words: Sequence[str]) -> tuple[str, list[Range]]:
    """Put words in place of some ranges, which are in order. Say where those words now stand."""
    parts, now, done, size = [], [], 0, 0
    for (start, end), word in zip(ranges, words, strict=True):
        parts += [text[done:start], word]
        now.append((size := size + start - done, size := size + len(word)))
        done = end
    return "".join([*parts, text[done:]]), now


def marked(text: str, ranges: Sequence[Range]) -> tuple[str, list[Range]]:
    return replaced(text, ranges, [MASK] * len(ranges))


def moved(at: int, old: Sequence[Range], new: Sequence[Range]) -> int:
    """Find a character of a text again, after it has been masked at other ranges than before."""
    for start, end in old:
        at += (end - start - len(MASK)) * (at > start)
    return at - sum(min(at, end) - start - len(MASK) for start, end in new if start < at)
