"""The fuzzers' harnesses, on their seeds and without atheris, so that they cannot rot."""

import pytest

from fuzz import NAMES, harness


@pytest.mark.parametrize("name", NAMES)
def test_a_harness_holds_on_its_seeds_and_tells_sound_input_from_broken(name):
    chosen = harness(name)
    seeds = chosen.seeds()
    accepted = [chosen.check(seed) for seed in seeds[:: len(seeds) // 30 + 1]]
    assert accepted[0]
    assert not chosen.check(b"{\0\0\0\x09")
