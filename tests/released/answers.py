"""What commands printed about a release's stored data, and whether they still print it."""

import json
import lzma
import re
import shutil
import subprocess
import tarfile
import time
from types import SimpleNamespace

from click.testing import CliRunner

from tests.support.homes import use_scratch_home
from tests.support.postgres import programs
from tribunal.cli import main

ARCHIVE = "stored.tar.xz"
DUMP = "postgres.dump.xz"
ANSWERED = "answered-ns.txt"
ARCHIVED = ("home", "backup", "studies", "ledgers")
PROSE = {"detail", "evidence", "label", "grounding", "headline", "limits", "cautions", "examples"}
"""Keys whose words are ours, and not a record's, so that a later release may improve them."""
GROWING = ("findings", "limits", "cautions", "notChecked")


def unpack(release, place, patch):
    """Make a copy of a release's data the user's own, with its files in the working folder."""
    use_scratch_home(patch, place)
    shutil.copytree(release, place, dirs_exist_ok=True)
    with tarfile.open(release / ARCHIVE) as archive:
        archive.extractall(place, filter="data")


def unpack_into_postgres(release, place, patch, cluster):
    """The same, with the store as that release left it on moving it to PostgreSQL."""
    unpack(release, place, patch)
    home, url = place / "home/tribunal", cluster.new_database(blank=True)
    dump = lzma.decompress((release / DUMP).read_bytes())
    subprocess.run([programs() / "pg_restore", "--no-owner", "-d", url], input=dump, check=True)
    (home / "tribunal.db").unlink()
    (marker,) = home.glob("keys/*.store")
    marker.write_text(re.sub("//.*@", "//", url))
    patch.setenv("TRIBUNAL_DATABASE_URL", url)
    return url


def turn_clock_back(release, patch):
    """Go back to when the answers were given, since a deadline that was due is overdue by now."""
    since = time.time_ns() - int((release / ANSWERED).read_text())
    clock = SimpleNamespace(time_ns=lambda: time.time_ns() - since)
    patch.setattr("tribunal.hearing.writer.time", clock)


def printed(*arguments, codes=(0,)):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code in codes, f"{arguments}: {done.output}"
    return done.stdout


def answer(command):
    return json.loads(printed(*command.split(), "--json", codes=(0, 1)))


def steady(release, commands, scratch, patch):
    """Run the commands on two copies, and keep what is neither prose nor differs between them."""
    rounds = []
    (release / ANSWERED).write_text(f"{time.time_ns()}\n")
    for name in ("first", "second"):
        (scratch / name).mkdir()
        unpack(release, scratch / name, patch)
        rounds.append({command: answer(command) for command in commands})
    return _shared(*rounds)


def _shared(one, other, prose=False):
    if isinstance(one, dict):
        keys = (key for key in one if key in other)
        return {key: _shared(one[key], other[key], prose or key in PROSE) for key in keys}
    if isinstance(one, list) and len(one) == len(other):
        return [_shared(*pair, prose) for pair in zip(one, other, strict=True)]
    return one if one == other and not (prose and " " in str(one)) else _any(one)


def _any(value):
    return f"any {type(value).__name__}"


def lost(kept, now, place=""):
    """List what an answer had and no longer has. It may have gained keys, and findings."""
    if isinstance(kept, dict) and isinstance(now, dict):
        gone = [f"{place}.{key} is gone" for key in kept if key not in now]
        shared = (key for key in kept if key in now)
        return gone + [it for key in shared for it in lost(kept[key], now[key], f"{place}.{key}")]
    if isinstance(kept, list) and isinstance(now, list):
        if len(kept) == len(now):
            return lost(dict(enumerate(kept)), dict(enumerate(now)), place)
        rest = iter(now)
        found = (any(not lost(item, other) for other in rest) for item in kept)
        return [] if place.endswith(GROWING) and all(found) else [f"{place} has other items"]
    return [] if kept in (now, _any(now)) else [f"{place} was {kept!r:.80}, and is {now!r:.80}"]
