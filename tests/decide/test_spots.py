"""The places at which code reads a fact's value, and what is hidden from models."""

import time
from itertools import pairwise

import pytest
from msgspec import structs

from tribunal.decide.files.library import BUILT_IN, PackFile
from tribunal.decide.pack import Documents, Fact
from tribunal.decide.policy import Policy
from tribunal.decide.reading.assertions import assertions
from tribunal.decide.reading.masks import masks
from tribunal.decide.reading.spots import labelled, spots
from tribunal.errors import InputError

LENDING = PackFile(BUILT_IN / "lending-adverse-action.yaml").pack
INCOME, DEBT, SCORE, LTV = LENDING.facts[:4]


def fact(kind, name="it", **more):
    return Fact(id=name, kind=kind, label=name.replace("_", " "), **more)


def found(text, fact, find=spots, currency="$", **documents):
    pack = structs.replace(LENDING, currency=currency, documents=Documents(**documents))
    return "; ".join(f"{text[a:b]}={'|'.join(values)}" for a, b, values in find(text, fact, pack))


MONEY, DAY, TRUTH = fact("money"), fact("date"), fact("boolean")
CABIN = fact("text", choices=("Main Cabin", "Economy", "Premium Economy", "U.S."))
PERIOD = fact("text", choices=("weekly", "bi-weekly", "semimonthly", "monthly", "annual"))
WEIGHT = fact("number", unit="lb")


@pytest.mark.parametrize(
    ("text", "asked", "expected"),
    [
        ("Paid $7,200.50, then 30.", MONEY, "7,200.50=7200.5; 30=30"),
        ("Pay,6.4005E+03\nFee $1.25e2", MONEY, "6.4005E+03=6400.5; 1.25e2=125"),
        ("Pay;6,4005E+03;5E-01", MONEY, "6,4005E+03=6400.5; 5E-01=0.5"),
        ("Pay 6.400E+03 for part 12E4", MONEY, "6.400E+03=6400"),
        (f"Pay 1.{'1' * 120}", LTV, ""),
        ("Total....45.00SR", MONEY, "45.00=45"),
        ("Fee 1.200", MONEY, "1.200=1.2|1200"),
        ("Fee 1.200 and 3,50", MONEY, "1.200=1200; 3,50=3.5"),
        ("Fee 1.200 and 3.50", MONEY, "1.200=1.2; 3.50=3.5"),
        ("Fee $7,200 and 3,50", MONEY, "7,200=7200; 3,50=3.5"),
        ("Pay: 7 200\nRent 1\u202f100,50", MONEY, "7 200=7200; 1\u202f100,50=1100.5"),
        ("Desk 1 100.00", MONEY, "1=1; 100.00=100"),
        ("We paid 7 200 then", MONEY, "7 200=7200|7|200"),
        (
            "Loss (1,200.50)\nAdj -0.01\n-$5\n4.00-",
            MONEY,
            "(1,200.50)=-1200.5; -0.01=-0.01; -$5=-5; 4.00-=-4",
        ),
        ("The fee ($450) is due - $20", MONEY, "450=450; 20=20"),
        ("€45.00 or 50 CAD or $9", MONEY, "45.00=; 50=; 9=9"),
        ("Amounts in EUR\nTotal 45.00", MONEY, "45.00="),
        ("Fare $3\nTotal (EUR): 45.00", MONEY, "3=3; 45.00="),
        ("Kedai Sdn BHD 1269\nTotal 45.00", MONEY, "1269=; 45.00=45"),
        ("$7.2k or $1.5 million", MONEY, "7.2=; 1.5="),
        ("Revenue (in thousands)\nSales 450", MONEY, "450="),
        ("On 25/12/2018 at 14:03, 5 March, 6% of A12, INV-204, No. 77", MONEY, ""),
        ("Tel 03-3271 9872, (800) 555-0100, 123-45-6789, 4111 1111 1111 1111", MONEY, ""),
        ("Annual salary 2025: $64,800\nMonthly pay $5,400", INCOME, "2025=; 64,800=; 5,400=5400"),
        ("$64,800 a year; $5,400/mo; $30 per hour", INCOME, "64,800=; 5,400=5400; 30="),
        ("Pay: $5,400 (annual $64,800) $9 (weekly)", INCOME, "5,400=5400; 64,800=; 9="),
        ("Score: 701/850", SCORE, "701=701"),
        ("Annual salary\n$64,800", INCOME, "64,800="),
        ("Item | Monthly | YTD\nPay | 5,400 | 16,200", INCOME, "5,400=5400; 16,200="),
        ("Pay $5,400 Annual bonus: $900", INCOME, "5,400=5400; 900="),
        ("FICO Score 8: 701, $650, 690.5", SCORE, "701=701"),
        ("82% or 0.8 or 82 or $5", LTV, "82=0.82; 0.8=0.8; 82=0.82|82"),
        ("LTV (%): 82", LTV, "82=0.82"),
        ("1. A bag: 22x13 in, 10 lbs, 69 pounds, 20kg", WEIGHT, "22=; 13=; 10=10; 69=69; 20="),
        ("03/04/2018", DAY, "03/04/2018=2018-04-03|2018-03-04"),
        ("03/04/2018-25/04/2018", DAY, "03/04/2018=2018-04-03; 25/04/2018=2018-04-25"),
        ("24-01-18", DAY, "24-01-18=2018-01-24|2024-01-18"),
        (
            "12 MAR 2018 18:19, March 3rd,\n2026",
            DAY,
            "12 MAR 2018=2018-03-12; March 3rd,\n2026=2026-03-03",
        ),
        (
            "2026-03-04T10:00 05MAR18 10.1.12.4 123-45-6789",
            DAY,
            "2026-03-04=2026-03-04; 05MAR18=2018-03-05",
        ),
        (
            "2026-03-04 7:30 pm +01:00",
            fact("datetime"),
            "2026-03-04 7:30 pm +01:00=2026-03-04T19:30:00+01:00",
        ),
        ("2026-03-04 19:30 CST", fact("datetime", zone="Europe/Paris"), "2026-03-04 19:30 CST="),
        (
            "2026-03-04 19:30 we",
            fact("datetime", zone="Europe/Paris"),
            "2026-03-04 19:30=2026-03-04T19:30:00+01:00",
        ),
        (
            "Main Cabin Class, premium-economy, the U.S.",
            CABIN,
            "Main Cabin=Main Cabin; premium-economy=Premium Economy; U.S.=U.S.",
        ),
        ("☐ Economy ☒ Main Cabin; not Economy", CABIN, "Economy=; Main Cabin=Main Cabin; Economy="),
        (
            "Semi-Monthly; semi monthly",
            PERIOD,
            "Semi-Monthly=semimonthly; semi monthly=semimonthly",
        ),
        ("Paid biweekly, or bi-\nweekly", PERIOD, "biweekly=bi-weekly; bi-\nweekly=bi-weekly"),
        ("Semi-annual, twice monthly or tri-weekly", PERIOD, "annual=; monthly=; weekly="),
        ("Pay-monthly. Status quo weekly", PERIOD, "monthly=monthly; weekly=weekly"),
        ("Insured (yes/no): Yes. Invoice No: 4. Nobody", TRUTH, "Yes=true"),
        ("Smoker: Yes [ ] No [x]", TRUTH, "Yes=; No=false"),
        ("Smoker: ☒ Yes ☐ No", TRUTH, "Yes=true; No="),
        ("☑ I rent\n☐ I own", TRUTH, "☑=true; ☐=false"),
        ("Anything 5", fact("text"), ""),
        ("", MONEY, ""),
    ],
)
def test_a_value_is_read_where_it_stands(text, asked, expected):
    assert found(text, asked) == expected


