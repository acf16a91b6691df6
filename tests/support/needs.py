"""What some tests need from outside the checkout."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def shared(name):
    """Return a file of outside data. It is never copied into the project, so it may be absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is not here")
    return path


def missing(what):
    """Skip for want of a program or service, except in CI, which installs them all."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


def program(name):
    return shutil.which(name) or missing(name)


def ocr():
    if not find_spec("rapidocr"):
        missing("the extra ocr")
