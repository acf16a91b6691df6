"""What is published: its files and its dependencies. stranger.py installs and uses it."""

import ast
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import needs
from tests.support.needs import ROOT
from tribunal.release import VERSION

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
FOR_USERS = PROJECT["dependencies"] + [
    it for extra, wanted in EXTRAS.items() if extra not in ("dev", "fuzz") for it in wanted
]
SOURCE = ROOT / "src"


def build(target, folder):
    out = Path(target).resolve()
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", out]
    subprocess.run(command, cwd=folder, check=True)
    (archive,) = out.iterdir()
    return archive


def test_the_sdist_builds_a_wheel_of_the_whole_package_and_nothing_else():
    with tarfile.open(build("sdist", ROOT)) as sdist:
        sdist.extractall("unpacked", filter="data")
    (unpacked,) = Path("unpacked").iterdir()
    needed = {"LICENSE", "PKG-INFO", "README.md", "pyproject.toml", "scripts", "src"}
    assert {path.name for path in unpacked.iterdir()} - {".gitignore"} == needed
    with zipfile.ZipFile(build("wheel", unpacked)) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = (path for path in SOURCE.rglob("*") if path.is_file() and path.suffix != ".pyc")
    hook = f"tribunal-{VERSION}.data/scripts/tribunal-guard"
    assert held == {hook, *(path.relative_to(SOURCE).as_posix() for path in files)}


def imported_packages():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_dependencies_are_exactly_what_the_source_imports():
    needs.ocr()
    outside = set(imported_packages()) - sys.stdlib_module_names - {"tribunal"}
    outside.discard("compression")  # It is in the standard library from 3.14.
    outside.add("tzdata")  # `zoneinfo` reads it on a system that has no zones of its own.
    providers = packages_distributions() | {"azure": ["azure-identity"], "google": ["google-auth"]}
    declared = map(Requirement, FOR_USERS)
    assert {canonicalize_name(providers[name][0]) for name in outside} == {
        canonicalize_name(requirement.name) for requirement in declared
    }


def test_every_dependency_is_pinned_to_a_version_that_it_admits():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = dict(re.fullmatch(r"([\w.-]+)==([\w.]+)", line).groups() for line in lines)
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    for wanted in map(Requirement, FOR_USERS + EXTRAS["dev"]):
        if wanted.name != "tribunal":
            assert pins[canonicalize_name(wanted.name)] in wanted.specifier, wanted
