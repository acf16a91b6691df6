"""The stage as a hearing moves on. Each verb changes the scene, and returns its narration.

A dropped file may hold any events in any order, so no verb assumes that another came first.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from tribunal.decide.page.words import opening, spaced
from tribunal.server.web.cases.theatre.limits import joined
from tribunal.server.web.cases.theatre.scene import (
    GLANCE,
    LINE,
    PAUSE,
    Card,
    Choice,
    Election,
    Ending,
    Moment,
    Note,
    PanelNotice,
    Phase,
    Round,
    Seat,
    Span,
    Word,
)

_ACTS = {"objection": "objects", "question": "asks", "affirm": "affirms", "veto": "vetoes"}


class Stage:
    def __init__(self, billing: PanelNotice, seats: Iterable[Seat]) -> None:
        self.billing = billing
        self.round = Round(seats=tuple(seats))
        self.spans: list[Span] = []
        self.words: dict[int, Word] = {}
        self.ending: Ending | None = None
        self.settled = ""
        self.moment = Moment("The case is called.")
        self._earlier: tuple[Election, ...] = ()
        self._dissent: tuple[Note, ...] = ()

    def seat(self, id: str) -> Seat:
        return next((it for it in self.round.seats if it.id == id), None) or Seat(id, "", id)

    def card(self, key: str) -> Card | None:
        return next((it for it in self.round.cards if it.key == key), None)

    def change(self, **changes: Any) -> None:
        self.round = replace(self.round, **changes)

    def change_seat(self, id: str, **changes: Any) -> None:
        seats = self.round.seats
        self.change(seats=tuple(replace(it, **changes) if it.id == id else it for it in seats))

    def change_card(self, card: Card, **changes: Any) -> None:
        cards = self.round.cards
        self.change(cards=tuple(replace(it, **changes) if it is card else it for it in cards))

    def enter(self, phase: Phase, busy: str = "") -> None:
        """Begin a phase, in which every seat is `busy` until it answers."""
        if phase not in self.round.phases:
            seats = tuple(replace(it, busy=busy) for it in self.round.seats)
            self.change(phases=(*self.round.phases, phase), seats=seats)

    def note(self, id: str, *notes: Note, cue: str | None = None) -> None:
        """Add to what a seat has said. With a `cue`, the first note is shown at its place."""
        kept = tuple(it for it in notes if it.text)
        shown = {"cue": cue, "says": kept[0]} if kept and cue is not None else {}
        self.change_seat(id, notes=joined(self.seat(id).notes, *kept), **shown)

    def answered(self, id: str, model: str) -> None:
        if self.billing.panel == "models":
            self.change_seat(id, model=model)
            self.billing = replace(self.billing, models=joined(self.billing.models, model))

    def fail(self, id: str, why: str, *, retried: bool) -> Moment:
        name = self.seat(id).name
        if retried:
            return Moment(f"{name} could not answer, and is asked again: {why}", GLANCE, "", id)
        self.change_seat(id, busy="")
        self.note(id, Note("No answer", why), cue="absent")
        return Moment(f"{name} gave no answer: {why}", LINE, "absent", id)

    def read(self, id: str, pointed: str) -> Moment:
        self.enter("reading", "Reading")
        self.change_seat(id, busy="", idle="has read")
        self.note(id, Note("Points at", pointed or "No fact."), cue="")
        return Moment(f"{self.seat(id).name} reads the documents, alone.", 2 * GLANCE, "", id)

    def settle(self, text: str) -> Moment:
        """End a case on which no seat votes."""
        self.billing = replace(self.billing, sat=False)
        uncalled = (it for it in self.round.seats if not it.notes)
        for seat in uncalled:
            self.change_seat(seat.id, idle="not called")
        self.settled = text.strip()
        return Moment(f"No panel sits. Code gives the result: “{self.settled}”", PAUSE, "commit")

    def open_span(self, title: str) -> Moment:
        self._earlier, self._dissent = (), ()
        self._open_round(Round(len(self.spans), title))
        return Moment(f"Span {len(self.spans) + 1}, {title}. Each seat drafts alone.")

    def redraft(self) -> Moment:
        last = self.round
        self._earlier += (last.election,) if last.election else ()
        self._open_round(Round(last.span, last.title, last.number + 1))
        return Moment(f"Round {self.round.number}. The seats draft afresh.")

    def seal(self, id: str, digest: str) -> Moment:
        self.change_seat(id, seal=digest, busy="")
        return Moment(f"{self.seat(id).name} seals its ballot.", GLANCE, "seal", id)

    def cast(self, id: str, choice: Choice, warrant: str, *notes: Note) -> None:
        first = self.seat(id).first
        self.change_seat(id, seal="", busy="", first=first or choice, vote=choice)
        self.note(id, Note("Second ballot" if first else "Ballot", warrant), *notes, cue="")

    def reveal(self, ids: Sequence[str]) -> Moment:
        votes = Counter(vote.label for id in ids if (vote := self.seat(id).vote))
        tally = ", ".join(f"{number} for {label}" for label, number in votes.most_common())
        opened = "The seal opens" if len(ids) == 1 else "The seals open"
        return Moment(f"{opened}: {tally or 'no ballot was cast'}.", PAUSE, "reveal")

    def object_to(self, id: str, key: str, text: str, *, aloud: bool = True) -> None:
        if card := self.card(key):
            self.change_card(
                card, objections=joined(card.objections, Note(self.seat(id).name, text))
            )
        heading = f"Objects to {key}" if aloud else f"Maintains against {key}"
        self.note(id, Note(heading, text), cue="objection" if aloud else None)

    def back(self, id: str, key: str) -> None:
        if card := self.card(key):
            self.change_seat(id, key=key, vote=card.choice, vetoed=bool(card.vetoes))

    def revise(self, id: str, key: str, answer: str, steelman: str, change_my_mind: str) -> Moment:
        self.enter("revision", "Voting")
        before = self.seat(id)
        self.back(id, key)
        self.change_seat(id, busy="")
        vote = self.seat(id).vote
        moved = before.vote and vote and before.vote != vote
        self.note(
            id,
            Note("Why it moved" if moved else "Its answer to the strongest objection", answer),
            Note("The best case for a rival", steelman),
            Note("What would change its vote", change_my_mind),
            cue="move" if moved else None,
        )
        if moved and before.vote and vote:
            line = f"{before.name} moves from {before.vote.label} to {vote.label}."
            return Moment(line, PAUSE, "move", id)
        if before.key and before.key != key:
            return Moment(f"{before.name} now prefers the wording of {key}.", 2 * GLANCE, "", id)
        return Moment(f"{before.name} votes for {key}.", GLANCE, "", id)

    def veto(self, key: str, by: str, reason: str) -> None:
        if card := self.card(key):
            self.change_card(card, vetoes=joined(card.vetoes, Note(by, reason)))
            for seat in self.round.seats:
                self.change_seat(seat.id, vetoed=seat.vetoed or seat.key == key)

    def review(self, vetoes: Sequence[tuple[str, str]], *, binding: bool) -> Iterator[Moment]:
        """Take the safety seat's vetoes, each a key and a reason."""
        seat = next((it for it in self.round.seats if it.role == "safety"), self.seat("safety"))
        if not vetoes:
            yield Moment(f"{seat.name} reviews the candidates, and vetoes none.", LINE, "", seat.id)
        for key, reason in vetoes:
            if binding:
                self.veto(key, seat.name, reason)
            heading = f"Vetoes {key}" if binding else f"Would veto {key}, but its veto is off"
            self.note(seat.id, Note(heading, reason), cue="veto")
            line = f"{seat.name} {heading[0].lower()}{heading[1:]}: {reason}"
            yield Moment(line, PAUSE, "veto", seat.id)

    def hear(self, word: Word) -> Moment:
        self.words[word.seq] = word
        what = f" {word.target}" if word.act == "veto" else ""
        return Moment(f"{word.actor} {_ACTS[word.act]}{what}: “{word.text}”", PAUSE, "person")

    def weigh(self, seq: int, fate: str) -> Iterator[Moment]:
        if word := self.words.get(seq):
            self.words[seq] = replace(word, fate=fate)
            act = "affirmation" if word.act == "affirm" else word.act
            cue = "veto" if word.act == "veto" else "person"
            yield Moment(f"The {act} by {word.actor}: {fate}", PAUSE, cue)

    def elect(self, election: Election) -> Moment:
        self.enter("election")
        self.change(election=election)
        won = f" {election.winner} wins." if election.winner else ""
        line = f"The rule is {spaced(election.rule)}: {election.reason}{won}"
        return Moment(line, PAUSE, "rule")

    def dissent(self, id: str, text: str) -> Iterator[Moment]:
        name = self.seat(id).name
        first = all(it.heading != name for it in self._dissent)
        self._dissent = joined(self._dissent, Note(name, text))
        if first:
            self.note(id, Note("Dissent on record", text), cue="dissent")
            yield Moment(f"{name} dissents, and the record keeps it.", LINE, "dissent", id)

    def commit(self, text: str) -> Moment:
        self.enter("verdict")
        self.spans.append(Span(text.strip(), self.round, self._earlier, self._dissent))
        if not text.strip():
            return Moment("The seats have nothing to add. The verdict is complete.", LINE, "commit")
        return Moment(f"The opinion gains: “{text.strip()}”", PAUSE, "commit")

    def end(self, ending: Ending, line: str) -> Moment:
        """If the outcome stood, go back to the round that elected it, which says the most."""
        self.ending = ending
        if self.spans and self.spans[-1].round.winner and ending.status != "cancelled":
            self.round = self.spans[0].round
        self.rest()
        return Moment(opening(line), PAUSE, "end")

    def rest(self) -> None:
        self.change(seats=tuple(replace(it, busy="") for it in self.round.seats))

    def _open_round(self, round: Round) -> None:
        seats = (Seat(it.id, it.role, it.name, it.charter, it.model) for it in self.round.seats)
        self.round = replace(round, seats=tuple(seats))
        self.enter("ballot", "Drafting")
