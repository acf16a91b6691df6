"""Programs that pack and unpack archives."""

import re

from tribunal.guard.analysis.invoke import Call
from tribunal.guard.analysis.marks import ANY, derived


def tar(call: Call) -> None:
    first = call.argv[1] if call.argv[1:] else ""
    if first.isalpha():  # The old form: letters first, then their values in order.
        rest, argv = call.argv[2:], [call.argv[0]]
        for letter in first:
            argv += [f"-{letter}", *([rest.pop(0)] if letter in "fCITXFb" and rest else [])]
        call.run(argv + rest)
        return
    archives = call.values("-f", "--file") or ["-"]
    remote = any(re.match(r"[^/]+:", archive) for archive in archives)
    if call.has("-t", "--list", "-x", "--extract", "--get", "-d"):
        for archive in archives:
            call.act("read", archive)
        if call.has("-t", "--list", "-d", "-O"):
            call.rule = "read.only"
        else:
            unpack(call)
    else:
        for path in call.operands:
            call.act("send" if remote else "read", path)
            if call.has("--remove-files"):
                call.act("delete", path)
        for archive in (name for name in archives if name != "-"):
            call.effects.act("write", archive, call.flow[0][0].cwd, derived(*call.contents))
    if remote:
        call.note("network.use")


def unpack(call: Call) -> None:
    """An archive can hold any names, so it is routine only where no hook or setting can land."""
    if call.rule == "read.only":
        return
    call.act("write", f"./{ANY}_")
    places = call.effects.places
    if places.vital(call.state.cwd) and call.state.cwd != places.home:
        call.note("system.change")
    elif places.project and f"{places.project}/".startswith(call.state.cwd + "/"):
        call.note("project.overwrite")


def archiver(call: Call) -> None:
    """`7z l`, `jar tf` and `ar t` list an archive. Whatever else these do is not followed."""
    if re.fullmatch(r"(l|tv?f?) \w[\w./-]*", " ".join(call.argv[1:])):
        call.rule, call.roles = "read.only", ["text", "read"]
