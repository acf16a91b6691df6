import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tribunal.guard import client, paths


def in_process(hook, **options):
    """Say whether the hook had to load the rules itself."""
    request = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
    done = hook.raw(request, PYTHONPROFILEIMPORTTIME="1", **options)
    assert b'"allow"' in done.stdout
    return b"tribunal.guard.ruling" in done.stderr


def test_it_starts_on_demand_is_private_and_stops_when_told(hook, resident, folder, tribunal):
    folder.chmod(0o755)
    process = resident.start()
    assert not in_process(hook)
    assert in_process(hook, TRIBUNAL_GUARD_RESIDENT="0")
    assert [path for path in (folder, *folder.iterdir()) if path.stat().st_mode & 0o077] == []
    assert tribunal("guard", "stop").stdout == "Stopped.\n"
    resident.until(lambda: resident.gone(process))
    assert "not running" in tribunal("guard", "stop").stdout


def test_it_answers_as_the_hook_does_alone(hook, resident):
    resident.start()
    lines = Path(__file__).with_name("everyday.jsonl").read_text().splitlines()
    for command in [json.loads(line)["command"] for line in lines[::8]] + ["ls\0"]:
        assert hook.explain(command) == hook.explain(command, TRIBUNAL_GUARD_RESIDENT="0")


def test_each_request_brings_its_folder_environment_and_settings(
    hook, resident, folder, scratch_home
):
    process = resident.start()
    assert hook("touch x") == "allow"
    assert hook("touch x", cwd=scratch_home) == "ask"
    assert hook("touch x", TRIBUNAL_GUARD_PRESET="strict") == "none"
    (folder / "settings.toml").write_text('deny = ["touch"]')
    assert hook("touch x") == "deny"
    (folder / "settings.toml").write_text('ask  = ["touch"]')
    assert hook("touch x") == "ask"
    assert resident.ids() == [process]


def test_a_hung_or_killed_one_costs_no_answer(hook, resident):
    process = resident.start()
    os.kill(process, signal.SIGSTOP)
    try:
        assert hook("rm -rf ~") == "deny"
    finally:
        os.kill(process, signal.SIGKILL)
    resident.until(lambda: resident.gone(process))
    assert resident.start() != process


def test_it_ends_when_its_folder_is_removed(resident, folder):
    process = resident.start()
    shutil.rmtree(folder)
    resident.until(lambda: resident.gone(process))
    assert not folder.exists()


def start_by_hand(folder, prelude):
    code = f"{prelude}; from tribunal.guard import resident as r; r.main({str(folder)!r})"
    return subprocess.Popen([sys.executable, "-c", code])


def test_of_several_that_start_together_one_stays(resident, folder):
    with ThreadPoolExecutor(3) as pool:
        started = list(pool.map(lambda _: start_by_hand(folder, "pass"), range(3)))
    resident.until(lambda: sum(p.poll() is None for p in started) == 1 and resident.ids())
    (survivor,) = (process for process in started if process.poll() is None)
    assert resident.ids() == [survivor.pid]
    survivor.terminate()
    survivor.wait()


def test_it_ends_when_idle(folder):
    prelude = "import tribunal.guard.resident as r; r.IDLE_SECONDS = r.TICK_SECONDS = 0.05"
    assert start_by_hand(folder, prelude).wait(60) == 0
    assert not list(folder.glob("*.sock"))


def start_a_copy(folder, tmp_path, tick):
    shutil.copytree(Path(paths.PACKAGE, "guard"), tmp_path / "copy/tribunal/guard")
    for name in ("__init__.py", "errors.py"):
        shutil.copy(Path(paths.PACKAGE, name), tmp_path / "copy/tribunal")
    path = f"import sys; sys.path.insert(0, {str(tmp_path / 'copy')!r})"
    return start_by_hand(
        folder, f"{path}; import tribunal.guard.resident as r; r.TICK_SECONDS = {tick}"
    )


def test_it_makes_way_for_a_new_version(resident, folder, tmp_path):
    process = start_a_copy(folder, tmp_path, tick=600)
    resident.until(resident.ids)
    (socket,) = folder.glob("*.sock")
    request = b"{}", "/", dict(os.environ)
    assert client.exchange(str(folder), socket.name, request)
    (tmp_path / "copy/tribunal/guard/analysis/programs/git.txt").write_text("")
    assert client.exchange(str(folder), socket.name, request) == b""
    assert process.wait(60) == 0


def test_it_ends_unasked_once_its_installation_has_moved(resident, folder, tmp_path):
    process = start_a_copy(folder, tmp_path, tick=0.05)
    resident.until(resident.ids)
    (tmp_path / "copy").rename(tmp_path / "moved")
    assert process.wait(60) == 0
    assert not list(folder.glob("*.sock"))


def test_a_folder_longer_than_any_sockets_path_is_no_obstacle(resident, folder, monkeypatch):
    monkeypatch.setenv("TRIBUNAL_HOME", str(home := folder.parent / ("long" * 40)))
    resident.folder = home / "guard"
    assert resident.start()
