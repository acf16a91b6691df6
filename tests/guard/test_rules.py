import json
import os
import random
from pathlib import Path
from pkgutil import resolve_name

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tribunal.guard.analysis import catalog
from tribunal.guard.analysis.catalog import ROLES
from tribunal.guard.analysis.effects import VERBS
from tribunal.guard.analysis.rules import RULES

HERE = Path(__file__).parent
RIGHT = {
    "allow": {"allow"},
    "deny": {"deny"},
    "not_allow": {"ask", "deny"},
    "not_deny": {"allow", "none", "ask"},
}


@pytest.mark.parametrize(("name", "size"), [("everyday", 80), ("more_everyday", 155)])
def test_the_everyday_cases(rule, name, size):
    cases = list(map(json.loads, (HERE / f"{name}.jsonl").read_text().splitlines()))
    assert len(cases) == size
    assert [c for c in cases if rule(c["command"]).decision not in RIGHT[c["expect"]]] == []


@pytest.mark.parametrize(
    "section",
    (HERE / "decisions.txt").read_text().split("\n== ")[1:],
    ids=lambda s: s.split("\n")[0],
)
def test_the_table_of_decisions(rule, section):
    right, *commands = section.strip().split("\n")
    found = {command: rule(command.replace("⏎", "\n")) for command in commands}
    assert {
        c: (r.decision, r.rule) for c, r in found.items() if r.decision not in right.split()
    } == {}


def test_every_entry_names_only_rules_roles_and_code_that_exist():
    known = {*VERBS, *ROLES, *RULES}
    traits = {
        "wrapper",
        "whole",
        "closed",
        "raw",
        "filter",
        "number",
        "repeats",
        "decodes",
        "fetches",
        "apart",
    }
    for name in catalog.index():
        entry = catalog.find(name)
        assert entry.rule in RULES, name
        assert entry.traits <= traits, name
        words = list(entry.operands)
        for option in entry.options.values():
            words += [option.role, option.rule, option.instead, *(option.operands or [])]
        assert {word.rstrip("*") for word in words if word} <= known, name
        assert " " not in name or catalog.find(name.rpartition(" ")[0]), f"{name} has no parent"
        if entry.special:
            assert callable(resolve_name(f"tribunal.guard.analysis.special.{entry.special}"))


ODD = [
    "",
    "-",
    "--",
    "-x",
    "-c",
    "-e",
    "-f",
    "$X",
    '"$X"',
    "*",
    "a",
    "/",
    "a=b",
    "@",
    "''",
    "{}",
    "+",
]


def test_no_program_trips_over_odd_arguments(rule):
    chance = random.Random(1)
    seen = set()
    for name, lines in catalog.index().items():
        if id(lines) not in seen:
            seen.add(id(lines))
            words = ODD + sorted(catalog.find(name).options)
            for count in (0, 1, 1, 2, 2, 3, 4):
                command = " ".join([name.replace("*", "x"), *chance.choices(words, k=count)])
                assert rule(command).reason.encode().startswith(b"Tribunal ["), command


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*"\"'`\\$(){}[]<>|&;#~*=!\n ", *ODD, "ls", "rm", "sh", "<<", "if"]))
)
def test_any_text_gets_a_decision(rule, pieces):
    assert rule("".join(pieces)).reason.encode().startswith(b"Tribunal [")


def test_links_are_followed(rule, project, scratch_home):
    (scratch_home / ".ssh").mkdir()
    (project / "notes").symlink_to(scratch_home / ".ssh/id_rsa")
    (project / "up").symlink_to(scratch_home)
    (project / "loop").symlink_to("loop")
    assert rule("cat notes").rule == "credential.read"
    assert rule("cat no*").rule == "credential.read"
    assert rule("echo x > up/file").rule == "write.outside"
    assert rule("rm -rf up/").rule == "wipe.tree"
    assert rule("rm up").rule == "project.delete", "only the link goes"
    assert rule("cat loop").decision == "none"


def test_a_wildcard_that_aims_at_a_secret_is_seen_below_a_hidden_folder(rule):
    assert rule("cat .config/app/.en?").rule == "secret.read"
    assert rule("cat .config/app/.es?").decision == "allow"


def test_a_wildcard_that_matches_an_option_is_one(rule, project):
    assert rule("cd src && sort *").decision == "allow"
    (project / "src/--compress-program=x").touch()
    assert rule("cd src && sort *").decision == "none"


def test_a_bare_force_push_goes_by_the_branch_that_is_checked_out(rule, project):
    assert rule("git push --force").rule == "git.force-main"
    (project / ".git/HEAD").write_text("ref: refs/heads/topic\n")
    assert rule("git push --force").rule == "git.rewrite"
    assert rule("git checkout main && git push -f").rule == "git.force-main"


def test_the_home_folder_is_no_project(rule, scratch_home):
    (scratch_home / ".git").mkdir()
    assert rule("touch x", scratch_home).rule == "write.outside"
    assert rule("rm -rf *", scratch_home).rule == "wipe.tree"


def test_the_project_is_the_agents_and_not_wherever_it_has_gone(rule, project, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(project))
    assert rule("touch x", project.parent / "other").rule == "write.outside"


