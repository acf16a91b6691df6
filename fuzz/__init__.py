"""Fuzzing the parsers that we wrote. `python -m fuzz --help` says how.

A harness is a module of `harnesses` with two functions. `seeds()` returns inputs made from our own
files. `check(data)` gives one input to a parser, and raises if a promise is broken. It returns
whether the input was accepted, so that a test can show that the seeds reach past the front door.
"""

import pkgutil
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent
NAMES = [module.name for module in pkgutil.iter_modules([str(ROOT / "fuzz" / "harnesses")])]


def harness(name):
    return import_module(f"fuzz.harnesses.{name}")
