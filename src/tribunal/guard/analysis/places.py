"""Where a path lands, once `..` and symbolic links are followed."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator, Mapping
from itertools import islice

from tribunal.guard import paths
from tribunal.guard.analysis.marks import ANY, UNKNOWN, exact, opaque

MAX_PATH = 4096
MAX_NAMES = 256
MAX_LOOKED_THROUGH = 50_000
"""Files and folders, in all the searches for secrets that one command leads to."""
MAX_LOOKING_SECONDS = 2
"""So that a slow disk does not run out the hook's own deadline, which would block."""


def _paths(words: str) -> tuple[str, ...]:
    return tuple(f"/{word.lower()}/" for word in words.split())


# Each of these matches whole names, anywhere in a path, in either case.
_CREDENTIALS = _paths("""
    .ssh .gnupg .aws .azure .config/gcloud .config/gh/hosts.yml .config/op .password-store .netrc
    .git-credentials .pgpass .my.cnf .vault-token .local/share/keyrings Library/Keychains .mozilla
    .config/google-chrome .config/chromium Google/Chrome .claude/.credentials.json .codex/auth.json
    .gemini/oauth_creds.json .cargo/credentials.toml .terraform.d/credentials.tfrc.json .electrum
    .bitcoin .ethereum id_rsa id_dsa id_ecdsa id_ed25519 etc/shadow etc/shadow- etc/gshadow
    etc/master.passwd etc/security/opasswd etc/sudoers etc/sudoers.d etc/ssl/private etc/krb5.keytab
    ssh_host_rsa_key ssh_host_ecdsa_key ssh_host_ed25519_key proc/kcore dev/mem dev/kmem
""")
_PUBLIC = (".pub", "/known_hosts", "/.ssh/config", "/.aws/config")
_SECRETS = _paths("""
    .kube .docker/config.json .npmrc .pypirc .envrc .htpasswd .s3cfg .boto .m2/settings.xml
    .gem/credentials .config/rclone .config/hub .claude.json run/secrets .secrets .dev.vars
    credentials.json credentials.yml credentials.yaml token.json wp-config.php kubeconfig
    etc/wireguard etc/kubernetes etc/NetworkManager/system-connections etc/mysql/debian.cnf
    etc/ipsec.secrets etc/letsencrypt/archive etc/rancher
""")
HOME_SECRETS = (".env", *(n[1:-1] for n in _CREDENTIALS + _SECRETS if n.count("/") == 2))
_LAST_NAMES = frozenset(os.path.basename(it[:-1]) for it in _CREDENTIALS + _SECRETS)
_OTHERS_CODE = frozenset({".git", "node_modules", "site-packages", "__pycache__"})
_SECRET_NAME = re.compile(
    r"^\.env(?:[._-]|$)|\.(?:env|pem|key|p12|pfx|jks|keystore|kdbx|ppk|tfstate|tfvars)$"
    r"|^\.\w*_?history$|^(?:secrets?|credentials|service.?account.*)\.(?:json|ya?ml|toml|txt|ini)$"
).search
# Tools keep keys in their own hidden folders under the home folder, and no list names them all.
_TOOL_SECRET = r"/\.[^/]+/(?:[^/]+/){0,2}[\w.-]*(?:credentials?|tokens?|secrets?|auth)(?:\.\w+)?"
_TOOL_SETTINGS = (
    r"/\.[^/]+/(?:[^/]+/){0,2}(?:config|[^/]+\.(?:json|ya?ml|toml|ini|cfg|conf|properties|xml|db))"
)
_SAMPLES = (".example", ".sample", ".template", ".dist", ".defaults")
_HOOK_ENTRIES = _paths(f"""
    {paths.PROJECT_SETTINGS} .claude/settings.json .claude/settings.local.json .codex/hooks.json
    .codex/config.toml .gemini/settings.json .cursor/hooks.json .copilot/hooks .github/hooks
    .copilot/settings.json .github/copilot/settings.json etc/claude-code etc/gemini-cli
    .github/copilot/settings.local.json etc/github-copilot .opencode/plugin .opencode/plugins
    .config/opencode/plugin .config/opencode/plugins .grok/config.toml .grok/disabled-hooks
    managed-settings.json bin/tribunal-guard
""")
_HOOK_FOLDERS = _paths(".claude .codex .gemini .cursor .copilot .opencode .config/opencode")
_STARTUP = _paths("""
    .bashrc .bash_profile .bash_login .bash_logout .profile .zshrc .zshenv .zprofile .zlogin
    .config/fish .config/autostart .config/systemd Library/LaunchAgents .gitconfig .config/git
    .git .husky .mcp.json .vscode/tasks.json .venv/bin node_modules/.bin opencode.json
    opencode.jsonc
""")

