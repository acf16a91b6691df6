import pytest
from click.testing import CliRunner

from tribunal.cli import main


@pytest.fixture
def command():
    """Run the command in this process, where a limit set by the test holds, and return its words.

    An exception that the command does not put into words fails the test.
    """

    def run(*arguments, code=0):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == code, done.output
        return done.stderr if code and done.stderr.count("Error") else done.stdout

    return run
