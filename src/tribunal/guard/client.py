"""The hook's process: it hands the agent's request to the resident process, or answers it itself.

This runs before every command, so it imports only what the interpreter has already loaded, and the
C modules under `socket` and `signal`. Messages are `marshal`led: both ends are the same user's.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import marshal
import os
import sys
import time

from tribunal.guard import MAX_INPUT, UNATTENDED, Answer, paths

DEADLINE = 10
"""Seconds for everything but the judges, who have a timeout of their own."""
LONGEST = 80
"""Seconds for the whole call, whatever happens. An agent that gives up lets the command run."""
PATIENCE = 2
"""Seconds after which a silent resident process is given up on."""
HEARING = b"\0"
"""Sent by the resident process, with one byte of seconds, before it asks the judges."""

NO_WINDOWS = "The guard needs Linux or macOS. On Windows, run both it and the agent inside WSL."
_USAGE = """\
Usage: tribunal-guard < REQUEST.json

This is the hook that a coding agent starts before each command. `tribunal guard install` sets it
up, and `tribunal guard check COMMAND` tries it.
"""

_STARTED = time.monotonic()
_PREFIXES = ("TRIBUNAL_", "OPENAI_", "CLAUDE_", "GEMINI_")
_NAMES = ("HOME", "USER", "TMPDIR", "XDG_DATA_HOME", "BASE_URL", "CDPATH", *paths.AGENT_HOMES)


def main() -> None:
    if sys.argv[1:] in (["-h"], ["--help"]):
        _leave((_USAGE, "", 0))
    if sys.platform == "win32":
        _leave(("", NO_WINDOWS + "\n", 2))
    if os.isatty(0):
        _leave(("", _USAGE, 2))
    _signal.signal(_signal.SIGALRM, _overrun)
    _allow(0)
    data = sys.stdin.buffer.read(MAX_INPUT + 1)
    environment = relevant_environment()
    # Gemini CLI waits for the answer to an `ask` for ever, even where it can show no prompt.
    if "GEMINI_SESSION_ID" in environment and not _has_terminal():
        environment[UNATTENDED] = "1"
    try:
        cwd = os.getcwd()
    except OSError:
        cwd = "/"
    answer = None
    if environment.get("TRIBUNAL_GUARD_RESIDENT", "").lower() not in ("0", "false", "no", "off"):
        answer = _from_resident(paths.guard_folder(environment), (data, cwd, environment))
    if answer is None:
        from tribunal.guard.hook import answer_here

        answer = answer_here(data, cwd, environment, _allow)
    _leave(answer)


def relevant_environment() -> dict[str, str]:
    return {n: os.environ[n] for n in os.environ if n.startswith(_PREFIXES) or n in _NAMES}


def _has_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY | os.O_NONBLOCK))
    except OSError:
        return False
    return True


def socket_name() -> str:
    """Return the name of this installation's socket. Each has its own resident process."""
    return f"resident-{int.from_bytes(os.fsencode(paths.PACKAGE)) % 4294967291:08x}.sock"


def _connect(folder: str, name: str) -> _socket.socket:
    """Reach a resident process, but only in a folder that no other user can enter."""
    status = os.stat(folder)
    if status.st_uid != os.getuid():
        raise PermissionError(f"{folder} is another user's")
    if status.st_mode & 0o077:  # The user made it by hand, to put settings in.
        os.chmod(folder, 0o700)
    if os.stat(os.path.join(folder, name)).st_uid != os.getuid():
        raise PermissionError(f"{name} is another user's")
    peer = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
    peer.settimeout(PATIENCE)
    before = os.open(".", os.O_RDONLY)
    try:
        os.chdir(folder)  # A socket's path may be only about a hundred bytes long.
        peer.connect(name)
    except OSError:
        peer.close()
        raise
    finally:
        os.fchdir(before)
        os.close(before)
    return peer


def exchange(folder: str, name: str, message: object) -> bytes:
    peer, received = _connect(folder, name), b""
    try:
        peer.sendall(marshal.dumps(message))  # type: ignore[arg-type]
        peer.shutdown(_socket.SHUT_WR)
        while chunk := peer.recv(2**16):
            received += chunk
            if received[:1] == HEARING and received[1:]:
                _allow(received[1])
                peer.settimeout(received[1] + PATIENCE)
                received = received[2:]
    finally:
        peer.close()
    return received


def _from_resident(folder: str, request: object) -> Answer | None:
    try:
        received = exchange(folder, socket_name(), request)
        answer: Answer = marshal.loads(received)
    except (TimeoutError, PermissionError):
        return None
    except (OSError, EOFError, ValueError):
        _start_resident(folder)
        return None
    return answer


def _start_resident(folder: str) -> None:
    command = [sys.executable, "-E", "-P", "-m", "tribunal.guard.resident", folder]
    streams = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_RDWR, 0) for number in range(3)]
    # Keys and settings come with each request. Only what decides how to reach out is inherited.
    kept = ("HOME", "SSL_CERT_FILE", "SSL_CERT_DIR", "TRIBUNAL_DATABASE_URL")
    environment = {n: v for n, v in os.environ.items() if n in kept or n.lower().endswith("_proxy")}
    try:
        try:
            os.posix_spawn(command[0], command, environment, file_actions=streams, setsid=True)
        except NotImplementedError:  # As in a Python that was built for old systems, like conda's.
            os.posix_spawn(command[0], command, environment, file_actions=streams, setpgroup=0)
    except OSError:
        pass


def _allow(seconds: float) -> None:
    """Set the deadline to this long from now, and the usual allowance on top."""
    left = max(_STARTED + LONGEST - time.monotonic(), 0.001)
    _signal.setitimer(_signal.ITIMER_REAL, min(seconds + DEADLINE, left))


def _overrun(*_: object) -> None:
    _leave(("", "Tribunal's guard ran out of time, so it blocks. Try the command again.\n", 2))


def _leave(answer: Answer) -> None:
    for number, text in enumerate(answer[:2], 1):
        data = str(text).encode(errors="replace")
        while data:
            data = data[os.write(number, data) :]
    os._exit(answer[2])
