"""Living with the guard: installing it, explaining it, and reading its record.

These take no `Court`, whose settings come partly from the working folder.
"""

import asyncio
import json
import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from tribunal.errors import InputError, TribunalError
from tribunal.guard import audit, client, paths, record
from tribunal.guard.analysis.places import Places
from tribunal.guard.analysis.rules import LEVELS, RULES
from tribunal.guard.control import tell_residents
from tribunal.guard.hosts import Request
from tribunal.guard.install import AGENTS, SettingsFile, hook_command, settings_file
from tribunal.guard.policy import Policy
from tribunal.guard.ruling import Ruling

Scope = Literal["user", "project"]


class Change(NamedTuple):
    path: Path
    changed: bool
    advice: str


class Met(msgspec.Struct):
    rule: str
    level: str
    subject: str


class Explanation(msgspec.Struct):
    decision: str
    """`allow`, `ask`, `deny`, `none`, or `judges` if they would decide and were not asked."""
    layer: int | None
    rule: str
    reason: str
    project: str | None
    effects: list[str]
    rules: list[Met]
    votes: list[dict[str, Any]]


class Symptom(msgspec.Struct):
    check: str
    ok: bool
    detail: str


def install_guard(agent: str, scope: Scope) -> Change:
    file = _settings(agent, scope)
    file.add(shlex.join(hook_command()))
    return Change(file.path, file.save(), AGENTS[agent].advice)


def uninstall_guard(agent: str, scope: Scope) -> Change:
    file = _settings(agent, scope)
    file.remove()
    return Change(file.path, file.save(), "")


def stop_guard() -> list[int]:
    """Stop the resident processes, and return their ids. The next command starts one again."""
    return tell_residents(paths.guard_folder(os.environ), "stop")


def anchor_guard() -> None:
    """Enter the record's head in the signed log, if there is a record."""
    from tribunal.guard.anchor import anchor

    anchor(Path(paths.data_home(os.environ)))


def check_command(command: str, cwd: Path, ask_judges: bool = False) -> Explanation:
    """Say what the guard makes of a command. Nothing is run or recorded."""
    request = Request("claude", os.path.abspath(cwd))
    request.command = command
    ruling = Ruling(request, client.relevant_environment())
    waiting = ruling.needs_judges
    if waiting and ask_judges:
        from tribunal.guard.judges import hear_once

        ruling.accept(asyncio.run(hear_once(ruling)))
    found = ruling.analysis.findings
    return Explanation(
        "judges" if waiting and not ask_judges else ruling.decision,
        3 if waiting else ruling.layer,
        ruling.rule,
        ruling.reason,
        ruling.places.project,
        ruling.effects(),
        [Met(rule, LEVELS[RULES[rule][0]], ruling.excerpt(on, 200)) for rule, on in found[:40]],
        ruling.hearing.votes if ruling.hearing else [],
    )


def recent_decisions(
    most: int, decision: str | None = None, before: int | None = None
) -> list[dict[str, Any]]:
    """Return the latest decisions, oldest first, each with its `seq` and its time as `ts`."""
    events = record.events_backwards(os.path.join(paths.guard_folder(os.environ), paths.RECORD))
    events = (event for event in events if before is None or event["seq"] < before)
    wanted = (event for event in events if decision in (None, event["payload"].get("decision")))
    return [{"seq": e["seq"], "ts": e["ts"], **e["payload"]} for e in islice(wanted, most)][::-1]


def examine_guard() -> list[Symptom]:
    """Check everything that the guard needs. No model is called."""
    symptoms = []
    checks = {"hook": _hook, "agents": _agents, "settings": _policy, "record": _record}
    for name, check in checks.items():
        try:
            symptoms += list(check())
        except (TribunalError, OSError, subprocess.TimeoutExpired) as error:
            symptoms.append(Symptom(name, False, str(error)))
    alive = tell_residents(paths.guard_folder(os.environ), "status")
    state = f"running as process {', '.join(map(str, alive))}" if alive else "starts on demand"
    return [*symptoms, Symptom("resident", True, state)]


