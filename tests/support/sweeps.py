"""Tests that try a great many things, of which `make test` runs a sample."""

import pytest


def sampled(values, one_in):
    """Return parameters, with all but the first of every `one_in` left to `make test-all`."""
    slow = [pytest.mark.slow]
    return [pytest.param(it, marks=slow * bool(at % one_in)) for at, it in enumerate(values)]
