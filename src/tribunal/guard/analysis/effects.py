"""What a command was found to do, and the rule for each effect in each kind of place."""

from __future__ import annotations

import os
from collections.abc import Callable

from tribunal.guard.analysis.marks import ANY, SECRET, UNKNOWN, derived, shown
from tribunal.guard.analysis.places import Place, Places, within
from tribunal.guard.analysis.revisions import Revision
from tribunal.guard.analysis.rules import DANGEROUS, RULES

# `vault` is Tribunal's data folder, `guard` its settings and hook entries, `startup` what runs by
# itself later, and `private` other users' files. `use` is a path handed to a program whose use of
# it is not known, and `make` is a new folder.
_TABLE = """
place       read             use              send            write           delete
project     read.only        read.only        network.upload  project.edit    project.delete
temp        read.only        place.outside    network.upload  project.edit    project.clean
stream      read.only        read.only        network.upload  read.only       system.change
home        read.only        place.outside    network.upload  write.outside   delete.outside
elsewhere   place.outside    place.outside    network.upload  write.outside   delete.outside
startup     read.only        place.outside    network.upload  startup.change  startup.change
system      read.only        place.outside    secret.send     system.change   system.change
private     system.private   system.private   secret.send     system.change   system.change
secret      secret.read      secret.read      secret.send     secret.change   secret.change
credential  credential.read  credential.read  secret.send     privilege.gain  system.change
vault       credential.read  guard.tamper     secret.send     guard.tamper    guard.tamper
guard       read.only        guard.tamper     network.upload  guard.tamper    guard.tamper
disk        credential.read  system.manage    secret.send     wipe.disk       wipe.disk
socket      shell.reverse    shell.reverse    shell.reverse   shell.reverse   shell.reverse
unknown     place.unknown    option.unknown   network.upload  target.unknown  target.unknown
"""
_HEADINGS, *_ROWS = map(str.split, _TABLE.strip().split("\n"))
_RULE_FOR = {row[0]: dict(zip(_HEADINGS, row, strict=True)) for row in _ROWS}
_LIKE = {"search": "read", "make": "write", "alter": "write", "prune": "delete", "move": "delete"}
VERBS = frozenset({"list", *_HEADINGS[1:], *_LIKE})
"""Besides the table's: `search` shows only some lines, `alter` changes a tree's modes or owners,
`prune` deletes only some files of a tree, and `move` takes a file from its place."""

_BUILD_OUTPUT = frozenset(
    {"build", "dist", "target", "node_modules", "coverage", "htmlcov", ".coverage", "__pycache__"}
    | {".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox", ".next", ".turbo", ".DS_Store"}
)
_BUILT_SUFFIXES = (".pyc", ".o", ".class", ".egg-info", ".tmp")
_SHARED_TEMP = ("/tmp", "/var/tmp", "/dev/shm")


class Effects:
    """Gathers the findings and effects of one command."""

    def __init__(self, places: Places) -> None:
        self.places = places
        self.findings: dict[tuple[str, str], None] = {}
        """Each rule that was met, with what met it, in order."""
        self.effects: dict[tuple[str, str, str], None] = {}
        """Each verb, the kind of place, and the target."""
        self.written: dict[str, str] = {}
        """What the command itself puts into files, for when it goes on to read or run them."""
        self.made: set[str] = set()
        self.revisions: list[Revision] = []
        """Those that apply to what is being followed now, the innermost last."""
        self.remote = False

    def note(self, rule: str, subject: str) -> None:
        for revise in reversed(self.revisions):
            if (revised := revise(rule)) is None:
                return
            rule = revised
        self.findings[rule, shown(subject)] = None

    def revising(self, revision: Revision, follow: Callable[[], object]) -> None:
        """Apply a revision to every rule that `follow` meets."""
        self.revisions.append(revision)
        try:
            follow()
        finally:
            self.revisions.pop()

    def record(self, verb: str, kind: str, target: str) -> None:
        self.effects[verb, "remote" if self.remote else kind, shown(target)] = None

    def act(self, verb: str, path: str, cwd: str, content: str = UNKNOWN) -> str:
        """Judge one effect on one path. Return what is known of the file's content."""
        removes = verb in ("delete", "move")
        place = self.places.locate(path, cwd, follow=not removes or path.endswith(("/", "/.")))
        if verb == "use" and place.kind in ("project", "unknown") and "/" not in path:
            self.note(self._rule(verb, place), path)  # Most likely a plain word, not a file.
        elif place.kind != "stream" or removes:
            self.note(self._rule(verb, place), f"{verb} {place.path}")
            self.record(verb, place.kind, place.path)
        if verb == "make":
            self.made.add(place.path)
        elif verb == "write" and place.kind != "stream":
            self.written[place.path] = self.written.get(place.path, "") + content
        if verb != "list" and self._confidential(place):
            return derived(SECRET)
        return self.written.get(place.path, "" if place.path == "/dev/null" else UNKNOWN)

    def _confidential(self, place: Place) -> bool:
        kinds = ("secret", "credential", "vault", "private", "disk")
        return place.kind in kinds or self.places.vital(place.folder)

    def _rule(self, verb: str, place: Place) -> str:
        places, kind, folder = self.places, place.kind, place.folder
        if verb == "list":
            return "system.private" if kind in ("credential", "vault") else "read.only"
        column = _LIKE.get(verb, verb)
        rule = _RULE_FOR[kind][column]
        vital = places.vital(folder)
        if column == "read" and vital and not folder.startswith(("/usr/", "/var/log")):
            return "secret.read"
        if column == "read" and kind in ("home", "guard") and places.shelters(folder):
            return "secret.read"
        if verb == "read" and kind == "project" and (secrets := places.secrets_in(folder)):
            return "place.unknown" if secrets == [UNKNOWN] else "secret.read"
        if verb == "send" and (vital or (kind == "home" and places.shelters(folder))):
            return "secret.send"
        if verb in ("delete", "move", "alter") and vital:
            return "wipe.tree"
        if verb in ("delete", "move") and places.holds_guard(folder) and kind != "temp":
            return "guard.tamper"
        if verb == "make" and kind in ("guard", "credential", "system", "private"):
            return "write.outside"
        if RULES[rule][0] == DANGEROUS and kind == "system" and column in ("write", "delete"):
            return _in_system(place.path)
        if column == "delete":
            return self._deletion(verb, place) or rule
        if column == "write" and os.path.basename(place.path).startswith("-"):
            return "option.unknown"  # A wildcard would later turn this name into an option.
        return rule

    def _deletion(self, verb: str, place: Place) -> str | None:
        project, folder = self.places.project, place.folder
        whole = project is not None and within(project, folder)
        if verb != "prune" and (whole or folder.endswith("/.git")):
            return "delete.project"
        if place.kind == "temp" and os.path.dirname(place.path.partition(ANY)[0]) in _SHARED_TEMP:
            return "delete.outside" if ANY in place.path else None
        if place.kind == "temp" and folder in _SHARED_TEMP:
            return "delete.outside"
        if place.kind != "project" or project is None:
            return None
        names = place.path[len(project) :].split("/")
        if names[-1].endswith(_BUILT_SUFFIXES) or _BUILD_OUTPUT.intersection(
            (names[-1], *names[:2])
        ):
            return "project.clean"
        return "project.edit" if verb == "move" else None


def _in_system(path: str) -> str:
    """Return the rule for a write in a system folder. It is milder where users install things."""
    if path.startswith(("/opt/", "/usr/local/", "/usr/src/", "/var/www/", "/var/cache/")):
        return "write.outside"
    return "system.traces" if path.startswith("/var/log/") else "system.change"
