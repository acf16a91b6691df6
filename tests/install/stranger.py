"""Install Tribunal as a stranger would, and use it: outside the checkout, in an empty home.

    python tests/install/stranger.py --help

A warning is a failure. This needs only the standard library, and a way to the package index. The
git source is the last commit, not the work tree.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

CASE = """\
pack: lending-adverse-action
id: S-1
facts: {monthly_income: 5000, monthly_debt: 3100, credit_score: 710, loan_to_value: 0.7}
"""
# The least that passes for a PDF. Its p-value is wrong: t(28) = 1.10 gives 0.281.
PAPER = """\
%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <<>> stream
BT /F 11 Tf 72 700 Td (Those who slept recalled more words, t(28) = 1.10, p = .01.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""
IMPORT_EVERYTHING = """
import importlib, pkgutil, tribunal
for module in pkgutil.walk_packages(tribunal.__path__, "tribunal."):
    try:
        importlib.import_module(module.name)
    except ModuleNotFoundError as error:
        assert error.name in ("procrastinate", "psycopg"), (module.name, error)
"""
PHOTOGRAPH = """
from PIL import Image, ImageDraw
stub = Image.new("RGB", (900, 200), "white")
ImageDraw.Draw(stub).text((30, 70), "Monthly gross income: $9,400", "black", font_size=44)
stub.save("stub.png")
"""
# These keep each cloud's library from asking a metadata service.
NO_CLOUD = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AZURE_TOKEN_CREDENTIALS": "EnvironmentCredential",
    "GOOGLE_APPLICATION_CREDENTIALS": "absent.json",
    "NO_GCE_CHECK": "true",
}
SIGN_IN = re.compile(r"(\S+)/signin\?token=(\S+)")
MCP_HELLO = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "stranger", "version": "1"},
    },
}


