"""What the system refuses reaches a person as one line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tribunal.cli.failures import reported

COMMAND = Path(sys.executable).with_name("tribunal")


@pytest.fixture(autouse=True)
def buffered(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def ending(arguments, stdout):
    done = subprocess.run([COMMAND, *arguments], stdout=stdout, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], ["pack", "list"]])
def test_output_to_a_full_disk(arguments):
    message = "Error: No space left on device. Free some space and try again.\n"
    with open("/dev/full", "w") as full:
        assert ending(arguments, full) == (1, message)
        assert subprocess.run([COMMAND, *arguments], stdout=full, stderr=full).returncode == 1


def test_output_that_nobody_reads_ends_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        assert ending(["pack", "list"], pipe) == (1, "")


def test_the_file_is_named_and_its_name_cannot_drive_the_terminal(capsys):
    with pytest.raises(SystemExit, match="1"), reported():
        Path("absent\x1b[2J").read_bytes()
    assert capsys.readouterr().err == "Error: absent\\x1b[2J: No such file or directory.\n"


def test_a_misspelt_command_gets_a_suggestion(tribunal):
    assert "Did you mean 'verify'?" in tribunal("verfiy", code=2).stderr
