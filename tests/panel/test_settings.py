import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tests.panel.asking import KEY, configure
from tribunal.errors import InputError
from tribunal.panel.choice import PanelChoice, default_choice
from tribunal.settings import load_settings


class Judge(msgspec.Struct):
    model: str


class Guard(msgspec.Struct):
    timeout: float = 5
    strict: bool = False
    judges: list[Judge] | None = None


def configure_home(text):
    home = Path(os.environ["TRIBUNAL_HOME"])
    home.mkdir()
    (home / "tribunal.toml").write_text(text)
    return home / "tribunal.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "OPENAI_API_KEY=%s",
        "export OPENAI_API_KEY='%s'\r\n# café\r\n",
        '  OPENAI_API_KEY = "%s"  # mine\nnot a setting at all\n',
        "OPENAI_API_KEY=old\rOPENAI_API_KEY=%s \r",
    ],
)
def test_a_dotenv_reads_the_same_however_it_was_saved(text, encoding):
    Path(".env").write_bytes((text % "a$b${c}#d").encode(encoding))
    assert load_settings().variable("OPENAI_API_KEY") == "a$b${c}#d"


def test_a_broken_line_of_ours_is_named_without_its_value():
    Path(".env").write_text(f'A=1\n\nOPENAI_API_KEY="{KEY}\n')
    with pytest.raises(InputError, match=r"\.env, line 3: write OPENAI_API_KEY=value") as caught:
        load_settings()
    assert KEY not in str(caught.value)


def test_a_virtual_environment_called_dotenv_is_ignored():
    Path(".env").mkdir()
    assert default_choice(load_settings()).is_rules


def test_the_nearest_setting_wins(monkeypatch):
    configure_home('panel = "home"')
    assert load_settings().panel == "home"
    configure('panel = "folder"')
    assert load_settings().panel == "folder"
    Path(".env").write_text("TRIBUNAL_PANEL=dotenv")
    assert load_settings().panel == "dotenv"
    monkeypatch.setenv("TRIBUNAL_PANEL", "environment")
    assert default_choice(load_settings()) == PanelChoice("environment")


def test_a_dotenv_may_move_the_home(monkeypatch, scratch_home):
    monkeypatch.delenv("TRIBUNAL_HOME")
    Path(".env").write_text(
        f"TRIBUNAL_HOME=~/cases\nTRIBUNAL_DATABASE_URL=postgresql://u:{KEY}@h/d"
    )
    settings = load_settings()
    assert (settings.home, KEY in settings.database_url) == (scratch_home / "cases", True)
    assert KEY not in repr(settings)
    assert load_settings(Path("elsewhere")).database_url is None


def test_a_section_joins_both_files_and_a_mistake_names_its_own():
    assert load_settings().section("papers", Guard) == Guard()
    home = configure_home("[papers]\ntimeout = 1\nstrict = true")
    configure("[papers]\ntimeout = 2")
    assert load_settings().section("papers", Guard) == Guard(2, True)
    home.write_text('[papers]\nstrict = "yes"')
    with pytest.raises(InputError) as caught:
        load_settings().section("papers", Guard)
    assert str(caught.value) == f"{home}: papers.strict: Expected `bool`, got `str`."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[pappers]", "pappers is not a setting. Did you mean 'papers'"),
        ("format = 2\n[novelty]", "settings of format 1, not 2. Upgrade"),
        ('format = "1"', "settings of format 1, not '1'"),
        ("format = 1\n[novelty]", "novelty is not a setting"),
        ("papers = 1", r"papers must be a table"),
        ("[panel]\nx = 1", r"panel must be a name"),
        ("[papers]\ntimout = 1", "papers.timout is not a setting. Did you mean 'timeout'"),
        ('[[papers.judges]]\nmodel = "m"\nkey = 1', r"papers.judges\[0\].key is not a setting"),
        ("[[papers.judges]]\nmodel = 1", r"papers.judges\[0\].model: Expected `str`"),
        ("[papers]\ntimeout = ", "not valid TOML"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 1_000_001, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_the_file_and_the_key(text, message):
    configure(text)
    with pytest.raises(InputError, match=rf"^tribunal\.toml.*{message}"):
        load_settings().section("papers", Guard)


def test_a_choice_is_stored_and_read_back():
    choice = PanelChoice("local", "http://127.0.0.1:1/v1", "m", timeout=2.5)
    assert msgspec.json.decode(msgspec.json.encode(choice), type=PanelChoice) == choice


@pytest.mark.parametrize(
    "url",
    ["http://u:%s@h/v1", "http://%s@h", "http://h/v1?key=%s", "h:80/%s", "http://h:%s", "ftp://%s"],
)
def test_an_address_that_could_hold_a_key_is_refused_and_not_repeated(url):
    with pytest.raises(InputError, match="--base-url") as caught:
        PanelChoice("local", url % KEY)
    assert KEY not in str(caught.value)


def test_choosing_a_panel_imports_nothing_heavy():
    code = "import sys, tribunal.cli.panel_options; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tribunal.settings" in loaded
    assert not {"aiohttp", "asyncio", "genai_prices", "dotenv", "sqlalchemy"} & set(loaded)