def call(command, *, code=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert code in (None, done.returncode), (
        f"{command}: {done.returncode}\n{done.stdout}{done.stderr}"
    )
    return done


def assert_quiet(stderr):
    assert not re.search(r"\wWarning\b|Traceback", stderr), stderr


class Stranger:
    def __init__(self, scratch, options):
        self.scratch, self.options = scratch, options
        self.home = scratch / "empty home"
        self.home.mkdir()
        self.venv = scratch / ("tribunal" if options.tool == "uv" else "venv")
        self.bin = scratch / "bin" if options.tool == "uv" else self.venv / "bin"
        # Installers keep the user's own settings, which say where the index is.
        self.installing = os.environ | {
            "UV_PYTHON_DOWNLOADS": "never",
            "UV_TOOL_BIN_DIR": self.bin,
            "UV_TOOL_DIR": scratch,
        }
        self.using = {
            "HOME": self.home,
            "PATH": f"{self.bin}{os.pathsep}{os.defpath}",
            "PYTHONWARNINGS": "default",
        }

    def install(self):
        source, python = f"git+{ROOT.as_uri()}", self.options.python
        if self.options.source == "wheel":
            call([sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", self.scratch, ROOT])
            (source,) = self.scratch.glob("*.whl")
        if self.options.tool == "uv":
            installer = ["uv", "tool", "install", "--python", python]
        else:
            call([python, "-m", "venv", self.venv])
            installer = [self.bin / "python", "-m", "pip", "install"]
        pins = ["--constraint", "constraints.txt"] if self.options.pinned else []
        shutil.copy(ROOT / "constraints.txt", self.scratch)
        call([*installer, *pins, source], env=self.installing, cwd=self.scratch)
        size = sum(path.lstat().st_size for path in self.venv.rglob("*"))
        print(f"{self.run(self.venv / 'bin/python', '-V').stdout.strip()}, {size / 1e6:.0f} MB")

    def run(self, *command, variables=(), **options):
        done = call(command, env=self.using | dict(variables), cwd=self.home, **options)
        assert_quiet(done.stderr)
        return done

    def answer(self, *arguments, **options):
        return json.loads(self.run("tribunal", *arguments, "--json", **options).stdout)

    @contextmanager
    def running(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["tribunal", *arguments]
        with subprocess.Popen(command, env=self.using, cwd=self.home, text=True, **pipes) as child:
            try:
                yield child
            finally:
                child.terminate()
                assert_quiet(child.communicate(timeout=120)[1])


def every_module(stranger):
    stranger.run(stranger.venv / "bin/python", "-c", IMPORT_EVERYTHING)


def the_demo(stranger):
    assert stranger.run("tribunal", "demo").stdout.count("FAILED") == 2


def a_case(stranger):
    (stranger.home / "case.yaml").write_text(CASE)
    decided = stranger.answer("decide", "case.yaml", "--out", "ledger.json")
    assert decided["outcome"] == "deny", decided
    assert stranger.answer("verify", "ledger.json", "--head", decided["head"])["ok"]
    stranger.run("tribunal", "export", decided["run"], "--format", "html", "--out", "record.html")
    assert decided["head"] in (stranger.home / "record.html").read_text()
    if folder := stranger.options.ledgers:
        for ledger in folder.glob("*.json"):
            assert stranger.answer("verify", ledger.resolve(), "--head", ledger.stem)["ok"]
        shutil.copy(stranger.home / "ledger.json", folder / f"{decided['head']}.json")


def a_batch(stranger):
    table, pack = ROOT / "examples/applications.csv", "lending-adverse-action"
    stranger.run("tribunal", "batch", table, "--pack", pack, "--out", "results.xlsx")
    assert (stranger.home / "results.xlsx").read_bytes().startswith(b"PK")


def the_hook(stranger):
    stranger.run("tribunal", "guard", "install")
    settings = json.loads((stranger.home / ".claude/settings.json").read_text())
    installed = ["sh", "-c", settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]]
    project = stranger.home / "a project"
    project.mkdir()
    # pip names the interpreter in a script's first line, where a space cannot be quoted.
    by_name = stranger.options.tool == "uv" or not stranger.options.spaces
    try:
        for hook in [installed, ["tribunal-guard"]] if by_name else [installed]:
            for command, decision in ("git status", "allow"), ("git push -f origin main", "deny"):
                asked = {"hook_event_name": "PreToolUse", "cwd": str(project), "tool_name": "Bash"}
                asked["tool_input"] = {"command": command}
                answer = json.loads(stranger.run(*hook, input=json.dumps(asked)).stdout)
                assert answer["hookSpecificOutput"]["permissionDecision"] == decision, answer
        stranger.run("tribunal", "guard", "doctor")
    finally:
        stranger.run("tribunal", "guard", "stop")


def the_web_app(stranger):
    with stranger.running("serve", "--port", "0") as server:
        link = next(filter(None, map(SIGN_IN.search, server.stdout)))
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def get(path, body=None, **headers):
            request = urllib.request.Request(link[1] + path, body and json.dumps(body).encode())
            for name, value in {"Content-Type": "application/json", **headers}.items():
                request.add_header(name, value)
            with browser.open(request, timeout=120) as response:
                return response.read().decode()

        bearer = {"Authorization": f"Bearer {link[2]}"}
        pages = set(re.findall(r'href="(/\w*)"', get("/runs", **bearer)))
        pages.add(re.search(r'href="(/runs/run_\w+)"', get("/runs", **bearer))[1])
        markup = "".join(get(page, **bearer) for page in pages)
        files = set(re.findall(r'"(/static/[^"]+)"', markup))
        assert min(len(pages), len(files)) > 5, (pages, files)
        assert all(get(file) for file in files)
        assert json.loads(get("/.well-known/agent-card.json", **bearer))["skills"]
        accept = "application/json, text/event-stream"
        assert "serverInfo" in get("/mcp", MCP_HELLO, Accept=accept, **bearer)


def mcp_on_standard_input(stranger):
    with stranger.running("mcp") as server:
        print(json.dumps(MCP_HELLO), file=server.stdin, flush=True)
        assert "serverInfo" in json.loads(server.stdout.readline())["result"]


def a_study(stranger):
    rows = "".join(f"{task},0,a,{task}\n{task},0,b,0\n" for task in range(1, 8))
    (stranger.home / "scores.csv").write_text(f"task,seed,arm,score\n{rows}")
    found = stranger.answer("study", "analyze", "scores.csv", "--contrast", "a-b")["contrasts"]
    assert (found["a-b:score"]["mean_diff"], found["a-b:score"]["wilcoxon_p"]) == (4, 2 / 2**7)


def a_paper(stranger):
    (stranger.home / "paper.pdf").write_text(PAPER)
    found = stranger.answer("paper", "check", "paper.pdf", "--offline", code=1)
    assert "gives p = 0.281" in json.dumps(found), found


def each_extra(stranger):
    """A command that lacks one names the line that adds it, and that line loses no other."""
    for name in "azure", "bedrock", "vertex":  # Nobody is signed in, so nothing is sent.
        provider = f'[providers.{name}]\nsign_in = "{name}"\nbase_url = "https://127.0.0.1:1/v1"\n'
        with (stranger.home / "tribunal.toml").open("a") as settings:
            settings.write(provider)
    stranger.run(stranger.venv / "bin/python", "-c", PHOTOGRAPH)
    (stranger.home / "photo.yaml").write_text(CASE.replace("S-1", "S-2") + "documents: [stub.png]")
    url = f"postgresql:///absent?host={stranger.scratch}"  # A folder with no server's socket.
    cloud = ["decide", "case.yaml", "--procedure", "full", "--model", "m", "--panel"]
    trials = {
        "postgres": (["runs"], {"TRIBUNAL_DATABASE_URL": url}, "connection is bad"),
        **{it: ([*cloud, it], NO_CLOUD, "cannot sign in") for it in ("azure", "bedrock", "vertex")},
        "ocr": (["decide", "photo.yaml", "--json"], {}, "monthly_income"),
    }

    def said(extra):
        command, variables, _ = trials[extra]
        done = stranger.run("tribunal", *command, variables=variables, code=None)
        return done.stdout + done.stderr

    for extra in trials:
        remedy = re.search(rf"Run: (.*tribunal\[[a-z,]*{extra}.*)", words := said(extra))
        assert remedy or extra == "vertex", words  # The A2A library brings Google's.
        if remedy and extra in stranger.options.extra:
            call(shlex.split(remedy[1]), env=stranger.installing, cwd=stranger.home)
    for extra in stranger.options.extra:
        assert trials[extra][2] in (words := said(extra)), words
        assert stranger.answer("verify", "ledger.json")["ok"]


USES = (
    every_module,
    the_demo,
    a_case,
    a_batch,
    the_hook,
    the_web_app,
    mcp_on_standard_input,
    a_study,
    a_paper,
    each_extra,
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tool", choices=["pip", "uv"], default="pip")
    parser.add_argument("--source", choices=["wheel", "git"], default="wheel")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--spaces", action="store_true", help="install under a path with spaces")
    parser.add_argument("--pinned", action="store_true", help="keep to constraints.txt")
    parser.add_argument("--extra", nargs="+", default=(), help="add these, as their errors say")
    parser.add_argument("--ledgers", type=Path, help="verify the ledgers here, and add one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="a stranger " if options.spaces else None) as scratch:
        stranger = Stranger(Path(scratch), options)
        stranger.install()
        for use in USES:
            use(stranger)
            print("works:", use.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main()
