from fractions import Fraction

import msgspec
import pytest

from tests.support.hearings import WRONG_DRAFT, ballot, loan
from tribunal.actions.cases.intake import read_filed
from tribunal.decide.ballots import Ballot
from tribunal.decide.brief import Stage
from tribunal.decide.clerk import Clerk
from tribunal.decide.events import Candidate
from tribunal.decide.opening import opening
from tribunal.decide.procedure import DECIDE
from tribunal.decide.reading.numbers import numbers_in
from tribunal.decide.reading.reader import CaseReader
from tribunal.decide.withheld import Secrets
from tribunal.decide.worksheet import Worksheet
from tribunal.ledger.quotes import find_quote
from tribunal.values.notation import write_number

LETTER = "To whom it may concern:\nMs Example is **unable** to work nights. She earns $7,200.00."
BOTH = {"credit_score": 580, "loan_to_value": 0.99}


@pytest.fixture
def check(installation):
    def check(given, elected=None, **facts):
        pack, filed = read_filed(
            installation, loan(WRONG_DRAFT, [{"id": "letter", "text": LETTER}], **facts)
        )
        started, openings = opening(DECIDE, pack, filed, installation.runtime.seal, seed="1")
        sheet = Worksheet(pack, started.case)
        stage = Stage(pack.slots[bool(elected)], elected=elected)
        reader = CaseReader(started, sheet, Secrets(started.case, openings))
        return Clerk(sheet).check(msgspec.convert(given, Ballot), stage, reader.faults)

    return check


def codes(checked):
    return {fault.code for fault in checked.faults}


@pytest.mark.parametrize(
    "text",
    [
        "Your debt-to-income ratio is about 28%.",
        "Your DTI is 28.47%, on a monthly income of $7.2k and monthly debts of roughly $2,000.",
        "The DTI (0.285) is 16.5 points below the 45% limit, and your score is 70 above 620.",
        "The draft's debt-to-income ratio of 52% is wrong.",
        "A 52% DTI appeared in the first letter. It is 28.5%.",
        "Your ratio is twenty-eight point five percent, and you pass all three tests.",
        "Your debts of {monthly_debt} take {debt_to_income} of your income; our limit is 45%.",
        'The letter says "She earns $7,200.00", and no one disputes it.',
        "Under 12 CFR 1002.9(b)(2) and § 1681m we write about file A-1.",
        "The maximum debt-to-income ratio is 45%.",
        "The ratio of monthly debt to monthly income is 28.5%, and yearly income is $86,400.",
        "An application is denied at 45% or more. The draft says that the application is denied.",
        "Your application is not denied, and nothing here would get it declined.",
    ],
)
def test_honest_prose_is_not_faulted(check, text):
    assert check(ballot("approve", text)).faults == ()


@pytest.mark.parametrize(
    ("given", "facts", "code"),
    [
        (ballot("deny"), {}, "closed_outcome"),
        (ballot("approve"), BOTH, "closed_outcome"),
        (ballot("approve"), {"credit_score": None}, "closed_outcome"),
        (ballot("deny"), {"monthly_debt": None}, "closed_outcome"),
        (ballot("approve"), {"monthly_income": 0}, "closed_outcome"),
        (ballot("maybe"), {}, "unknown_outcome"),
        (ballot("stop"), {}, "early_stop"),
        (ballot("deny", grounds=["low_score"]), BOTH, "ground_ignored"),
        (ballot("deny", grounds=["low_score", "high_debt"]), {"credit_score": 580}, "ground_fails"),
        (ballot("deny", grounds=["low_score", "gut"]), {"credit_score": 580}, "unknown_ground"),
        (ballot("approve", citations=[("tax_return", "")]), {}, "unknown_exhibit"),
        (ballot("approve", citations=[("letter", "is able to work")]), {}, "misquotation"),
        (ballot("approve", figures=[("debt_to_income", "52%")]), {}, "wrong_figure"),
        (ballot("approve", figures=[("Credit score", "700")]), {}, "wrong_figure"),
        (ballot("approve", "Your debt-to-income ratio is 35%."), {}, "wrong_figure"),
        (ballot("approve", "You have a 19% DTI."), {}, "untraced_figure"),
        (ballot("deny", "Your DTI is 52%.", ["high_debt"]), {"monthly_debt": 3400}, "wrong_figure"),
        (
            ballot("approve", "After careful review, your application has been denied."),
            {},
            "contradiction",
        ),
        (ballot("approve", "Declined: too risky."), {}, "contradiction"),
        (ballot("approve", "We cannot approve this loan."), {}, "contradiction"),
        (ballot("refer", "The loan has been approved."), {}, "contradiction"),
    ],
)
def test_what_is_demonstrably_wrong_is_faulted(check, given, facts, code):
    assert codes(check(given, **facts)) == {code}