def test_the_pack_settles_what_the_document_leaves_in_doubt():
    assert found("03-04-18", DAY, date_order="dmy") == "03-04-18=2018-04-03"
    assert found("3/4/18 3/25/18", DAY, date_order="dmy").startswith("3/4/18=2018-03-04;")
    assert found("1.200", MONEY, decimal_mark=",") == "1.200=1200"
    assert found("1.200 €", MONEY, currency="€") == "1.200=1200"
    assert found("RM1.25 MYR 2 $3", MONEY, currency="RM") == "1.25=1.25; 2=2; 3="
    assert found("$3", MONEY, currency="RM", currency_signs=("$",)) == "3=3"


def test_a_pack_says_how_documents_are_taken(tmp_path):
    path, text = tmp_path / "pack.yaml", (BUILT_IN / "lending-adverse-action.yaml").read_text()
    path.write_text(
        text + 'documents: {not_evidence: [cover*], date_order: dmy, decimal_mark: ","}'
    )
    assert PackFile(path).pack.documents == Documents(("cover*",), "dmy", ",")
    path.write_text(text + "documents: {date_order: ymd}")
    with pytest.raises(InputError, match="dmy"):
        PackFile(path)


@pytest.mark.parametrize(
    ("text", "asked", "expected"),
    [
        ("Rent $900\nMonthly gross income: $6,400\nTax $70", INCOME, "6,400=6400"),
        ("Monthly income $6,400 Monthly debts $900", DEBT, "900=900"),
        ("Spouse's monthly income: $9\nIncome per month\n$6,400", INCOME, "6,400=6400; 9=9"),
        ("Name | Monthly income | Rent\n--|--|--\nAl | 6,400 | 900", INCOME, "6,400=6400"),
        ("Rent: $900 a month\nIncome: $6,400 a month", INCOME, "6,400=6400"),
        ("Limit 500\nFICO Score 8: 701", SCORE, "701=701"),
    ],
)
def test_spots_beside_a_name_come_best_first(text, asked, expected):
    assert found(text, asked, labelled) == expected


