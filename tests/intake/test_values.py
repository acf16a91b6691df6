from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tribunal.errors import InputError
from tribunal.intake.tree import parse_tree
from tribunal.intake.values import BadValue, Conventions, read_node, read_value
from tribunal.values.kinds import Kind

SPELLINGS = {
    ("money", "7200"): [
        *("7200", "$7,200", "$7,200.00", "7.200,00 €", "7 200", "7\u202f200,00", "7'200.00"),
        *("USD 7,200", "7,200 USD", "£7,200", "7.200 €", "7.2E+03", "7,2e3", "+7200", "7200,-"),
        *("7.200E+03", "7,200E+03"),
        *("\uff17\uff12\uff10\uff10", "\u200e7200\xa0", " $ 7,200.00 ", "007200"),
    ],
    ("money", "-1200.5"): [
        *("(1,200.50)", "($1,200.50)", "$(1,200.50)", "-$1,200.50", "$-1200.5", "1200.50-"),
        *("\u22121.200,50 €", "(1.200,50) €"),
    ],
    ("money", "1234567"): ["1,234,567", "1.234.567", "12,34,567", "1 234 567"],
    ("money", "0"): ["0", "-0.00", "$0", "0e99"],
    ("number", "0.221"): ["0.221", "0,221", ".221"],
    ("number", "1234.567"): ["1234.567", "1234,567", "1,234.567", "1 234,567"],
    ("integer", "690"): ["690", "690.0", "690,00"],
    ("integer", "1200"): ["1,200"],
    ("ratio", "0.82"): ["0.82", "0,82", "82%", "82 %", "82.0 percent", "82.000%"],
    ("ratio", "1.095"): ["1.095", "1,095", "109.5%"],
    ("ratio", "1.28"): ["1.28"],
}


@pytest.mark.parametrize(
    ("kind", "clean", "text"), [(*key, text) for key, texts in SPELLINGS.items() for text in texts]
)
def test_a_number_has_one_value_and_one_spelling(kind, clean, text):
    assert str(read_value(text, kind)) == clean


@pytest.mark.parametrize(
    ("text", "kind", "option", "settled", "value"),
    [
        ("1,200", "money", "--decimal-mark . for 1200", {"decimal_mark": "."}, 1200),
        ("1,200", "money", "--decimal-mark , for 1.2", {"decimal_mark": ","}, Decimal("1.2")),
        ("1.200", "number", "--decimal-mark , for 1200", {"decimal_mark": ","}, 1200),
        ("$7.200", "money", "--decimal-mark", {"decimal_mark": ","}, 7200),
        ("1.000", "integer", "--decimal-mark", {"decimal_mark": "."}, 1),
        ("82", "ratio", "--ratios percent for 82%", {"ratio_unit": "percent"}, Decimal("0.82")),
        ("3", "ratio", "--ratios fraction for 300%", {"ratio_unit": "fraction"}, 3),
        ("03/04/2026", "date", "dmy for 3 April", {"date_order": "dmy"}, date(2026, 4, 3)),
        ("03.04.26", "date", "mdy for 4 March", {"date_order": "mdy"}, date(2026, 3, 4)),
    ],
)
def test_what_is_ambiguous_names_what_settles_it(text, kind, option, settled, value):
    with pytest.raises(BadValue, match=f"ambiguous.*{option}"):
        read_value(text, kind, Conventions(in_table=True))
    with pytest.raises(BadValue, match=r"ambiguous.*Write") as in_a_case:
        read_value(text, kind)
    assert "--" not in str(in_a_case.value)
    assert read_value(text, kind, Conventions(**settled)) == value


@pytest.mark.parametrize("text", ["1,200", "1.234", "-7,000"])
def test_the_suggested_rewrites_are_not_ambiguous(text):
    with pytest.raises(BadValue) as error:
        read_value(text, "money")
    large, small = str(error.value).partition("Write ")[2].removesuffix(".").split(" or ")
    assert read_value(large, "money") == read_value(small, "money") * 1000


def test_a_number_is_refused_if_it_is_too_long_once_it_is_written_out():
    with pytest.raises(BadValue, match="the limit is 100 characters"):
        read_value(f"7.{'1' * 90}E-25", "money")


