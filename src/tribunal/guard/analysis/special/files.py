"""Programs that read, copy, link and change files."""

import os
import re

from tribunal.guard.analysis.invoke import Call
from tribunal.guard.analysis.marks import ANY, UNKNOWN, exact, opaque


def cat(call: Call) -> None:
    contents = [call.act("read", path) for path in call.operands or ["-"]]
    call.roles = ["text*"]
    call.output = "".join(contents) + (UNKNOWN if call.reading.options or not any(contents) else "")


def tee(call: Call) -> None:
    call.output = call.stdin or UNKNOWN
    for path in call.operands:
        call.act("write", path, call.output)


def copy(call: Call) -> None:
    """`cp`, `mv`, `ln` and `install`: each source lands at the target, or under it."""
    folders = call.values("-t", "--target-directory")
    sources = call.operands[:]
    target = folders[-1] if folders else sources.pop() if sources[1:] else "."
    for mode in call.values("-m", "--mode"):
        _mode(call, mode)
    places, cwd = call.effects.places, call.state.cwd
    place = places.locate(target, cwd)
    is_folder = place.path in call.effects.made or (exact(place.path) and os.path.isdir(place.path))
    into = bool(folders or sources[1:]) or is_folder or target.endswith("/")
    if call.has("-T", "--no-target-directory"):
        into = False
    for source in sources:
        landing = f"{target}/{os.path.basename(source.rstrip('/'))}" if into else target
        origin = places.locate(source, cwd)
        content = call.act("read", source)
        if call.name == "mv":
            call.act("move", source)
            if place.kind == "stream":
                call.act("delete", source)
        if re.search(r"/bin/\w*sh$", origin.path):
            call.note("shell.escape")  # A shell under another name.
        elif origin.path.endswith("/bin/tribunal"):
            call.note("guard.possible")
        call.act("write", landing, content)
        at = places.locate(landing, cwd, follow=False).path
        is_tree = call.name != "cp" or call.has("-r", "-R", "-a", "--recursive", "--archive")
        sensitive = at == places.project or os.path.basename(at) in (".github", ".vscode")
        if is_tree and (sensitive or (origin.kind != "project" and ANY in os.path.basename(at))):
            call.note("project.overwrite", at)
        if call.name == "ln" or call.has("-s", "-l", "--link", "--symbolic-link"):
            symbolic = call.has("-s", "--symbolic")
            places.links[at] = source if symbolic else origin.path
            call.act("use", at)
        elif places.locate(source, cwd, follow=False).path != origin.path:
            places.links[at] = origin.path  # The copy of a link may be a link.


def chmod(call: Call) -> None:
    words = [word for word in call.operands if not re.fullmatch(r"-[Rvfch]+|--[a-z-]*", word)]
    deep = any(re.fullmatch(r"-[vfch]*R[vfch]*|--rec\w*", word) for word in call.operands)
    setting, *files = words or [""]
    if call.name == "chmod":
        _mode(call, setting)
    else:
        call.note("privilege.gain" if re.match(r"(root|0)\b", setting) else "program.unknown")
    for path in files:
        call.act("alter" if deep or call.effects.places.vital(path) else "write", path, "")


def _mode(call: Call, mode: str) -> None:
    if re.fullmatch(r"0*[4-7][0-7]{3}|0*[23][0-7][1357][1357]", mode) or re.search(
        r"[+=][rwxXt]*s", mode
    ):
        call.note("privilege.gain")
    elif re.fullmatch(r"[0-7]{2,3}[2367]", mode) or re.search(r"[oa][ug]{0,2}[+=][rxXst]*w", mode):
        call.note("permission.wide")
    elif not re.fullmatch(r"[0-7]{3,4}|([ugoa]*[-+=][rwxXst]*,?)+", mode):
        call.note("option.unknown")


def dd(call: Call) -> None:
    settings = dict(word.partition("=")[::2] for word in call.operands)
    if "if" in settings:
        call.act("read", settings["if"])
    if "of" in settings:
        call.act("write", settings["of"])


def rmdir(call: Call) -> None:
    """Only an empty folder goes, so nothing is lost in the project."""
    kinds = {call.effects.places.locate(path, call.state.cwd).kind for path in call.operands}
    if kinds == {"project"} and not call.reading.options:
        call.roles = ["write*"]


def mktemp(call: Call) -> None:
    folders = call.values("-p", "--tmpdir")
    template = "".join(call.operands[:1])
    if not folders and template and not call.has("-t", "--tmpdir"):
        path = template
    else:
        folder = folders[-1] if folders else call.state.variables.get("TMPDIR", "/tmp")
        path = f"{folder}/{template or 'tmp.XXXXXXXXXX'}"
    path += str(len(call.effects.made))
    call.act("make", path)
    call.output = path + "\n"


def path_name(call: Call) -> None:
    if len(call.operands) == 1 and not opaque(call.operands[0]):
        path = call.operands[0]
        if call.name in ("basename", "dirname") and not call.reading.options:
            split = os.path.split(path.rstrip("/") or "/")
            call.output = (split[call.name == "basename"] or ".") + "\n"
        elif call.name == "realpath" and not call.reading.options:
            call.output = call.effects.places.locate(path, call.state.cwd).path + "\n"
