"""Tools that install, run and remove packages."""

import os
import re

from tribunal.guard.analysis.invoke import Call
from tribunal.guard.analysis.marks import exact

_OWN_PACKAGE = r"(?i)tribunal(\[.*\])?([=@<>~!].*)?"


def remove_package(call: Call) -> None:
    if any(re.fullmatch(_OWN_PACKAGE, word) for word in call.operands) or call.has("--all"):
        call.note("guard.tamper")


def run_package(call: Call) -> None:
    """`npx`, `uvx` and the like run a program, and first fetch it if the project lacks it."""
    if call.operands:
        name = re.sub(r"(?<=.)(\[.*\])?(@|==).*|\[.*\]$", "", call.operands[0])
        tools = f"{call.effects.places.project}/node_modules/.bin/{name}"
        installed = name == call.operands[0] and exact(tools) and os.path.exists(tools)
        if call.name in ("uvx", "uv", "pipx") or not installed:
            call.note("package.add")
        call.operands = [name, *call.operands[1:]]


def install_project(call: Call) -> None:
    """`pip install .` installs what the project declares."""
    call.operands = [word for word in call.operands if not re.fullmatch(r"\.(\[[\w,-]+\])?", word)]


def uv_pip(call: Call) -> None:
    call.rule, call.operands = "read.only", ["pip", *call.operands]