# These match from the root.
_SYSTEM = _paths("""
    bin boot dev etc lib lib32 lib64 libx32 nix opt proc run sbin snap sys usr var
    Applications Library System
""")
_PRIVATE = _paths("""
    home Users root etc/passwd etc/passwd- etc/group var/mail var/spool var/backups var/root
    var/log/auth.log var/log/secure var/lib/mysql var/lib/postgresql var/lib/docker var/lib/sss
""")
_VITAL = _paths("""
    home Users root mnt media srv Volumes usr/bin usr/lib usr/lib64 usr/local usr/sbin usr/share
    private var/lib var/log
""")
_TEMP = _paths("tmp var/tmp var/folders dev/shm")
_MACOS_DATA = "/system/volumes/data"
_MACOS_PRIVATE = _paths("private/etc private/tmp private/var")
_STREAMS = _paths(
    "dev/null dev/zero dev/random dev/urandom dev/stdin dev/stdout dev/stderr dev/tty"
)
_DISKS = ("sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "mapper", "md", "dm-", "root")


class Place:
    """A resolved path, and which kind of place it is."""

    def __init__(self, kind: str, path: str) -> None:
        self.kind, self.path = kind, path

    @property
    def folder(self) -> str:
        """The path, or the folder if the path stands for everything in one."""
        path = self.path
        while ANY in os.path.basename(path) and not os.path.basename(path).strip(ANY + "."):
            path = os.path.dirname(path)
        return path


def within(path: str, folder: str) -> bool:
    return (path + "/").startswith(folder.rstrip("/") + "/")


def _usual_name(path: str) -> str:
    """Strip macOS's alias prefixes, such as /private, from a path, in either case."""
    if within(path.lower(), _MACOS_DATA):
        path = path[len(_MACOS_DATA) :]
    return path[len("/private") :] if f"{path.lower()}/".startswith(_MACOS_PRIVATE) else path


class Places:
    """The folders that matter to one request."""

    def __init__(self, cwd: str, workspace: str | None, environment: Mapping[str, str]) -> None:
        self.links: dict[str, str] = {}
        """Symbolic links that the command itself makes."""
        self._secrets: dict[str, list[str]] = {}
        self._names_left = MAX_LOOKED_THROUGH
        self.home = self.resolve(paths.user_home(environment))
        self.cwd = self.resolve(cwd)
        self.data = self.resolve(paths.data_home(environment))
        self.project = self._project(self.resolve(workspace) if workspace else self.cwd)
        self._temp = _TEMP
        temp = self.resolve(environment.get("TMPDIR") or "/tmp")
        if not self.vital(temp):
            self._temp += (temp.lower() + "/",)
        self._own = [self.data, self.resolve(paths.PACKAGE)]
        for variable, names in paths.AGENT_HOMES.items():
            if folder := environment.get(variable):
                self._own += [self.resolve(os.path.join(folder, name)) for name in names]

    def protect(self, path: str) -> None:
        """Count one more file as the guard's own."""
        self._own.append(self.resolve(path))

    def _project(self, start: str) -> str | None:
        folder = start
        while not self.vital(folder):
            if os.path.exists(folder + "/.git"):
                return folder
            folder = os.path.dirname(folder)
        system = (start.lower() + "/").startswith(_paths("etc dev proc sys boot"))
        return None if system or self.vital(start) or start == "/tmp" else start

    def resolve(self, path: str, follow: bool = True) -> str:
        """Resolve an absolute path as the kernel would. `follow` applies to its last name."""
        done, rest, hops = "", path.split("/")[::-1], 0
        if len(path) > MAX_PATH or len(rest) > MAX_NAMES:
            return UNKNOWN
        while rest:
            name = rest.pop()
            if name == "..":
                done = done.rpartition("/")[0]
            elif name not in ("", "."):
                target = self._link(f"{done}/{name}") if follow or rest else None
                if target is None:
                    done += "/" + name
                elif (hops := hops + 1) > 40:
                    return UNKNOWN
                else:
                    done = "" if target.startswith("/") else done
                    rest += target.split("/")[::-1]
        return _usual_name(done) or "/"

    def _link(self, path: str) -> str | None:
        if path in self.links:
            return self.links[path]
        if path.startswith("/proc/") and path.endswith(("/root", "/cwd", "/fd")):
            return "/" if path.endswith("/root") else UNKNOWN
        if path.startswith(("/proc/", "/dev/std", "/dev/fd")) or not exact(path):
            return None  # These would describe the guard's process, not the command's.
        try:
            return os.readlink(path)
        except (OSError, ValueError):
            return None

    def locate(self, path: str, cwd: str, follow: bool = True) -> Place:
        written = path if path.startswith(("/", UNKNOWN)) else f"{cwd}/{path}"
        if opaque(written) or (ANY in written and "\n" in written):
            return Place(self._by_name(written) or "unknown", written)
        real = self.resolve(written, follow)
        kind = self._by_name(real) or self._by_name(os.path.normpath(written))
        if kind == "credential" and self.project and within(real, self.project):
            kind = "secret"  # In a project, such a name is as often a fixture or a template.
        return Place(kind or ("unknown" if opaque(real) else self._by_folder(real)), real)

    def _by_name(self, path: str) -> str | None:
        low = path.lower().replace(ANY, "")
        slashed, name = low + "/", os.path.basename(low)
        if within(low, self.data.lower()):
            return "guard" if name in (paths.SETTINGS, paths.RECORD) else "vault"
        if any(within(low, own.lower()) for own in self._own):
            return "guard"
        if slashed.endswith(_HOOK_FOLDERS) or any(entry in slashed for entry in _HOOK_ENTRIES):
            return "guard"
        if any(entry in slashed for entry in _CREDENTIALS):
            return "startup" if low.endswith(_PUBLIC) else "credential"
        if low.startswith("/proc/") and name in ("environ", "mem"):
            return "credential"
        secret = _SECRET_NAME(name) and not name.endswith(_SAMPLES)
        return "secret" if secret or any(entry in slashed for entry in _SECRETS) else None

    def _by_folder(self, path: str) -> str:
        slashed = path.lower() + "/"
        if slashed.startswith((*_STREAMS, "/dev/fd/")):
            return "stream"
        if slashed.startswith(("/dev/tcp/", "/dev/udp/")):
            return "socket"
        if slashed.startswith("/dev/") and slashed[5:].startswith(_DISKS):
            return "disk"
        mine = "project" if self.project and within(path, self.project) else None
        if not mine and within(path, self.home) and self.home != "/":
            mine = "home"
        if not mine and slashed.startswith(self._temp):
            mine = "temp"
        inside = slashed[len(self.home) : -1] if mine == "home" else ""
        if inside.startswith("/.") and re.fullmatch(_TOOL_SECRET, inside):
            return "secret"
        if mine and any(entry in slashed for entry in _STARTUP):
            return "startup"
        if inside.startswith("/.") and re.fullmatch(_TOOL_SETTINGS, inside):
            return "elsewhere"
        if mine:
            return mine
        if slashed.startswith(_PRIVATE):
            return "private"
        return "system" if path == "/" or slashed.startswith(_SYSTEM) else "elsewhere"

    def vital(self, folder: str) -> bool:
        """Say whether losing this folder means losing a home or the system."""
        low = folder.lower()
        a_home = os.path.dirname(low) in ("/home", "/users") or within(self.home.lower(), low)
        return a_home or f"{low}/" in _SYSTEM or f"{low}/" in _VITAL

    def holds_guard(self, folder: str) -> bool:
        """Say whether the guard's own files lie under this folder."""
        if any(within(own, folder) for own in self._own):
            return True
        return folder.endswith("/.github") and os.path.isdir(folder + "/hooks")

    def shelters(self, folder: str) -> bool:
        """Say whether this folder is on the way to one where credentials are usually kept."""
        if folder != self.data and within(self.data, folder):
            return True
        inside = folder[len(self.home) :].lower() + "/"
        usual = (*_CREDENTIALS, *_SECRETS)
        hidden = within(folder, self.home) and inside.startswith(("/.", "/library/"))
        return hidden and any(entry.startswith(inside) for entry in usual)

    def secrets_in(self, folder: str) -> list[str]:
        """Return the secret files under a folder, by their paths from it.

        Others' code is passed over. If there is too much to look through, the last is `UNKNOWN`.
        """
        if folder not in self._secrets:
            self._secrets[folder] = list(self._find_secrets(folder))
        return self._secrets[folder]

    def _find_secrets(self, folder: str) -> Iterator[str]:
        ahead, deadline = [("", False)], time.monotonic() + MAX_LOOKING_SECONDS
        for inside, suspect in ahead:
            try:
                with os.scandir(f"{folder}/{inside}") as listing:
                    entries = list(islice(listing, self._names_left + 1))
            except (OSError, ValueError):
                continue
            for entry in entries:
                name, path = entry.name.lower(), inside + entry.name
                named = suspect or name in _LAST_NAMES or bool(_SECRET_NAME(name))
                if entry.is_dir(follow_symlinks=False):
                    ahead += [(path + "/", named)] * (name not in _OTHERS_CODE)
                elif named and self._by_name(f"{folder}/{path}") in ("secret", "credential"):
                    yield path
            if len(entries) > self._names_left or time.monotonic() > deadline:
                self._names_left = 0
                yield UNKNOWN
                return
            self._names_left -= len(entries)