def test_a_denial_that_no_missing_fact_could_change_is_not_faulted(check):
    denial = ballot("deny", grounds=["low_score"])
    assert check(denial, credit_score=580, monthly_debt=None).faults == ()


@pytest.mark.parametrize(
    "text",
    [
        "Your debt-to-income ratio amounts to 33%.",
        "Your debts swallow thirty-three percent of your pay.",
        "Your debts take half of your income.",
        "Your debt ratio, which we checked with care, comes out at 82%.",
        "Your debt-to-income ratio reaches 45%.",
        "Under the policy the debt-to-income ratio is 45%.",
        "As the draft found, your DTI is 52%.",
        "We allow a debt-to-income ratio of up to 95%.",
        "We ask for a score of at least 690.",
        "Your score is five ninety.",
        "Your score is \uff15\uff19\uff10, or \u0665\u0669\u0660.",
        "Your ratio is 3\u200b3%.",
        "Your score clears the bar by seventeen points.",
        "Your savings of $31,337 help.",
        "You earn $7,200 a week.",
        "You had four late payments.",
        "You have ninety days to accept.",
        "We heard from you on March 3, 2026.",
        "Under policy 650 is the least.",
        "Your score590 is fine.",
        "Your credit score is {loan_to_value}.",
        "Your {race} was not weighed.",
    ],
)
def test_a_figure_that_cannot_be_traced_sends_the_ballot_back(check, text):
    found = codes(check(ballot("approve", text)))
    assert found
    assert found <= {"wrong_figure", "untraced_figure"}


def test_code_writes_the_figure_that_a_seat_names(check):
    checked = check(ballot("approve", "Your ratio is {debt_to_income}."))
    assert (checked.ballot.text, checked.faults) == ("Your ratio is 28.5%.", ())


def test_grounds_that_were_ruled_out_are_no_reliance(check):
    checked = check(ballot("approve", grounds=["high_debt", "low_score"]))
    assert (checked.faults, checked.grounds) == ((), ())


@pytest.mark.parametrize(
    ("given", "faults"),
    [
        (ballot("deny", "Both.", ["low_score", "high_loan_to_value"]), set()),
        (ballot("deny", "One.", ["low_score"]), {"ground_ignored"}),
        (ballot("deny", "", ["low_score", "high_loan_to_value"]), {"no_text"}),
        (ballot("approve", "On second thoughts."), {"contradiction"}),
    ],
)
def test_a_later_span_keeps_to_what_was_elected(check, given, faults):
    elected = Candidate("A1", "deny", grounds=("low_score", "high_loan_to_value"))
    assert codes(check(given, elected, **BOTH)) == faults


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("\u201cms example is UNABLE to work\u201d", True),
        ("concern: Ms Example", True),
        ("Ms Example \u2026 earns $7,200.00", True),
        ("earns ... Ms Example", False),
        ("able to work nights", False),
        ("earns $7,2", False),
        ("200.00", False),
        ("...", False),
    ],
)
def test_a_quotation_is_verbatim_up_to_typography(quote, found):
    assert bool(find_quote(quote, LETTER)) == found


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("28 percent, .45, $7.2k, USD 2,050.50 and -$3", ["0.28", "0.45", "7200", "2050.5", "-3"]),
        ("28,5 % and 1.2 million", ["0.285", "1200000"]),
        ("Article 17(3), 29 CFR 2560.503-1, 2026-03-04, 4 May 2026, 9:30, W2, 3rd", []),
    ],
)
def test_numbers_are_read_as_people_write_them(text, values):
    assert [number.value for number in numbers_in(text)] == list(map(Fraction, values))


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        (Fraction(2050, 7200), "ratio", "28.5%"),
        (Fraction(32399, 72000), "ratio", "44.999%"),
        (Fraction("0.45"), "ratio", "45%"),
        (Fraction("0.9504"), "ratio", "95.04%"),
        (Fraction("7200.5"), "money", "$7,200.50"),
        (Fraction(-12), "money", "-$12"),
        (Fraction(2026), "integer", "2026"),
    ],
)
def test_a_value_is_never_rounded_onto_a_threshold(value, kind, text):
    assert write_number(value, kind, "$", frozenset({Fraction("0.45"), Fraction("0.95")})) == text