def _project() -> str | None:
    return Places(os.getcwd(), None, os.environ).project


def _settings(agent: str, scope: Scope) -> SettingsFile:
    project = _project() if scope == "project" else None
    if scope == "project" and project is None:
        raise InputError(f"{os.getcwd()} is not in a project. Go to one, or use --scope user.")
    return SettingsFile(agent, settings_file(agent, Path(project) if project else None, os.environ))


def _hook() -> Iterator[Symptom]:
    """Put two commands to the real hook, with a record of its own that is then thrown away."""
    for command, expected in (("git status", "allow"), ("rm -rf ~", "deny")):
        request = json.dumps({"tool_name": "Bash", "tool_input": {"command": command}})
        with tempfile.TemporaryDirectory() as folder:
            environment = {"TRIBUNAL_HOME": f"{folder}/data", "TRIBUNAL_GUARD_RESIDENT": "0"}
            done = subprocess.run(
                hook_command(),
                input=request,
                capture_output=True,
                text=True,
                cwd=folder,
                env=environment | {"HOME": paths.user_home(os.environ)},
                timeout=30,
            )
        if f'"permissionDecision": "{expected}"' not in done.stdout:
            raise TribunalError(f"`{command}` did not get {expected}: {done.stdout}{done.stderr}")
    yield Symptom("hook", True, f"{hook_command()[-1]} allows a read and denies a wipe")


def _agents() -> Iterator[Symptom]:
    project, found = _project(), False
    files = [(a, settings_file(a, None, os.environ)) for a in AGENTS]
    if project:
        files += [(a, settings_file(a, Path(project), os.environ)) for a in AGENTS]
        files.append(("claude", Path(project, ".claude", "settings.json")))
    for agent, path in files:
        try:
            file = SettingsFile(agent, path)
        except InputError as error:
            yield Symptom(
                agent, "tribunal-guard" not in path.read_text(errors="replace"), str(error)
            )
            continue
        if file.document.get("disableAllHooks"):
            yield Symptom(agent, False, f"{path} sets disableAllHooks, which turns the guard off")
        for command in file.commands():
            found = True
            programs = [word for word in shlex.split(command) if word[0] != "-" and "=" not in word]
            if all(os.path.isabs(word) and os.path.exists(word) for word in programs):
                yield Symptom(agent, True, f"installed in {path}")
            else:
                fix = f"Run `tribunal guard install --agent {agent}` again."
                yield Symptom(agent, False, f"{path} names no absolute path that exists. {fix}")
    if not found:
        yield Symptom("agents", False, "No agent has the hook. Run `tribunal guard install`.")


def _policy() -> Iterator[Symptom]:
    policy = Policy(client.relevant_environment(), _project())
    sources = ", ".join(policy.sources) or f"none in {policy.folder}"
    yield Symptom("settings", True, f"{'strict' if policy.strict else 'default'} preset; {sources}")
    if policy.ignored:
        names = ", ".join(policy.ignored)
        yield Symptom(
            "settings", False, f"A project can only tighten, so these are ignored: {names}"
        )
    if not policy.judges:
        yield Symptom("judges", True, "off: risky commands are asked about, unknown ones left open")
    for judge in policy.judges:
        from tribunal.guard.judges import endpoint_of

        keyless = endpoint_of(judge).needs_key and not judge.key
        lack = f"; set {judge.name.upper()}_API_KEY" if keyless else ""
        yield Symptom(
            "judges", not keyless, f"{judge.name}: {judge.model} at {judge.base_url}{lack}"
        )


def _record() -> Iterator[Symptom]:
    path = audit.record_path(Path(paths.data_home(os.environ)))
    if not path.exists() or not path.stat().st_size:
        yield Symptom("record", True, f"no decision yet; they will go to {path}")
        return
    verified = audit.verify_record(path.read_bytes())
    failed = [finding.detail for finding in verified.findings if finding.status == "failed"]
    yield Symptom("record", not failed, f"{path}: {(failed or [verified.findings[0].detail])[0]}")
