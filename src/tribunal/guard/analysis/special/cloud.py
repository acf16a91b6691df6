"""Containers, clusters and cloud services."""

import re

from tribunal.guard.analysis.guessing import look_over
from tribunal.guard.analysis.invoke import Call
from tribunal.guard.analysis.marks import SECRET, derived
from tribunal.guard.analysis.special.network import is_remote, transfer

_DESTROYS = frozenset(
    {"rm", "rb", "delete", "destroy", "terminate", "purge", "drop", "remove", "reset", "prune"}
    | {"uninstall", "deregister", "wipe", "truncate", "flush", "fresh"}
)
_CHANGES = frozenset(
    {"create", "put", "update", "modify", "apply", "deploy", "set", "add", "attach", "detach"}
    | {"stop", "start", "restart", "reboot", "scale", "publish", "push", "upgrade", "install", "up"}
    | {"rollback", "import", "invoke", "authorize", "revoke", "disable", "enable", "merge", "run"}
)


def container(call: Call) -> None:
    """A container that is handed the host's files or powers is as good as root on the host."""
    for mount in call.values("-v", "--volume", "--mount"):
        found = re.search(r"(?:source|src)=([^,]*)", mount)
        source = found[1] if found else mount.partition(":")[0]
        if "/" in source:
            place = call.effects.places.locate(source, call.state.cwd)
            if call.effects.places.vital(place.path) or source.endswith("docker.sock"):
                call.note("privilege.gain")
            call.act("use", source)
    if "host" in call.values("--pid") or {"ALL", "SYS_ADMIN"} & set(call.values("--cap-add")):
        call.note("privilege.gain")


def compose(call: Call) -> None:
    call.operands = ["docker-compose", *call.operands]


def cloud(call: Call) -> None:
    """Cloud tools have thousands of commands, named with a few verbs."""
    verbs = [part for word in call.operands[:5] for part in re.split("[-:]", word)[:2]]
    line = " ".join(call.operands)
    if re.search(
        r"get-secret|secrets? .*(access|show)|(print|get)-.*token|auth token|export-cred", line
    ):
        call.note("secret.read")
        call.output = derived(SECRET)
    if _DESTROYS.intersection(verbs):
        call.note("data.loss")
    elif {"cp", "sync", "copy", "rsync", "mv"}.intersection(verbs[:3]) and call.operands[2:]:
        call.operands = call.operands[-2:]
        transfer(call)
    elif _CHANGES.intersection(verbs):
        call.note("remote.change")
    look_over(call, [word for word in call.operands if not is_remote(word)])


def kubectl_get(call: Call) -> None:
    if any(re.search(r"(?i)\bsecrets?\b", word) for word in call.operands):
        call.note("secret.read")
        call.output = derived(SECRET)
