"""Freeze this version's stored data and manual: `python -m tests.released.make`.

It refuses to replace a release's folder, which is the test of that release.
"""

import json
import lzma
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import chdir
from pathlib import Path

import pytest

from tests.released import answers
from tests.released.releases import HERE
from tests.released.samples import write_samples
from tests.support.homes import use_scratch_home
from tests.support.needs import ROOT
from tests.support.postgres import Cluster, programs
from tribunal.release import VERSION


def write_json(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def freeze(folder, scratch, patch):
    folder.mkdir()
    with tarfile.open(folder / "manual.tar.xz", "x:xz") as archive:
        for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.*")):
            archive.add(path, path.relative_to(ROOT), filter=anonymous)
    made = scratch / "made"
    made.mkdir()
    use_scratch_home(patch, made)
    commands = write_samples(folder, patch)
    with tarfile.open(folder / answers.ARCHIVE, "x:xz") as archive:
        for name in answers.ARCHIVED:
            archive.add(name, filter=anonymous)
    write_json(folder / "answers.json", answers.steady(folder, commands, scratch, patch))
    (scratch / "moved").mkdir()
    answers.unpack(folder, scratch / "moved", patch)
    with Cluster() as cluster:
        patch.setenv("TRIBUNAL_DATABASE_URL", url := cluster.new_database(blank=True))
        answers.printed("store", "move")
        dump = [programs() / "pg_dump", "--no-owner", "--no-privileges", "-Fc", "-Z0", url]
        (folder / answers.DUMP).write_bytes(lzma.compress(subprocess.check_output(dump)))


def main():
    release = HERE / VERSION
    if release.exists():
        raise SystemExit(f"{release.name} is frozen already. Raise the version first.")
    with tempfile.TemporaryDirectory() as scratch, chdir(HERE), pytest.MonkeyPatch.context() as it:
        freeze(Path(scratch, "release"), Path(scratch), it)
        shutil.copytree(Path(scratch, "release"), release)


if __name__ == "__main__":
    main()
