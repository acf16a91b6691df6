"""Programs that find files, and `xargs`, which hands what they found to another."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from tribunal.guard.analysis.expand import WILDCARD
from tribunal.guard.analysis.invoke import Call
from tribunal.guard.analysis.marks import ANY, UNKNOWN, derived, exact, opaque

_FIND_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_FIND_WRITES = ("-fprint", "-fprint0", "-fprintf", "-fls")
_FIND_NARROWS = r"-(i?(name|path|regex|wholename|lname)|[acm](time|min)|newer\w*|size|empty|user)"
_FIND_VALUED = r"-(m..depth|x?type|perm|group|[ug]id|links|inum|fstype|regextype|samefile|printf)"
_LEADING_WORDS = re.compile(r"(?:\^|\\[b<(]|\()*(?:([\w =:/-]*)(?!\\?[?*{]))?")
_OPTIONAL_GROUP = re.compile(r"\)\\?[?*{]")
_LARGEST_SECRET = 1_000_000
_MOST_SECRETS = 20
"""Any one decides how a command is judged, so not all are followed."""


def find(call: Call) -> None:
    words = call.operands[:]
    while words and re.fullmatch(r"-[HLPEXdsx]|-O[0-9]", words[0]):
        del words[0]
    roots = []
    while words and words[0][:1] not in "-(!":
        roots.append(words.pop(0))
    for root in roots or ["."]:
        call.act("list", root)
        if opaque(root[:1]):
            call.note("option.unknown")
    names: list[str] = []
    narrowed, sure, printed = False, True, ""
    while words:
        word = words.pop(0)
        if word in (*_FIND_RUNS, "-delete"):
            narrow = narrowed and (sure or bool(names))
            found = _found(call, roots or ["."], names if sure else [], narrow)
            if word == "-delete":
                for path in found:
                    call.act("delete", path)
            else:
                words = _find_runs(call, words, found)
                printed += UNKNOWN
        elif word in _FIND_WRITES and words:
            call.act("write", words.pop(0), " ".join(words[:1]) + UNKNOWN)
        elif re.fullmatch(_FIND_NARROWS, word):
            value = words.pop(0) if words and word != "-empty" else ""
            narrowed = narrowed or value != "*"
            names += [value] if word in ("-name", "-iname") else []
        elif re.fullmatch(_FIND_VALUED, word) and words:
            value = words.pop(0)
            printed += UNKNOWN if word == "-printf" else ""
            if word == "-perm" and re.fullmatch(r"[-/+]?(0?[246]000|[ug][=+]s)", value):
                call.note("system.private")  # A hunt for programs that run as root.
        elif word in ("-o", "-or", "!", "-not", ","):
            sure = False
        elif opaque(word) or word == "-files0-from":
            call.note("option.unknown")
    found = _found(call, roots or ["."], names if sure else [], narrowed)
    call.output = "".join(path + "\n" for path in found) + printed
    if not sure and names:
        call.output += "".join(path + "\n" for path in _found(call, roots or ["."], names, True))


def _found(call: Call, roots: list[str], names: list[str], narrowed: bool) -> list[str]:
    """Return paths that stand for what is found. Only a bare wildcard stands for everything."""
    endings = [WILDCARD.sub(ANY, name[:255]) for name in names if name.strip("*.")]
    found = [
        f"{root.rstrip('/')}/{ANY}/{ending}" if ending else f"{root.rstrip('/')}/{ANY}"
        for root in roots
        for ending in endings or [ANY + "_" if narrowed else ""]
    ]
    places = call.effects.places
    for root in roots if endings else []:
        call.shell.spend(20)
        secrets = places.secrets_in(places.locate(root, call.state.cwd).path)
        named = (it for it in secrets if all(_is_named(it, name) for name in names))
        found += [f"{root}/{it}" for it in islice(named, _MOST_SECRETS)]
    if {"-L", "-follow"} & set(call.operands):
        found.append(UNKNOWN)
    return found


def _is_named(path: str, pattern: str) -> bool:
    return fnmatchcase(os.path.basename(path), pattern[:255])


def _find_runs(call: Call, words: list[str], found: list[str]) -> list[str]:
    ends = (at for at, w in enumerate(words) if w == ";" or words[at - 1 : at + 1] == ["{}", "+"])
    end = next(ends, len(words))
    for path in found:
        call.run([word.replace("{}", path) for word in words[:end]])
    return words[end + 1 :]


def xargs(call: Call) -> None:
    files = call.values("-a", "--arg-file")
    given = "".join(call.contents) if files else call.stdin or ""
    marker = "".join(call.values("-I", "-J", "-i", "--replace")[-1:])
    marker = marker or "{}" * call.has("-i", "--replace")
    items = re.split("[\n\0]+" if marker else "[ \t\n\0]+", given.strip())
    items = list(dict.fromkeys(filter(None, items))) or [UNKNOWN] * (bool(marker) or not files)
    if re.search(r"""['"\\]""", given) or (call.has("-d", "--delimiter") and ANY not in given):
        items.append(derived(given))
    at_once = call.values("-P", "--max-procs")
    if any(re.fullmatch(r"\W*(0+|\d{4,})\W*", number) for number in at_once):
        call.note("process.many")
    argv, call.roles = call.operands or ["echo"], ["text*"]
    call.stdin = None
    if marker:
        for item in items:
            call.run([word.replace(marker, item) for word in argv])
    else:
        call.run(argv + items)
    call.output = UNKNOWN


def ls(call: Call) -> None:
    if all(name in ("-1", "-t", "-r", "-d") for name, _, _ in call.reading.options):
        names = [path if ANY in path or call.has("-d") else f"./{ANY}" for path in call.operands]
        call.output = "\n".join(names or [f"./{ANY}"]) + "\n"


def grep(call: Call) -> None:
    """Searching a tree is a plain read, unless it looks for secrets or could print one."""
    patterns = call.values("-e", "--regexp") or call.operands[:1]
    deep = not call.name.endswith("grep") or call.has("-r", "-R", "--recursive", "-d")
    if deep and call.stdin is None and len(call.operands) < len(call.roles):
        call.operands = [*call.operands, "."]
    names_only = call.has("-l", "-L", "--files-with-matches", "--files")
    hidden = call.name.endswith("grep") or call.has("-u", "-.", "--hidden", "--no-ignore")
    fishing = r"(?i)^\W*$|secret|passw|token|api.?key|private.key"
    narrowed = names_only or call.has("--include", "-g", "--glob", "-t")
    if hidden and not narrowed and any(re.search(fishing, pattern) for pattern in patterns):
        call.roles = [role.replace("search", "read") for role in call.roles]
    paths = call.operands[len(call.roles) - 1 :] or ["."]
    if names_only:
        call.output = "".join(f"{p}\n" if ANY in p else f"{p}/{ANY}_\n" for p in paths)
    elif deep:
        all_lines = call.has("-v", "--invert-match", "-f", "--file")
        for path in _secrets_searched(call, paths, hidden):
            call.shell.spend()
            if all_lines or opaque(path) or _may_match(patterns, path):
                call.act("read", path)


def _secrets_searched(call: Call, folders: list[str], hidden: bool) -> Iterator[str]:
    """Yield the secret files under these folders, unless an option skips them."""
    places, only = call.effects.places, call.values("--include")
    files, subfolders = call.values("--exclude"), call.values("--exclude-dir")
    for folder in filter(exact, folders):
        call.shell.spend(20)
        where = places.locate(folder, call.state.cwd).path
        for path in places.secrets_in(where):
            *above, name = path.split("/")
            chosen = not only or any(not exact(it) or _is_named(name, it) for it in only)
            skipped = (
                any(_is_named(name, it) for it in files)
                or any(_is_named(one, it) for one in above for it in subfolders)
                or (not hidden and any(it[0] == "." for it in (*above, name)))
            )
            if opaque(path) or (chosen and not skipped and os.path.isfile(f"{where}/{path}")):
                yield f"{where}/{path}"


def _may_match(patterns: list[str], path: str) -> bool:
    """A pattern cannot match if the file lacks the words that each alternative starts with."""
    try:
        with open(path, errors="replace") as file:
            text = file.read(_LARGEST_SECRET)
    except OSError:
        return False  # Nor can the search read it.
    whole = "|".join(patterns)
    if len(text) == _LARGEST_SECRET or _OPTIONAL_GROUP.search(whole):
        return True
    text = text.lower()
    leads = (_LEADING_WORDS.match(it) for it in re.split(r"[|\n]", whole))
    return bool(text) and any(not it or (it[1] or "").lower() in text for it in leads)
