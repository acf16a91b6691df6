from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.browser import browser, visit  # noqa: F401
from tests.support.hearings import LENDING
from tribunal.cli import main


@pytest.fixture
def command():
    """Run the command in this process, which spares starting it."""

    def run(*arguments, code=0):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done

    return run


@pytest.fixture
def batch(command):
    def run(text, *more, code=0, name="in.csv", pack=LENDING, out="out.csv"):
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return command("batch", name, "--pack", pack, "--out", out, *more, code=code)

    return run
