"""Simulated seats, through the real runner. `benchmarks.null_studies` is the long version."""

import random

import pytest
from msgspec.structs import replace

from tests.study.studies import conduct, erring, null_study, run, sound_loans, write_study
from tribunal.actions.studies.studies import register_study
from tribunal.study.findings import compare
from tribunal.study.report import headline, render, verdict
from tribunal.study.study import open_study


def test_a_planted_effect_is_found_and_is_not_passed_off_as_a_models(installation):
    # Every seat is as bad as the single model. Only the clerk, which strikes a false ground, helps.
    folder = write_study(cases=sound_loans(16))
    found = conduct(installation, folder, erring(0.6, random.Random(1)))
    assert headline(found) == "The hypothesis is supported (with scripted seats)"
    low, high = found.analysis.contrasts["panel-single:wrong"].by_task.t_ci95
    assert low < -0.6 < high < 0
    assert {it.kind for it in found.occupants} == {"scripted"}
    assert "Not model output" in render(found, "markdown")


def test_an_effect_in_the_wrong_direction_does_not_support_the_hypothesis(installation):
    folder = write_study(
        cases=sound_loans(12),
        models={"good": "local/good", "bad": "local/bad"},
        arms={"single": None, "panel": {"like": "single", "models": "bad"}},
    )
    lot = random.Random(2)
    found = conduct(
        installation, folder, {"local/good": erring(0, lot), "local/bad": erring(0.9, lot)}
    )
    assert verdict(found) == "contradicted"


@pytest.mark.slow
def test_null_studies_find_an_effect_about_one_time_in_twenty(installation):
    # One run gives each loan 16 trials of one model. A null study deals six of them to two arms.
    arms = {"single": None, "panel": {"like": "single"}}
    folder, lot = (
        write_study(cases=sound_loans(12), seeds=list(range(8)), arms=arms),
        random.Random(3),
    )
    register_study(installation, folder)
    results = run(installation, folder, erring(0.5, lot)).results
    plan = open_study(folder, installation.settings.home).plan
    pools = [[it for it in results if it.task == task] for task, _ in plan.tasks]
    places = [{"arm": arm, "seed": seed} for arm in arms for seed in range(3)]
    found = 0
    for _ in range(400):
        dealt = [
            replace(result, **place)
            for pool in pools
            for result, place in zip(lot.sample(pool, 6), places, strict=True)
        ]
        [contrast] = compare(plan, dealt, {}, [("panel", "single")], ["wrong"]).contrasts.values()
        found += contrast.by_task.finding != "unclear"
    assert 10 <= found <= 32  # Where 5% of 400 falls, 99 times in 100.


def test_a_trap_and_its_twin_count_as_one_task(installation, tmp_path):
    found = null_study(installation, tmp_path / "null", 0, loans=5, seeds=2)
    contrast = found.analysis.contrasts["a-b:wrong"]
    assert (contrast.n_pairs, contrast.by_task.n_tasks) == (20, 5)