def hidden(text, pack=LENDING, facts=None, **particulars):
    ranges = masks(text, pack, facts or {}, particulars)
    assert all(a[1] < b[0] for a, b in pairwise(ranges))
    return [text[start:end] for start, end in ranges]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Race: Black or African American\nTown: Leeds", ["Black or African American"]),
        ("Race: Black Gender: F Monthly gross income: $5,400", ["Black", "F"]),
        ("Race/Ethnicity (optional): Asian, monthly income $5,400", ["Asian"]),
        ("Race Black\nName Al Sex Male Monthly income 5,400", ["Black", "Male"]),
        ("Call 020 7946 0958. Paid 03 2026 1500", ["020 7946 0958"]),
        ("**Race:** Black", ["Black"]),
        ("Marital status\nWidowed\nTown\nLeeds", ["Widowed"]),
        ("Race:\nMonthly income: $5,400", []),
        ("Race:\nRent: $900", []),
        ("| Race | Black |\n| Monthly income | 5,400 |", ["Black"]),
        ("Town | Leeds\nSex | Male\nRent | 900", ["Male"]),
        ("Black | Race\nLeeds | Town\n5,400 | Monthly income", ["Black"]),
        ("Name | Race\nAl | Black\nBo | White", ["Black", "White"]),
        ("Name\tRace\tRent\nAl\tBlack\t900\nBo\tWhite\t800", ["Black", "White"]),
        ("Sex: ☐ Male ☒ Female Monthly income: $5,400", ["☐ Male ☒ Female"]),
        ("Race\n[ ] White\n[x] Black\nOwner? [x] Yes", ["[ ] White", "[x] Black"]),
        ("The race for the house was close, and Essex is far.", []),
        (
            "SSN 123-45-6789, EIN: 123456789, al@example.org",
            ["123-45-6789", "123456789", "al@example.org"],
        ),
        ("4111 1111 1111 1111 but 4111 1111 1111 1112", ["4111 1111 1111 1111"]),
        ("BE68 5390 0754 7034 EUR 500", ["BE68 5390 0754 7034"]),
        ("(800) 555-0100 or +44 20 7946 0958", ["(800) 555-0100", "+44 20 7946 0958"]),
        ("Phone 45.00 on 2026-03-04, 03-04-2026, $123,456,789.00, +1200.50", []),
        ("", []),
    ],
)
def test_labelled_values_and_identifiers_are_hidden(text, expected):
    assert hidden(text) == expected


def test_the_cases_own_values_are_hidden():
    text = "EXAMPLE, Avery says that her race is Black. Avery J. Example has a black car.\n1 Elm St"
    found = hidden(
        text, facts={"race": "black"}, recipient="Avery Example", address="1 Elm St, Ely"
    )
    assert found == ["EXAMPLE, Avery", "Black", "Avery J. Example", "1 Elm St"]


def test_what_a_fact_needs_is_not_hidden():
    more = fact("text", "tax_id"), fact("date", "date"), fact("date", "birth_date", protected=True)
    pack = structs.replace(LENDING, facts=(*LENDING.facts, *more))
    text = (
        "Tax id: 12-3456789\nOther 98-7654321\nThird 11-2223333\nDOB: 1 May 1960 Date: 2026-03-04"
    )
    found = hidden(text, pack, {"tax_id": "987654321"}, date="2026-03-04")
    assert found == ["11-2223333", "1 May 1960"]


@pytest.mark.parametrize(
    "piece", ["1", "1 ", "1,", "a", " ", "race ", "Race | x\n", "☐ no ", "$5 "]
)
def test_time_grows_only_with_the_text(piece):
    def seconds(times):
        began, text = time.process_time(), f"Race: {piece * times}"
        for it in (INCOME, DAY, TRUTH):
            spots(text, it, LENDING)
        masks(text, LENDING, {}, {})
        list(assertions(text, Policy(LENDING)))
        return time.process_time() - began

    assert seconds(2400) < 30 * seconds(200) + 0.05
