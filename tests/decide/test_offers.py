"""The answers that a reading's schema allows, as a server that enforces it would give them."""

import json

import pytest

from tests.support.hearings import LENDING, Asked, decide, events_of, honest, loan
from tribunal.panel.seat import Attempt, ModelSeat

STUB = """ACME LTD
Race: Black  Year to date: $6,400
Monthly gross income:
$6,400
Bonus: $5,900"""


class Held(ModelSeat):
    """Gives, for the income, the last allowed answer that has some words."""

    provider, model = "scripted", "scripted"

    def __init__(self, words):
        self.words, self.schemas = words, {}

    async def ask(self, question, failures):
        prompt = question.prompt
        asked = Asked(f"{prompt.system}\n{prompt.shared}{prompt.own}")
        if asked.task != "reading":
            return Attempt(honest(asked))
        self.schemas[asked.seat] = question.schema()
        facts = dict.fromkeys(self.facts(asked.seat), "not stated")
        facts["monthly_income"] = [it for it in self.answers(asked.seat) if self.words in it][-1]
        return Attempt({"facts": facts})

    def facts(self, seat):
        return self.schemas[seat]["properties"]["facts"]["properties"]

    def answers(self, seat):
        income = self.facts(seat)["monthly_income"]
        return income.get("items", income)["enum"]


def heard(installation, words, *texts, income=None):
    documents = [{"id": f"paper{n}", "text": it} for n, it in enumerate(texts or [STUB])]
    case = loan(documents=documents, monthly_income=income) | {"pack": LENDING}
    return decide(installation, case, seat := Held(words), full=False), seat


def test_each_way_has_its_own_answers_and_all_point_at_the_labelled_place(installation):
    account, seat = heard(installation, "6,400")
    assert "Monthly gross income: $6,400" in seat.answers("evidence")
    assert "6,400 on line 4" in seat.answers("adversary")
    assert seat.answers("law_policy")[:2] == ["6,400", "5,900"]
    income = account.facts["monthly_income"]
    assert (account.status, income.value) == ("decided", "6400")
    (stub,) = events_of(installation, account.run)[0]["payload"]["case"]["documents"]
    assert [it.start for it in income.places] == [stub["text"].rindex("6,400")]


def test_a_quotation_starts_at_a_word_and_never_at_another_number(installation):
    seat = heard(installation, "6,400", "6 shifts at $90\n1. Monthly income: $6,400")[1]
    assert {"shifts at $90", "Monthly income: $6,400"} < {*seat.answers("evidence")}


def test_no_schema_holds_what_is_masked(installation):
    written = json.dumps(heard(installation, "6,400")[1].schemas)
    assert "Year to date" in written or "[withheld]" in written
    assert "Black" not in written


@pytest.mark.parametrize(
    ("words", "status"),
    [("not stated", "decided"), ("otherwise", "referred"), ("different", "referred")],
)
def test_seats_can_doubt_a_filed_fact_with_no_value_to_point_at(installation, words, status):
    text = "Paid six thousand a month, and a bonus of $500."
    assert heard(installation, words, text, income=7200)[0].status == status


def test_several_documents_allow_several_answers_and_each_names_its_document(installation):
    account, seat = heard(installation, "6,400", STUB, "Pay: $6,400")
    assert seat.facts("law_policy")["monthly_income"]["type"] == "array"
    assert {it.document for it in account.facts["monthly_income"].places} == {"paper1"}


def test_passages_are_asked_for_only_if_a_document_is_too_long_to_show_again(installation):
    short, long = (heard(installation, "6,400", STUB + "\nWords." * n)[1] for n in (1, 400))
    assert list(short.schemas["safety"]["properties"]) == ["facts"]
    assert list(long.schemas["safety"]["properties"]) == ["facts", "passages"]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("12 High Street, Boston 40170", False),
        ("3 shifts of 40170 units", False),
        ("Takings: 40170", True),
        ("| Takings | 40170 | March |", True),
        ("My monthly income is 40170 before tax", True),
        ("We paid $40170 in March", True),
    ],
)
def test_beside_amounts_with_cents_a_stray_number_is_not_offered(installation, line, offered):
    seat = heard(installation, "120.50", f"{line}\nTax: 120.50")[1]
    assert ("40170" in seat.answers("law_policy")) is offered


def test_where_no_amount_has_cents_every_number_is_offered(installation):
    assert "6400" in heard(installation, "6400", "I take home 6400 or so")[1].answers("law_policy")