def test_a_percent_sign_is_never_applied_twice():
    assert read_value("82%", "ratio", Conventions(ratio_unit="percent")) == Decimal("0.82")


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("money", ["NaN", "inf", "-Infinity", "1e15", "1e-31", "1e" + "9" * 30, "1" * 101]),
        ("money", ["1,2,3", "12 34", "1,20,0.5", "7\n200", "10-20", "--5", "-(5)", "(5", "5%"]),
        ("money", ["7.2k", "about 7200", "0x10", "1_000", "10²", "$ -", "1.2.3", "<5"]),
        ("integer", ["690.5", "1.2"]),
        ("ratio", ["$0.82", "1/3", "82%%"]),
        ("boolean", ["maybe", "2", "x"]),
        ("date", ["2026-02-30", "13/13/2026", "March 2026", "46085", "26-03-04", "1/13/35", "3/4"]),
    ],
)
def test_what_cannot_be_read_is_refused(kind, texts):
    for text in texts:
        with pytest.raises(BadValue):
            pytest.fail(f"{text!r} was read as {read_value(text, kind)!r}")


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-25", "2026/3/25", "20260325", "25/03/2026", "3/25/2026", "25.3.26", "25MAR2026"),
        *("25-Mar-26", "March 25th, 2026", "Wed, 25 March 2026", "25th of March 2026"),
        *("2026-03-25T23:30:00-08:00", "2026-03-25 00:00:00", "3/25/2026 1:05 PM", "2026年3月25日"),
    ],
)
def test_date_spellings(text):
    assert read_value(text, "date") == date(2026, 3, 25)


def test_a_date_that_contradicts_the_stated_order_is_refused():
    with pytest.raises(BadValue, match="not in the date order dmy"):
        read_value("03/25/2026", "date", Conventions(date_order="dmy"))


def test_flags_and_blanks():
    assert {read_value(text, "boolean") for text in ("Yes", "Y", "TRUE", "1", "WAHR")} == {True}
    assert {read_value(text, "boolean") for text in ("NO", "n", "False", "0")} == {False}
    assert {read_value(text, "money") for text in ("", " ", "N/A", "#N/A", "-", "null")} == {None}
    assert [read_value(text, "text") for text in (" ", "NA", " a\xa0b\u200b")] == [
        None,
        "NA",
        "a b",
    ]


def test_only_a_number_of_the_format_is_sure_of_its_point():
    facts = parse_tree('plain: 1.200\nquoted: "1.200"\nblank: ""', "case.yaml").mapping()
    assert read_node(facts["plain"], "money") == Decimal("1.2")
    assert read_node(facts["blank"], "money") is None
    with pytest.raises(InputError, match=r"^case\.yaml, line 2: quoted: '1\.200' is ambiguous"):
        read_node(facts["quoted"], "money")


@given(
    st.integers(-(10**12), 10**12),
    st.integers(0, 4),
    st.sampled_from([",.", ".,", " ,", " .", "'."]),
)
def test_a_number_is_read_rightly_or_called_ambiguous(digits, places, marks):
    value = Decimal(digits).scaleb(-places)
    text = f"{value:,f}".translate(str.maketrans(",.", marks))
    assert read_value(text, "number", Conventions(decimal_mark=marks[1])) == value
    with suppress(BadValue):
        assert read_value(text, "number") == value


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.sampled_from(["dmy", "mdy"]))
def test_a_date_is_read_rightly_or_called_ambiguous(day, order):
    text = day.strftime("%d/%m/%Y" if order == "dmy" else "%m/%d/%Y")
    assert read_value(text, "date", Conventions(date_order=order)) == day
    with suppress(BadValue):
        assert read_value(text, "date") == day


@given(st.text("0123456789.,' -+()$€%e/:") | st.text(), st.sampled_from(get_args(Kind)))
def test_any_text_gives_a_finite_value_or_a_message(text, kind):
    with suppress(BadValue):
        value = read_value(text, kind)
        assert not isinstance(value, Decimal) or abs(value) < 10**15
