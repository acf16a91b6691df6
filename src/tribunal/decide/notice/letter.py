"""The letter itself, in plain text with one paragraph to a line.

Code writes the decision, its reasons and how it was made, from the record. The pack adds its own
parts, and cannot leave those out. A letter from the person has the pack's parts, and then what is
enclosed. Nothing that a seat wrote is in either.
"""

import re
from collections.abc import Iterator, Mapping, Set
from itertools import count, groupby
from typing import NamedTuple

from tribunal.advice import hint
from tribunal.decide.formula.syntax import parse
from tribunal.decide.notice.decision import FinalDecision
from tribunal.decide.notice.enclosures import enclosures
from tribunal.decide.notice.fields import Value
from tribunal.decide.notice.form import Form, one_line
from tribunal.decide.notice.template import Notice, Part
from tribunal.decide.policy import PLACEHOLDER
from tribunal.decide.worksheet import listed
from tribunal.errors import InputError

_ADDRESSING = ("sender", "sender_address", "contact", "recipient", "date")


class Letter(NamedTuple):
    """Blocks of lines that address it, and then headings with their paragraphs."""

    subject: str
    head: list[str]
    sections: list[tuple[str, list[str]]]

    def __str__(self) -> str:
        ruled = (
            f"{heading}\n{'-' * len(heading)}\n" * bool(heading) + "\n\n".join(paragraphs)
            for heading, paragraphs in self.sections
        )
        return "\n\n".join([*self.head, *ruled]) + "\n"


def write_letter(decision: FinalDecision, form: Form) -> Letter:
    notice, sheet = decision.notice, decision.sheet
    if notice.from_person and (why := sheet.closed.get(decision.outcome.id)):
        raise InputError(
            f"The letter would state what nobody has checked, since {why}. A signature does not "
            "settle facts: file the case again, and confirm them."
        )
    parts = [part for part in notice.parts if _applies(part, decision, form)]
    values = _values([part.text for part in parts], decision, form)
    subject = one_line(sheet.pack.title)
    head = [
        _fill(it, values) for it in ("{sender}\n{sender_address}", "Date: {date}\nTo: {recipient}")
    ]
    if notice.from_person:
        head[0] += _fill("\n{contact}", values)
        closing = ("", ["Sincerely,", values["sender"]])
        sections = [*_passages(parts, values), closing, *enclosures(decision, parts)]
    else:
        head.append(f"Subject: {subject}\nReference: {one_line(sheet.case.id)}")
        sections = [
            ("Our decision", [decision.reasons.decision]),
            ("Our reasons", list(decision.reasons.paragraphs)),
            *_passages(parts, values),
            ("How this decision was made", list(_making(decision))),
            ("How to challenge it", notice.challenge.split("\n") if decision.adverse else []),
            ("How to reach us", [_fill("{sender}: {contact}", values)]),
        ]
    tidied = ((one_line(title), [*filter(None, map(one_line, its))]) for title, its in sections)
    return Letter(subject, head, [it for it in tidied if it[1]])


