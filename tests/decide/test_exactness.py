"""The calendar and the arithmetic, held to libraries that share no code with them."""

import decimal
import operator
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from zoneinfo import ZoneInfo

import numpy
import pytest
from dateutil import tz
from dateutil.relativedelta import relativedelta
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tribunal.decide.formula.scope import Scope, Worked
from tribunal.decide.formula.syntax import parse
from tribunal.decide.formula.values import Among
from tribunal.decide.pack import Calendar
from tribunal.intake.values import BadValue, read_value
from tribunal.values.bands import Band, between
from tribunal.values.kinds import spelt, value_of

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
DAYS = st.dates(date(1900, 1, 1), date(2200, 1, 1))
ENDS = DAYS | DAYS.map(lambda it: it + relativedelta(day=31)) | st.just(date(2024, 2, 29))
DECIMALS = st.decimals(-(10**6), 10**6, places=3)


def work(formula, calendar=None, **values):
    scope = Scope(calendar=calendar or Calendar("last_day"))
    for name, value in values.items():
        scope.worked[name] = Worked(Fraction(value) if type(value) in (int, Decimal) else value)
    return scope.work(parse(formula)).value


@seeded
@given(ENDS, st.integers(-600, 600))
def test_adding_months_and_years(day, n):
    assert work("add_months(d, n)", d=day, n=n) == day + relativedelta(months=n)
    assert work("add_years(d, n)", d=day, n=n) == day + relativedelta(years=n)
    clipped = day + relativedelta(months=n)
    rolled = clipped + timedelta(clipped.day != day.day)
    assert work("add_months(d, n)", Calendar("next_day"), d=day, n=n) == rolled


@seeded
@given(ENDS, ENDS, st.booleans())
def test_whole_months_and_years(one, other, near):
    start, end = sorted([one, one + relativedelta(years=3, day=other.day) if near else other])
    gap = relativedelta(end, start)
    assert work("years_between(a, b)", a=start, b=end) == gap.years
    assert work("months_between(a, b)", a=start, b=end) == gap.years * 12 + gap.months
    assert work("years_between(b, a)", a=start, b=end) == -gap.years
    rule = Calendar("next_day")
    reached = "add_months(a, months_between(a, b)) <= b < add_months(a, months_between(a, b) + 1)"
    assert work(reached, rule, a=start, b=end) is True


@seeded
@given(
    st.dates(date(2024, 6, 1), date(2026, 6, 1)),
    st.integers(-60, 60).filter(bool),
    st.sets(st.dates(date(2024, 1, 1), date(2026, 12, 31)), max_size=40),
    st.sets(st.integers(1, 7), max_size=3),
)
def test_business_days(day, n, holidays, weekend):
    holidays = sorted({*holidays, date(2024, 1, 1), date(2026, 12, 25)})
    rules = Calendar(weekend=tuple(weekend), holidays=tuple(holidays))
    theirs = {"weekmask": [it not in weekend for it in range(1, 8)], "holidays": holidays}
    then = numpy.busday_offset(day, n, roll="backward" if n > 0 else "forward", **theirs).item()
    assert work("add_business_days(d, n)", rules, d=day, n=n) == then
    start, end = sorted([day, day + timedelta(n)])
    count = numpy.busday_count(start + timedelta(1), end + timedelta(1), **theirs)
    assert work("business_days_between(a, b)", rules, a=start, b=end) == int(count)


@seeded
@given(
    st.datetimes(datetime(1990, 1, 1), datetime(2035, 1, 1), timezones=st.just(UTC)),
    st.integers(-5000, 5000),
    st.sampled_from(["Europe/Lisbon", "America/St_Johns", "Australia/Lord_Howe", "Asia/Kathmandu"]),
)
def test_minutes_between_local_times(start, minutes, zone):
    start = start.replace(second=0, microsecond=0)
    end = (start + timedelta(minutes=minutes)).astimezone(ZoneInfo(zone))
    text = f"{end:%Y-%m-%d %H:%M} {zone}"
    if tz.datetime_ambiguous(end.replace(tzinfo=None), tz.gettz(zone)):
        with pytest.raises(BadValue, match="twice"):
            read_value(text, "datetime")
    else:
        recorded = value_of(spelt(read_value(text, "datetime")), "datetime")
        assert work("minutes_between(a, b)", a=start, b=recorded) == minutes


@seeded
@given(DECIMALS, st.integers(0, 3))
def test_rounding(number, places):
    rules = ("half_up", "half_down", "half_even", "up", "down")
    formulas = {f'round(x, n, "{rule}")': f"ROUND_{rule.upper()}" for rule in rules}
    formulas |= {"round(x, n)": "ROUND_HALF_UP", "ceil(x, n)": "ROUND_CEILING"}
    for formula, rule in (formulas | {"floor(x, n)": "ROUND_FLOOR"}).items():
        for x in (
            number,
            number.quantize(Decimal(10) ** -places) + Decimal(5) / 10 ** (places + 1),
        ):
            assert work(formula, x=x, n=places) == Fraction(
                x.quantize(Decimal(10) ** -places, rule)
            )


@seeded
@given(DECIMALS, DECIMALS, st.integers(0, 40))
def test_sums_products_and_powers(a, b, n):
    assume(a)
    with decimal.localcontext(prec=1000, traps=[decimal.Inexact]):
        assert work("a ** n * b - (a + b)", a=a, b=b, n=n) == Fraction(a**n * b - (a + b))
        assert work("b / a ** -n", a=a, b=b, n=n) == Fraction(b * a**n)


SMALL = st.fractions(-3, 3, max_denominator=2)


@st.composite
def a_number_in_its_band(draw):
    number = draw(SMALL)
    low, high = (draw(st.none() | SMALL.map(abs)) for _ in range(2))
    ends = (None if it is None else number + sign * it for it, sign in ((low, -1), (high, 1)))
    return number, between(
        *ends, bool(low) and draw(st.booleans()), bool(high) and draw(st.booleans())
    )


@pytest.mark.parametrize(
    "formula",
    [
        *(f"a {op} b" for op in ("+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=")),
        *("min(a, b)", "max(a, b)", "abs(a)", "ceil(a)", "floor(a)", "round(a)", "a in [1, b]"),
        *("sum([a, b])", "max([a, b])", "a if b > 0 else 1", "count(x for x in [a, b] if x > 0)"),
    ],
)
@settings(seeded, max_examples=50)
@given(a_number_in_its_band(), a_number_in_its_band())
def test_what_is_said_of_a_band_is_true_of_each_number_in_it(formula, a, b):
    exact, vague = (work(formula, a=a[at], b=b[at]) for at in (0, 1))
    holds = {Band: operator.contains, Among: lambda it, value: value in it.options}
    assert vague is None or holds.get(type(vague), operator.eq)(vague, exact)
    assert vague is not None or "/" in formula
    assert value_of(spelt(a[1]), "number") == a[1]
