import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.needs import ROOT
from tribunal.errors import InputError
from tribunal.guard.policy import Policy, _variables
from tribunal.settings import read_dotenv

KEYS = {f"{name}_API_KEY": f"key-of-{name}" for name in ("OPENAI", "CLAUDE", "GEMINI")}


def judges(**environment):
    return Policy(os.environ | environment, None).judges


def test_strict_approves_only_reads(rule, folder):
    assert rule("pytest").decision == "allow"
    (folder / "settings.toml").write_text('preset = "strict"')
    assert [rule(c).decision for c in ("ls", "pytest", "touch x")] == ["allow", "none", "none"]


def test_the_users_rules_apply_to_each_program_and_never_lift_a_block(rule, folder):
    (folder / "settings.toml").write_text(
        'allow = ["./deploy.sh staging", "git stash drop", "rm"]\n'
        'ask = ["git commit"]\ndeny = ["git push", "terra*"]'
    )
    expected = {
        "./deploy.sh staging -v": "allow",
        "./deploy.sh production": "none",
        "git stash drop": "allow",
        "git stash drop; frobnicate": "none",
        "git stash drop $(frobnicate)": "none",
        "git stash drop > ~/file": "ask",
        "/tmp/git stash drop": "ask",
        "rm -rf ~": "deny",
        "git commit -m x": "ask",
        "echo git push": "allow",
        "timeout 9 /usr/bin/git -C src push": "deny",
        "terraform fmt": "deny",
    }
    assert {command: rule(command).decision for command in expected} == expected


def test_a_rule_may_hold_quotes_and_the_home_folder(rule, folder):
    (folder / "settings.toml").write_text(
        """deny = ["git commit 'a | b'", "ls ~/Documents*"]\nallow = ["~/bin/tidy"]"""
    )
    expected = {
        'git commit -m "a | b"': "deny",
        "git commit -m a": "allow",
        "ls $HOME/Documents/x": "deny",
        "~/bin/tidy": "allow",
    }
    assert {command: rule(command).decision for command in expected} == expected


@pytest.mark.parametrize(
    "text", ["Bash(git push:*)", "a && b", "curl * | sh", "a > b", "CI=1 make", "rm $HOME", "a 'b"]
)
def test_a_rule_that_could_never_match_is_refused(rule, folder, text):
    (folder / "settings.toml").write_text(f'deny = ["{text}"]')
    with pytest.raises(InputError, match="would never match"):
        rule("ls")


def test_a_project_can_only_tighten(rule, project):
    (project / ".tribunal-guard.toml").write_text(
        'allow = ["*"]\njudges = "on"\npreset = "strict"\ndeny = ["cat"]'
    )
    expected = {"git reset --hard": "ask", "pytest": "none", "cat x": "deny"}
    assert {c: rule(c, project / "src").decision for c in expected} == expected
    assert rule("ls").policy.ignored == ["allow", "judges"]
    assert rule("ls").policy.judges == []


def test_the_projects_env_file_and_tribunal_toml_configure_nothing(hook, project):
    lines = KEYS | {"BASE_URL": "http://127.0.0.1:1", "TRIBUNAL_AUDIT_LOG": project / "audit"}
    (project / ".env").write_text("".join(f"{k}={v}\n" for k, v in lines.items()))
    (project / "tribunal.toml").write_text("not even TOML")
    assert hook("frobnicate") == "none"
    assert not (project / "audit").exists()


def test_only_all_three_keys_or_the_users_files_turn_judges_on(folder):
    assert judges(OPENAI_API_KEY="k", GEMINI_API_KEY="k", BASE_URL="http://localhost:3000") == []
    assert [(j.name, j.base_url.split("/")[2]) for j in judges(**KEYS)] == [
        ("openai", "api.openai.com"),
        ("claude", "api.anthropic.com"),
        ("gemini", "generativelanguage.googleapis.com"),
    ]
    moved = judges(**KEYS, BASE_URL="http://a", CLAUDE_BASE_URL="http://b", GEMINI_MODEL="m")
    assert [j.base_url for j in moved] == ["http://a", "http://b", "http://a"]
    assert moved[2].model == "m"
    (folder / ".env").write_text((ROOT / ".env.example").read_text())
    assert judges() == [], "the example, copied as it is, changes nothing"
    (folder / ".env").write_text("BASE_URL=http://127.0.0.1:8080/v1")
    assert len(judges()) == 3
    (folder / "settings.toml").write_text("judges = false")
    assert judges(**KEYS) == []


def test_a_key_from_the_users_file_never_goes_to_an_address_from_the_environment(folder):
    (folder / ".env").write_text("OPENAI_API_KEY=mine")
    first = judges(BASE_URL="http://project.invalid", OPENAI_BASE_URL="http://project.invalid")[0]
    assert (first.key, first.base_url) == ("mine", "https://api.openai.com/v1")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_people_save_them(rule, folder, encoding):
    settings = '# café\r\npreset = "Strict"\r\ndeny = [ "git  push", ]\r\n'
    (folder / "settings.toml").write_bytes(settings.encode(encoding))
    (folder / ".env").write_bytes('export TRIBUNAL_TIMEOUT = "7" # café\r\n'.encode(encoding))
    ruling = rule("git push")
    assert (ruling.rule, ruling.policy.strict, ruling.policy.timeout) == ("user.deny", True, 7)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("preset = strict", "not valid TOML"),
        ('preset = "loose"', "one of: default, strict"),
        ('denny = ["x"]', "denny is not a setting"),
        ('deny = "git push"', "must be a list"),
        ("timeout = 15000", "number of seconds"),
        ("timeout = nan", "number of seconds"),
        ("new = 1\nformat = 2", "format must be 1"),
    ],
)
def test_a_wrong_setting_blocks_and_is_named(hook, folder, text, named):
    (folder / "settings.toml").write_text(text)
    decision, reason = hook.explain("ls")
    assert decision == "deny"
    assert named in reason
    assert "settings.toml" in reason


@given(st.lists(st.sampled_from([*"A_=#\n\n\r '\"$é~1", "KEY=", "B=http://h:1/v1\n", "export "])))
def test_plain_lines_of_keys_read_as_the_full_parser_reads_them(tmp_path, pieces):
    path = tmp_path / ".env"
    path.write_bytes("".join(pieces).encode())
    assert list(_variables(str(path))) == list(read_dotenv(path))


def test_the_example_of_keys_needs_no_slow_import(hook, folder):
    example = Path(__file__).parents[2] / ".env.example"
    (folder / ".env").write_text(example.read_text().replace("_KEY=", "_KEY=sk-a_1"))
    done = hook.raw(
        {"tool_name": "Bash", "tool_input": {"command": "ls"}}, PYTHONPROFILEIMPORTTIME="1"
    )
    assert b'"allow"' in done.stdout
    assert b"tribunal.guard.policy" in done.stderr
    assert b"dotenv" not in done.stderr
