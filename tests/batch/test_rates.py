import pytest
from msgspec.structs import astuple, replace
from scipy.optimize import minimize_scalar
from scipy.stats import binom, binomtest

from tribunal.decide.caseload.groups import GroupCounts
from tribunal.decide.caseload.rates import rate, ratio
from tribunal.decide.files.library import BUILT_IN, PackFile

PACK = PackFile(BUILT_IN / "lending-adverse-action.yaml").pack
RACE = next(fact for fact in PACK.facts if fact.id == "race")


@pytest.mark.parametrize(("count", "total"), [(0, 5), (5, 5), (1, 30), (256, 339), (1857, 2041)])
def test_a_rate_has_wilsons_interval(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert astuple(rate(count, total)) == pytest.approx((count / total, *expected))


@pytest.mark.parametrize(
    "counts",
    [(36, 40, 16, 80), (256, 339, 1857, 2041), (0, 8, 30, 40), (9, 9, 30, 30), (5, 9, 30, 30)],
)
def test_at_each_end_of_a_ratios_interval_pearsons_test_is_just_significant(counts):
    x, m, y, n = counts
    it = ratio(*counts)
    assert it.low <= it.value == pytest.approx(x / m / (y / n)) and it.value < it.high  # noqa: PT018
    for end in filter(None, (it.low, it.high)):
        fitted = minimize_scalar(
            lambda p, end=end: -binom.logpmf(x, m, end * p) - binom.logpmf(y, n, p),
            bounds=(1e-9, min(1, 1 / end) - 1e-12),
            options={"xatol": 1e-12},
        ).x
        sides = ((x, m, end * fitted), (y, n, fitted))
        misfit = sum((k - size * p) ** 2 / (size * p * (1 - p)) for k, size, p in sides)
        assert misfit == pytest.approx(3.8415, abs=2e-3)


def grouped(fact, *kinds):
    counts = GroupCounts(PACK, fact)
    for value, outcome, times in kinds:
        for _ in range(times):
            counts.add({fact.id: value} if value else {}, outcome)
    return {group.value: group for group in counts.grouping().groups}


def test_small_groups_are_marked_or_pooled_and_never_set_the_standard():
    found = grouped(
        RACE,
        *(("A", "approve", 20), ("a", "approve", 12), ("A", "deny", 8)),
        *(("B", "approve", 20), ("B", "refer", 20), ("C", "approve", 6)),
        *(("D", "deny", 2), ("E", "approve", 1), (None, "approve", 40)),
    )
    assert list(found) == ["A", "B", "C", "(small groups)", "(not given)"]
    assert [it.highest for it in found.values()] == [True, False, False, False, False]
    assert found["B"].impact_ratio.value == pytest.approx(0.5 / 0.8)
    assert (found["C"].small, found["C"].impact_ratio.value) == (True, pytest.approx(1.25))
    assert (found["(small groups)"].cases, found["(small groups)"].outcomes) == (3, {})
    assert found["(not given)"].impact_ratio is None


def test_there_is_no_ratio_without_a_group_to_measure_against():
    for kinds in ([("A", "approve", 9), ("B", "deny", 9)], [("A", "deny", 40), ("B", "deny", 40)]):
        assert not any(it.impact_ratio for it in grouped(RACE, *kinds).values())


def test_ages_and_birth_dates_go_in_bands():
    ages = grouped(replace(RACE, kind="integer"), *((str(n), "approve", 1) for n in range(30, 45)))
    assert {name: it.cases for name, it in ages.items()} == {"30 to 39": 10, "40 to 49": 5}
    assert list(grouped(replace(RACE, kind="date"), ("1968-04-01", "deny", 5))) == ["1960s"]


@pytest.mark.parametrize(
    ("fact", "values", "groups"),
    [
        (RACE, ["F", "female.", "Female", "M"], [("Female or F", 15), ("M", 5)]),
        (RACE, ["S", "Single", "Separated"], [("S", 5), ("Separated", 5), ("Single", 5)]),
        (replace(RACE, choices=("A", "AB")), ["A", "AB"], [("A", 5), ("AB", 5)]),
        (
            replace(RACE, kind="integer"),
            ["104", "25", "27", "9"],
            [("9", 5), ("20 to 29", 10), ("100 to 109", 5)],
        ),
    ],
)
def test_an_initial_joins_the_one_word_it_can_mean_and_bands_are_in_order(fact, values, groups):
    counts = GroupCounts(PACK, fact)
    for value in values * 5:
        counts.add({"race": value}, "approve")
    assert [(it.value, it.cases) for it in counts.grouping().groups] == groups
