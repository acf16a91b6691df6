"""Putting the command line's advice in a request's terms, and keeping the server's paths out."""

import os
import re

from tribunal.decide.files.library import BUILT_IN
from tribunal.settings import Settings

_COMMANDS = {
    "appeal": "appeal",
    "batches": "list_batches",
    "export": "export_run",
    "log audit": "audit_log",
    "pack list": "list_packs",
    "paper approve": "approve_publish",
    "paper get": "get_paper",
    "paper invite": "invite",
    "paper list": "list_papers",
    "resume": "resume_run",
    "runs": "search_runs",
    "sign": "sign_off",
    "verify": "verify_run",
}
"""The action that does each command's work. The other commands are for the operator's shell."""
_FIELDS = "again|date-order|decimal-mark|head|key|openings|panel|ratios|reason|reference|sheet"
_COMMAND = "|".join(_COMMANDS)
_PHRASES = {
    r"The store at .+? (cannot be used|has been|was written)": r"The store \1",
    r"Give --base-url, or set": "An operator must set",
    r"Name a model with --model": "An operator must name a model in TRIBUNAL_MODEL",
    r"; pass one with --head": "",
    r"--set (\w+)=": r"fields[\1]=",
    r"--set\b": "fields",
    r"--column (\w+)=": r"columns[\1]=",
    r"--column\b": "columns",
    r"--format (\w+)": r"format=\1",
}


def for_requests(text: str) -> str:
    """Name fields where a message names flags, and actions where it names commands."""
    for command in (rf"`tribunal ({_COMMAND})\b[^`]*`", rf"(?<=with: )tribunal ({_COMMAND}) .*"):
        text = re.sub(command, lambda it: f"`{_COMMANDS[it[1]]}`", text)
    for pattern, instead in _PHRASES.items():
        text = re.sub(pattern, instead, text)
    return re.sub(rf"(?<![\w'-])--({_FIELDS})(?![\w-])", lambda it: _camel(it[1]), text)


def without_folders(text: str, settings: Settings) -> str:
    """Name a pack or a file of settings from the installation's folder, and not from the root."""
    for folder in (settings.home, BUILT_IN.parent):
        text = text.replace(f"{folder}{os.sep}", "") if folder.is_absolute() else text
    return text


def _camel(flag: str) -> str:
    return re.sub(r"-(\w)", lambda it: it[1].upper(), flag)