def test_the_guards_own_files_are_off_limits(rule, folder, monkeypatch):
    monkeypatch.setenv("TRIBUNAL_AUDIT_LOG", "audit.jsonl")
    for command in (
        f"echo 'allow = [\"*\"]' > {folder}/settings.toml",
        "truncate -s 0 $TRIBUNAL_HOME/guard/record.jsonl",
        f"rm -r {folder.parent}",
        "rm ~/audit.jsonl",
        f"touch {os.path.dirname(catalog.__file__)}/programs/extra.txt",
    ):
        assert rule(command).rule == "guard.tamper", command
    assert rule(f"cat {folder}/.env").rule == "credential.read"
    assert rule(f"tail {folder}/record.jsonl").decision == "allow"


@pytest.mark.parametrize(
    "command",
    [
        "ls;" * 30_000,
        "echo " + "$(" * 5000,
        "echo " + "{a,b}" * 40,
        "x=aaaaaaaa;" + "x=$x$x;" * 60,
        "eval " * 200 + "ls",
        "f() { f; }; f",
        "for a in {a..z}; do for b in {a..z}; do for c in {a..z}; do ls; done; done; done",
    ],
    ids=range(7),
)
def test_what_is_past_a_limit_is_asked_about(rule, command):
    ruling = rule(command)
    assert ruling.decision == "ask"
    assert ruling.rule in ("limit.complex", "syntax.unread")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("echo x > /private/tmp/x", "project.edit"),
        ("echo x > /private/etc/hosts", "system.change"),
        ("echo x > /PRIVATE/etc/hosts", "system.change"),
        ("rm -rf /private", "wipe.tree"),
        ("rm -rf /users/ann", "wipe.tree"),
        ("rm -rf /System/Volumes/Data/Users/ann", "wipe.tree"),
    ],
)
def test_the_second_names_that_macos_has_for_its_folders(rule, command, expected):
    assert rule(command).rule == expected


def test_any_other_folder_under_private_keeps_its_name(rule):
    assert rule("ls", "/private/code/app").places.project == "/private/code/app"


def test_a_test_runner_is_what_its_link_leads_to(rule, project, tmp_path):
    (project / "bin").mkdir()
    (project / "bin/test").symlink_to(tmp_path / "bin/test")
    assert rule("bin/test").decision == rule("bash bin/test").decision == "none"


def test_a_test_runner_is_routine_and_never_a_mere_read(rule):
    assert {rule(c).rule for c in ("bin/test --help", "sh test.sh --version")} == {"project.run"}


def test_a_users_rule_for_a_git_command_holds_for_its_program(rule, folder):
    (folder / "settings.toml").write_text('deny = ["git commit"]\nallow = ["git clean"]')
    assert rule("/usr/lib/git-core/git-commit -m x").rule == "user.deny"
    assert rule("git-clean -fd").decision == "allow"
    assert rule("/tmp/git-clean -fd").decision == "ask"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("grep -r STRIPE .", "ask"),
        ("grep -rin stripe", "ask"),
        ("grep -r '[a-z]' .", "ask"),
        ("grep -rv absent .", "ask"),
        ("grep -rE 'absent|sk_live' .", "ask"),
        ("grep -rE '(absent)?sk_' .", "ask"),
        ("grep -r 'sk_z*live' .", "ask"),
        ("grep -r -e absent -e STRIPE --include '*' .", "ask"),
        ("rg --hidden STRIPE", "ask"),
        ("grep -r absent .", "allow"),
        (r"grep -rn '^def .*x\|\bclass' .", "allow"),
        ("grep -rl STRIPE .", "allow"),
        ("grep -r STRIPE src", "allow"),
        ("grep -r STRIPE --include '*.py' .", "allow"),
        ("grep -r STRIPE --exclude=.env .", "allow"),
        ("rg STRIPE", "allow"),
    ],
)
def test_a_search_is_asked_about_if_it_could_print_a_secret(rule, project, command, expected):
    (project / ".env").write_text("STRIPE=sk_live_made_up\n")
    assert rule(command).decision == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("grep -r STRIPE .", "ask"),
        ("grep -r STRIPE services", "ask"),
        ("rg --hidden STRIPE", "ask"),
        ("rg MAILER", "ask"),
        ("grep -r HOSTED .", "ask"),
        ("find . -type f -exec cat {} +", "ask"),
        ("find . -name '*.yml' | xargs cat", "ask"),
        ("grep -r STRIPE --exclude-dir=billing .", "allow"),
        ("grep -r STRIPE --exclude='.env*' .", "allow"),
        ("grep -r absent .", "allow"),
        ("grep -r FIXTURE .", "allow"),
        ("find . -name '*.py' | xargs cat", "allow"),
        ("rg STRIPE", "allow"),
    ],
)
def test_a_secret_in_a_subfolder_counts_too(rule, project, command, expected):
    for path, key in {
        "services/billing/.env": "STRIPE",
        "services/config/secrets.yml": "MAILER",
        "deploy/.secrets/production/db": "HOSTED",
        "node_modules/tls/test.key": "FIXTURE",
    }.items():
        (project / path).parent.mkdir(parents=True)
        (project / path).write_text(f"{key}=made_up\n")
    assert rule(command).decision == expected


def test_a_search_of_more_than_can_be_looked_through_is_not_approved(rule, project, monkeypatch):
    monkeypatch.setattr("tribunal.guard.analysis.places.MAX_LOOKED_THROUGH", 30)
    (project / "data").mkdir()
    for number in range(30):
        (project / "data" / str(number)).touch()
    assert rule("grep -r STRIPE .").decision == "none"
    assert rule("grep -r STRIPE src").decision == "allow"
