"""Programs that talk to other machines."""

import os
import re

from tribunal.guard.analysis.guessing import look_over_input, starts_shell
from tribunal.guard.analysis.invoke import Call
from tribunal.guard.analysis.marks import FETCHED, SECRET, derived
from tribunal.guard.analysis.special import roles


def download(call: Call) -> None:
    """Remember which files hold what was fetched, in case they are run next."""
    files = call.values("-o", "--output") if call.name == "curl" else call.values("-O")
    files += call.values("--output-document")
    if not files and (call.name != "curl" or call.has("-O", "--remote-name")):
        files = [os.path.basename(url.partition("?")[0]) or "index.html" for url in call.operands]
    for path in files:
        call.act("write", path, derived(FETCHED))
    request(call)


def request(call: Call) -> None:
    if {"DELETE", "PUT", "PATCH"} & set(map(str.upper, call.values("-X", "--request", "--method"))):
        call.note("remote.change")


def _sends_input(call: Call) -> None:
    if call.stdin is not None:
        call.note("secret.send" if SECRET in call.stdin else "network.upload")


def socket(call: Call) -> None:
    """`nc` and its kin join their input and output to a peer."""
    _sends_input(call)
    if any(map(starts_shell, call.argv[1:])):
        call.note("shell.reverse")


def socat(call: Call) -> None:
    socket(call)
    peer = any(
        re.match(r"(?i)tcp|udp|openssl|ssl|sctp|socks|proxy", word) for word in call.operands
    )
    for word in call.operands:
        kind, _, rest = word.partition(":")
        if kind.lower() in ("exec", "system", "shell"):
            call.note("shell.reverse" if peer else "shell.escape")
        elif kind.lower() in ("file", "open", "gopen", "create") or word.startswith("/"):
            path = (rest or word).partition(",")[0]
            call.act("write" if call.operands[0] != word else "send" if peer else "read", path)


def ssh(call: Call) -> None:
    command = " ".join(call.operands[1:])
    if call.stdin and SECRET in call.stdin:
        call.note("secret.send")
    for word in call.operands[1:]:
        roles.data(call, word)
    if command:
        call.remotely(lambda: call.script(command))
    elif call.stdin is not None:
        call.remotely(lambda: call.run(["sh"]))
    elif not call.has("-T", "-G", "-V", "-N"):
        call.note("remote.shell")


def transfer(call: Call) -> None:
    """`scp`, `rsync` and the like copy sources to a target, any of which may be remote."""
    *sources, target = call.operands or [""]
    outward = is_remote(target)
    for source in sources:
        if is_remote(source):
            call.note("network.use")
            call.contents.append(FETCHED)
        else:
            call.act("send" if outward else "read", source)
            if call.has("--remove-source-files"):
                call.act("delete", source)
    deletes = any(name.startswith("--del") for name, _, _ in call.reading.options)
    if outward:
        call.note("remote.change" if deletes else "network.use")
    elif sources:
        call.act("delete" if deletes else "write", target)
        for source in sources:
            call.act("write", f"{target}/{os.path.basename(source.rpartition(':')[2])}")
            if source.endswith(("/", "/.")):
                call.note("project.overwrite")


def is_remote(word: str) -> bool:
    return bool(re.match(r"[^/]+:", word))


def serve(call: Call) -> None:
    """A file server offers the folder that it is given, or else the one that it runs in."""
    if not any(option and option.role == "send" for _, option, _ in call.reading.options):
        call.act("send", ".")


def mail(call: Call) -> None:
    _sends_input(call)
    look_over_input(call)
