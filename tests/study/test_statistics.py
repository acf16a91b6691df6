"""Each statistic against a published figure, or one worked out on paper."""

import json
import math

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tribunal.errors import InputError
from tribunal.study.stats import (
    Score,
    analyze,
    detectable_effect,
    holm,
    mann_whitney,
    reliability,
    spearman,
)


def rows_of(a, b, seeds=1):
    return [
        Score(f"T{at // seeds}", at % seeds, arm, {"m": value})
        for arm, values in (("b", b), ("a", a))
        for at, value in enumerate(values)
    ]


def contrast(a, b, seeds=1):
    return analyze(rows_of(a, b, seeds)).contrasts["a-b:m"]


def test_students_sleep_data():
    """Student (1908), as R's t.test and wilcox.test give it."""
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    it = contrast(second, first)
    assert it.mean_diff == pytest.approx(1.58)
    assert it.by_task.t_ci95 == pytest.approx((0.7001142, 2.4598858))
    assert it.by_task.p == pytest.approx(0.002833, abs=1e-6)
    assert it.by_task.finding == "higher"
    assert (it.nonzero_pairs, it.wilcoxon_statistic, it.wilcoxon_p) == (9, 0, 2 / 2**9)
    assert it.mcnemar is None


@pytest.mark.parametrize(
    "differences",
    [[1, 1, -1, 2, 3], [1, -1, 2, -2, 3, -3], [-1, -1, -2, -2, -2, 1, -4, -5], range(1, 14)],
)
def test_a_small_wilcoxon_test_is_scipys(differences):
    tied = contrast(differences, [0] * len(differences))
    theirs = stats.wilcoxon([it for it in differences if it])
    assert (tied.wilcoxon_statistic, tied.wilcoxon_p) == pytest.approx(tuple(theirs))


def test_the_sd_is_of_the_seeds_means():
    arm = analyze(rows_of([0, 2, 4, 2, 4, 6], [], seeds=3)).arms["a"]["m"]
    assert (arm.mean, arm.sd_across_seeds, arm.n) == (3, 2, 6)
    assert analyze(rows_of([1, 2], [])).arms["a"]["m"].sd_across_seeds is None


def test_mcnemar_counts_only_discordant_pairs():
    it = contrast([1] * 9 + [0] * 1 + [1] * 20, [0] * 9 + [1] * 1 + [1] * 20).mcnemar
    assert (it.a_only, it.b_only, it.p) == (9, 1, pytest.approx(2 * 11 / 1024))


def test_noise_neither_breaks_a_tie_nor_makes_a_difference():
    a, b = [3, 2, 7, 4, 9, 1, 6, 8, 3] * 2, [2, 1, 8, 3, 7, 2, 4, 7, 3] * 2
    whole = contrast(a, b)
    tenths = contrast([x * 0.1 for x in a], [x / 10 for x in b])
    assert tenths.nonzero_pairs == whole.nonzero_pairs == 16
    assert tenths.wilcoxon_p == whole.wilcoxon_p
    assert tenths.mann_whitney == whole.mann_whitney
    same = contrast([0.1 + 0.2] * 8, [0.3] * 8)
    assert (same.mean_diff, same.ci95, same.wilcoxon_p) == (0, (0, 0), None)
    assert (same.by_task.p, same.by_task.finding, same.by_task.detectable) == (1, "unclear", None)


def test_a_score_with_no_partner_counts_for_its_arm_only():
    analysis = analyze(rows_of([5, 7, None, 9, math.nan], [4, 4, 4]))
    it = analysis.contrasts["a-b:m"]
    assert (it.n_pairs, it.unpaired, it.mean_diff, it.ci95) == (2, 2, 2, None)
    assert (analysis.arms["a"]["m"].mean, analysis.arms["a"]["m"].blank) == (7, 2)
    assert "no partner" in analysis.notes[0]


def test_tasks_weigh_alike_however_many_seeds_they_have():
    it = contrast([4, 4, 4, 0], [0, 0, 0, 0], seeds=3)
    assert (it.mean_diff, it.by_task.mean_diff, it.by_task.n_tasks) == (3, 2, 2)


def test_many_seeds_of_one_task_decide_nothing():
    assert contrast(range(1, 31), [0] * 30, seeds=30).by_task.finding == "untested"


