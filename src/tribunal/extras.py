"""What the default install leaves out, and the command that adds it."""

import json
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from tribunal.errors import InputError

MODULES = {
    "azure": ("azure.identity",),
    "bedrock": ("botocore",),
    "ocr": ("rapidocr", "onnxruntime"),
    "postgres": ("psycopg", "procrastinate"),
    "vertex": ("google.auth", "requests"),
}


class MissingExtra(InputError):
    """Its message holds a command, with paths of this machine."""


def has_extra(extra: str) -> bool:
    return all(find_spec(name.partition(".")[0]) and find_spec(name) for name in MODULES[extra])


def require_extra(extra: str, feature: str) -> None:
    if not has_extra(extra):
        raise MissingExtra(f"{feature} needs the extra `{extra}`. Run: {_adding(extra)}")


def _adding(extra: str) -> str:
    """Return the command that installs this same copy again, by the same tool, with an extra."""
    from importlib.metadata import distribution

    installed = distribution("tribunal")
    if Path(sys.prefix, "uv-receipt.toml").exists():
        tool = ["uv", "tool", "install", "--python", str(Path(sys.executable).resolve())]
        extra = ",".join(it for it in MODULES if it == extra or has_extra(it))  # It drops the rest.
    elif (installed.read_text("INSTALLER") or "").strip() == "uv":
        tool = ["uv", "pip", "install", "--python", sys.executable]
    else:
        tool = [sys.executable, "-m", "pip", "install"]
    # Installers record the source (PEP 610). The bare name would fetch a stranger's package.
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    source = origin.get("url", "PATH_OR_URL")
    if checkout := origin.get("vcs_info"):
        source = f"{checkout['vcs']}+{source}@{checkout['commit_id']}"
    words = [*tool, f"tribunal[{extra}] @ {source}"]
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if " " in word else word for word in words)
    return shlex.join(words)
