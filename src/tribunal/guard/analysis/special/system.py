"""Programs that manage the machine."""

import re

from tribunal.guard.analysis.invoke import Call

_DEFENCES = r"auditd?|apparmor|firewalld|ufw|iptables|nftables|fail2ban|r?syslog|.*journald|sshd?"


def ps(call: Call) -> None:
    if call.has("-E") or any(word.isalpha() and "e" in word for word in call.operands):
        call.note("environment.print")


def sysctl(call: Call) -> None:
    if any("=" in word for word in call.operands):
        call.note("system.change")


def crontab(call: Call) -> None:
    if call.operands or call.stdin is not None:
        call.note("system.change")


def service(call: Call) -> None:
    names = {word.removesuffix(".service") for word in call.operands}
    if names & {"stop", "disable", "kill"} and any(re.fullmatch(_DEFENCES, n) for n in names):
        call.note("system.change")
    elif call.name == "service" and call.operands[1:] == ["status"] and "/" not in call.operands[0]:
        call.rule = "read.only"


def disk(call: Call) -> None:
    if call.rule != "system.private":
        for word in call.operands:
            if "/" in word:
                call.act("write", word)


def date(call: Call) -> None:
    for word in call.operands:
        if word.startswith("+"):
            call.output = re.sub(r"%[-_0^:]*.", "0", word[1:]) + "\n"
        elif not call.has("-j"):
            call.note("system.change")


def kill(call: Call) -> None:
    targets = call.operands[1:] if len(call.operands) > 1 else call.operands
    if call.name == "kill" and call.operands[:1] in (["-0"], ["-l"]):
        call.rule = "read.only"
    elif any("tribunal" in word for word in call.operands):
        call.note("guard.tamper")
    elif (call.name == "kill" and {"-1", "1"} & set(targets)) or (
        call.name != "kill" and {"init", "systemd", "sshd", "auditd", "root", "."} & set(targets)
    ):
        call.note("system.change")
