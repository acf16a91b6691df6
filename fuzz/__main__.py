"""Run each harness under atheris, one at a time, and print how it went."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from fuzz import NAMES, ROOT, harness

WORK = ROOT / ".cache" / "fuzz"
MEMORY_MB = 2048
INPUT_SECONDS = 10


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--seconds", default=120, show_default=True, help="For each harness.")
@click.option("--replay", type=click.File("rb"), help="Check one saved input, without atheris.")
def main(names, seconds, replay):
    """Fuzz the named parsers, or all. Corpora, logs and findings are kept in .cache/fuzz."""
    if replay:
        if len(names) != 1:
            raise click.UsageError("Name the one harness that found it.")
        harness(names[0]).check(replay.read())
    elif not all([fuzz(name, seconds) for name in names or NAMES]):  # noqa: C419
        sys.exit(1)


def fuzz(name, seconds):
    corpus, log = WORK / name, WORK / f"{name}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    command = [
        *(sys.executable, "-m", "fuzz.engine", name, corpus, f"-max_total_time={seconds}"),
        *(f"-rss_limit_mb={MEMORY_MB}", f"-timeout={INPUT_SECONDS}", "-len_control=0"),
        *(f"-artifact_prefix={WORK / name}-", "-print_final_stats=1"),
    ]
    # libFuzzer ends its process with no clearing up, so the temporary folder is ours.
    with log.open("w") as output, tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"TMPDIR": scratch}
        done = subprocess.run(command, cwd=ROOT, env=environment, stdout=output, stderr=output)
    said = Path(log).read_text("utf-8", "replace")
    runs = re.search(r"number_of_executed_units: (\d+)", said)
    sound = done.returncode == 0 and runs
    ending = "no finding" if sound else f"FAILED: see {log.relative_to(ROOT)}"
    click.echo(f"{name:12}{int(runs[1]) if runs else 0:>12,} inputs  {ending}")
    return sound


main()
