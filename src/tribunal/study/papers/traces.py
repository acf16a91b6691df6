"""Removing from a paper whatever shows that it was reviewed. Every arm's goes through alike.

The changelog is never part of a version's text, but authors write one in all the same, and thank
their reviewers. The patterns are for English.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tribunal.review.drafting import SECTIONS

VERSION = 1
"""A judgement is found again by its blinded text, so old studies need these very patterns."""

_OWN_HEADINGS = {f"## {name.title()}" for name in ("abstract", *SECTIONS, "references")}
_LOG = re.compile(
    r"[#*_\s]*(?:change ?log|(?:summary|list|log) of (?:changes|revisions)|changes made"
    r"|revision (?:notes?|history|summary)|(?:responses?|repl(?:y|ies)|answers?) to (?:the )?"
    r"(?:\w+ )?(?:review\w*|referees?|comments|points|feedback))[*_\s]*(?::|$)",
    re.IGNORECASE,
)
_PROCESS = (
    r"(?:this|the present|our) (?:revision|revised \w+|resubmission|(?:new|updated) version)",
    r"(?:revised|updated) (?:version|draft|paper|manuscript|text|abstract|section)",
    r"(?:earlier|previous|prior|first|last|original|initial|second) (?:draft|submission)s?",
    r"(?:earlier|previous|prior|first|last|original) versions? of (?:this|the|our) "
    r"(?:paper|manuscript|text|work)",
    r"(?:in|from|since|unlike) (?:the|our|an) (?:earlier|previous|last) version",
    r"(?:we|I) (?:have )?(?:now )?(?:revised|rewrote|rewritten|reworded|toned down|softened)",
    r"(?:we|I) have (?:now )?(?:added|removed|clarified|corrected|expanded)",
    r"(?:we|I) now (?:clarify|acknowledge|state|cite|include)",
    r"(?:section|paper|text|abstract|claim|paragraph) (?:has been|was) (?:revised|rewritten)",
    r"(?:following|after|during|upon|in response to|based on) (?:the )?(?:peer[- ])?"
    r"(?:(?:review|feedback)(?= ?[,.)]| received)|(?:comments|points|concerns) raised)",
    r"as (?:requested|(?:was )?(?:suggested|noted|raised|pointed out) in (?:the )?review)",
    r"self[- ]review\w*|change ?log|check by code",
    r"(?:reviewer|referee) #?(?-i:[1-9A-C])",
    r"thank\w* (?:\w+ ){0,3}(?:reviewer|referee)s?",
    r"as (?:the|our|a|one) (?:reviewer|referee)s? (?:\w+ly )?(?:noted|asked|suggested|requested)",
)
_PEOPLE = {"review": "reviewer", "referee": "referee", "tribunal": "tribunal"}
"""Each is a trace, unless the question holds its stem."""
_TAG = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_EDITION = re.compile(
    r"(?:\s*[(\[:,\u2013\u2014]\s*|\s+-\s+)(?:a |the )?"
    r"(?:revised|revision|updated|resubmitted|v\d+|(?:version|draft|round) \d+)"
    r"(?: (?:version|edition|draft|\d+))?[)\]]?$|(?<=^# )revised: ",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:as|following|after|in|per|to|at|on|thanks)\b[^,:]{0,120}[,:] +", re.I)
_CLOSING = re.compile(r", (?:as|following|in response to|per|at)\b[^,]{0,120}(?=[.!?]$)", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bal\.)(?<!\be\.g\.)(?<!\bi\.e\.)\s+(?![a-z])")


class Blinded(NamedTuple):
    text: str
    removed: int
    """How many passages went."""


def without_traces(markdown: str, question: str, sources: str, lenses: Sequence[str]) -> Blinded:
    """A word that the question itself uses is its subject, so only phrases of process go."""
    subject = question.lower()
    nouns = [it for stem, it in _PEOPLE.items() if stem not in subject]
    named = [it for it in lenses if it.lower() not in subject]
    nouns += [f"the {re.sub('[-_]', '[-_ ]', it)}" for it in named]
    patterns = [*_PROCESS, *(f"{noun}s?" for noun in nouns)]
    if not re.search(r"\bP\d+\b", f"{question} {sources}"):
        patterns.append(r"(?-i:P[1-9]\d?)")
    scrubber = _Scrubber(re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE))
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(scrubber.lines(markdown))).strip()
    return Blinded(text, scrubber.removed)


class _Scrubber:
    def __init__(self, trace: re.Pattern[str]) -> None:
        self._trace = trace
        self.removed = 0

    def lines(self, markdown: str) -> Iterator[str]:
        title, *rest = markdown.split("\n")
        title, editions = _EDITION.subn("", title)
        self.removed += editions
        yield "# " + (self._sentence(title.removeprefix("# ")) or "Untitled")
        # Code writes the last such heading, and what follows it, from the sources.
        end = max((at for at, it in enumerate(rest) if it == "## References"), default=len(rest))
        in_log = False
        for at, line in enumerate(rest):
            if line in _OWN_HEADINGS:
                in_log = False
            elif not in_log and _LOG.match(line):
                in_log, self.removed = True, self.removed + 1
            if in_log:
                continue
            if at > end and re.match(r"\[\d+\] ", line):
                yield line
            elif (kept := self._line(line)) or not line:
                yield kept

    def _line(self, line: str) -> str:
        sentences = _SENTENCE_END.split(line)
        log = next((at for at, it in enumerate(sentences) if _LOG.match(it)), len(sentences))
        self.removed += log < len(sentences)
        kept = " ".join(filter(None, map(self._sentence, sentences[:log])))
        if kept == " ".join(sentences):
            return line
        return kept if re.search(r"[^\W\d]", kept) else ""

    def _sentence(self, sentence: str) -> str:
        """Cut an aside or a clause where that is enough, so as to keep what the sentence claims."""
        if not self._trace.search(sentence):
            return sentence
        self.removed += 1
        for aside in (_TAG, _CLOSING):
            sentence = aside.sub(lambda it: "" if self._trace.search(it[0]) else it[0], sentence)
        if (opening := _OPENING.match(sentence)) and self._trace.search(opening[0]):
            sentence = sentence[opening.end() :]
            sentence = sentence[:1].upper() + sentence[1:]
        return "" if self._trace.search(sentence) else sentence