def _passages(parts: list[Part], values: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
    """Numbers run through the letter, and numbered parts in a row share a heading that is alike."""
    numbers = count(1)
    for (heading, _), own in groupby(parts, lambda it: (it.heading, it.numbered or it)):
        texts = (
            (f"{next(numbers)}. " if it.numbered else "") + _fill(it.text, values) for it in own
        )
        yield heading, "\n".join(texts).split("\n")


def fields_used(decision: FinalDecision) -> list[str]:
    """Return the fields that the sender can fill in or correct in a decision's letter."""
    parts = [it for it in decision.notice.parts if _applies(it, decision, None)]
    names = [name for it in parts for name in (it.unless_none, *PLACEHOLDER.findall(it.text))]
    cited = {"ground", "authority"}
    names += sorted(cited) if cited & {*names} else []
    fixed = {*decision.sheet.values, *(cited if decision.grounds else ())}
    return [it for it in dict.fromkeys([*_ADDRESSING, *names]) if it and it not in fixed]


def fields_about(notice: Notice, facts: Set[str]) -> set[str]:
    """Return the fields that only ever stand beside one of these facts, as a score's date does."""
    beside, apart = set[str](), set(_ADDRESSING)
    for names in ({*PLACEHOLDER.findall(it.text)} for it in notice.parts):
        (beside if names & facts else apart).update(names)
    return beside - apart


def _applies(part: Part, decision: FinalDecision, form: Form | None) -> bool:
    """Say whether a part goes in the letter. If its condition is unknown, it is kept."""
    if part.only_for and decision.outcome.id not in part.only_for:
        return False
    if form and part.unless_none and form.is_none(part.unless_none):
        return False
    return part.when is None or decision.sheet.as_filed(parse(part.when)) is not False


def _values(templates: list[str], decision: FinalDecision, form: Form) -> dict[str, str]:
    sheet = decision.sheet
    used = dict.fromkeys(name for text in templates for name in PLACEHOLDER.findall(text))
    facts = [name for name in used if name in sheet.values]
    if unknown := [name for name in facts if sheet.values[name] is None]:
        command = f"appeal {decision.account.run} --fact NAME=VALUE --statement TEXT"
        raise InputError(
            f"The notice needs the {sheet.labels(unknown)}, which the record lacks."
            + hint("Supply the facts with {}.", command, "appeal", "Supply the facts in an appeal.")
        )
    fields = form.fill([*_ADDRESSING, *(name for name in used if name not in facts)])
    written = {name: _write(value) for name, value in fields.items()}
    return {name: one_line(_shown(decision, name)) for name in facts} | written


def _shown(decision: FinalDecision, name: str) -> str:
    """In the person's letter, a list of texts is someone else's words, so each is quoted."""
    value = decision.sheet.values[name]
    texts = [it for it in value if isinstance(it, str)] if isinstance(value, tuple) else []
    if decision.notice.from_person and texts:
        return listed([f"\u201c{it}\u201d" for it in texts])
    return decision.sheet.shown[name]


def _write(value: Value) -> str:
    return listed(list(value)) if isinstance(value, tuple) else str(value)


def _fill(template: str, values: Mapping[str, str]) -> str:
    """Fill in one pass, so that braces in a value stay text."""

    def value(found: re.Match[str]) -> str:
        text = values[found[1]]
        return text.removesuffix(".") if template.startswith(".", found.end()) else text

    return PLACEHOLDER.sub(value, template)


def _making(decision: FinalDecision) -> Iterator[str]:
    account, signed = decision.account, decision.signed
    # Except for a declared score, the record does not show where filed facts came from.
    panel = "software that applies our written policy to the facts of your case"
    if account.models and account.spans:
        panel = f"a panel of AI models ({listed(account.models)}), under our written policy"
    elif account.models:
        panel += f", after AI models ({listed(account.models)}) had read your documents for them"
    elif decision.sheet.case.found:
        panel += ", after AI models had read your documents for them in an earlier review"
    if signed is None:
        spoke = any(said.applied for said in account.interventions)
        people = "A person intervened, but none signed it" if spoke else "No person signed it"
        yield f"This decision was made by automated means: {panel}. {people}."
    else:
        if signed.panel_outcome == signed.outcome:
            found = "It proposed this decision"
        elif signed.panel_outcome == decision.sheet.pack.referral.id:
            found = "It referred the case to a person"
        else:
            found = "It proposed a different decision"
        yield (
            f"Your case was first reviewed by automated means: {panel}. {found}. "
            f"The decision was made and signed on {decision.day} by {signed.actor}, {signed.role}."
        )
        if signed.role_required:
            yield f"Under our policy, who must sign: {signed.role_required.removesuffix('.')}."
        if signed.outcome in decision.sheet.closed:
            yield "On the facts that were recorded, the policy alone would not give this result."
    sheet = decision.sheet
    if sheet.case.found:
        yield f"AI models found the {sheet.labels(sheet.case.found)} in your documents."
    for by in dict.fromkeys(it.by for it in sheet.case.confirmed):
        checked = sheet.labels(it.fact for it in sheet.case.confirmed if it.by == by)
        yield f"A person, {by}, confirmed the {checked}."
    for name in (it for it in sheet.policy.scores if sheet.values[it] is not None):
        model, version = (sheet.shown[f"{name}_{part}"] for part in ("model", "version"))
        inputs = sheet.labels(sheet.policy.scores[name].inputs)
        yield (
            f"The {sheet.labels([name])}, {sheet.shown[name]}, was given by an automated model: "
            f"{model}, version {version}. It used the {inputs}. "
            "If a fact that it used is corrected, it no longer stands."
        )
    if account.appeal_of:
        yield f"It follows an appeal, and replaces the result in record {account.appeal_of}."
    elif decision.appealed:
        yield "It follows an appeal."
    if decision.replaces not in (None, account.appeal_of):
        yield f"It replaces the decision in record {decision.replaces}."
    yield (
        f"The review is kept as record {account.run}, which you can ask us for. Anyone can check a "
        f"copy against this fingerprint: {account.head}"
    )
    if signed:
        yield f"The signed decision has its own, which covers the review too: {decision.head}"