def test_an_arm_whose_runs_all_failed_is_untested():
    it = analyze(rows_of([1, 2], []), [("a", "b")]).contrasts["a-b:m"]
    assert (it.n_pairs, it.mean_diff, it.by_task.finding) == (0, None, "untested")
    assert analyze([], [("a", "b")], metrics=["m"]).contrasts["a-b:m"].mann_whitney is None


@pytest.mark.parametrize(("tasks", "finding"), [(5, "unclear"), (6, "lower")])
def test_coarse_differences_need_six_tasks(tasks, finding):
    assert contrast([2] * tasks, [5] * tasks).by_task.finding == finding
    rare = contrast([0] * 100, [1] * tasks + [0] * (100 - tasks)).by_task
    assert rare.paired_t_p < 0.05
    assert rare.finding == finding


def test_detectable_effects_match_cohens_tables():
    """A paired design needs 34 pairs for half an SD, and 15 for 0.8."""
    assert detectable_effect(1, 34) < 0.5 < detectable_effect(1, 33)
    assert detectable_effect(2, 15) < 1.6 < detectable_effect(2, 14)
    assert 10 < detectable_effect(1, 2) < 12
    assert detectable_effect(1, 1) is None


def test_holm():
    assert holm([0.04, None, 0.01, 0.03, 0.005]) == pytest.approx([0.06, None, 0.03, 0.06, 0.02])
    assert holm([0.9, 0.6]) == [1, 1]


def test_spearman():
    it = spearman([1, 2, 3, 4, 5, None], [2, 1, 4, 3, 5, 9])
    assert (it.n, it.rho, it.p) == (5, pytest.approx(0.8), pytest.approx(0.1041, abs=1e-4))
    assert spearman([1, 2, 3], [4, 5, 6]).p == pytest.approx(1 / 3)
    assert spearman([1, 2, 3], [4, 4, 4]).rho is None
    assert spearman([], []).n == 0


def test_mann_whitney():
    it = mann_whitney([4, 5, 6, None], [1, 2, 3])
    assert (it.u, it.p, it.superiority) == (9, pytest.approx(2 / 20), 1)
    assert mann_whitney([1, 1], [1]).p == 1
    assert mann_whitney([], [1]) is None


def test_a_judge_who_drifts_is_not_reliable():
    drift = reliability([1, 2, 3, 4, 5, None], [3, 4, 5, 6, 7, 1])
    assert (drift.n, drift.agreement, drift.mean_shift, drift.mean_abs_diff) == (5, 0, 2, 2)
    assert (drift.rho, drift.icc) == pytest.approx((1, 5 / 9))
    assert reliability([1, 2, 4], [1, 2, 4]).icc == 1
    assert reliability([1, 2, 3], [1, 3, 2]).icc == pytest.approx(0.6)
    assert reliability([3, 3, 3], [3, 3, 3]).icc is None
    assert reliability([1, 2, 1, 2], [2, 1, 2, 1]).icc < 0
    assert reliability([], []).agreement is None


def test_a_repeated_run_is_refused():
    with pytest.raises(InputError, match=r"Row 3: task 'T0', seed '0', arm 'b' is a .* of row 1"):
        analyze([*rows_of([1], [2]), Score("T0", "0", "b", {})])


def test_the_seed_moves_the_bootstrap_and_nothing_else():
    rows = rows_of([math.sin(n) for n in range(20)], [0] * 20)
    first, again, other = (analyze(rows, seed=seed).contrasts["a-b:m"] for seed in (1, 1, 2))
    assert first == again
    assert first.ci95 != other.ci95
    assert first.ci95 == pytest.approx(other.ci95, abs=0.03)
    assert first.by_task.p == other.by_task.p


SCORES = st.none() | st.sampled_from([0, 1, 0.1, 0.1 + 0.2, 0.3, 7, -1e14, 1e-30])


@settings(max_examples=60)
@given(st.lists(st.tuples(SCORES, SCORES), min_size=1, max_size=8), st.integers(1, 3))
def test_results_are_finite_and_ignore_the_order_of_rows(pairs, seeds):
    rows = rows_of(*zip(*pairs, strict=True), seeds)
    forward = analyze(rows, [("a", "b"), ("b", "a")])
    json.dumps(msgspec.to_builtins(forward), allow_nan=False)
    one, other = forward.contrasts.values()
    assert analyze(rows[::-1], [("a", "b")]).contrasts["a-b:m"].by_task.p == one.by_task.p
    assert (one.mean_diff or 0) == -(other.mean_diff or 0)
    assert one.by_task.p == pytest.approx(other.by_task.p)
