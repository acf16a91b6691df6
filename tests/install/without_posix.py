"""Import all of Tribunal where what Windows lacks is gone, then run each command given as JSON."""

import asyncio
import importlib
import json
import pkgutil
import socket
import sys
from functools import partial

import prometheus_client

MODULES = "fcntl grp pty pwd resource termios tty"
ATTRIBUTES = {
    "os": "fchdir fork getegid geteuid getgid getpgid getuid killpg O_CLOEXEC O_DIRECTORY"
    " O_NOFOLLOW O_NONBLOCK posix_spawn pread pwrite sched_getaffinity setsid uname",
    "signal _signal": "alarm ITIMER_REAL setitimer SIGALRM SIGHUP SIGKILL SIGPIPE SIGUSR1",
    "socket _socket": "AF_UNIX",
    "asyncio": "open_unix_connection start_unix_server",
}


def import_tribunal():
    for name in [name for name in sys.modules if name.partition(".")[0] == "tribunal"]:
        del sys.modules[name]
    for module in pkgutil.walk_packages(importlib.import_module("tribunal").__path__, "tribunal."):
        importlib.import_module(module.name)


def unsupported(*_):
    raise NotImplementedError


if __name__ == "__main__":
    import_tribunal()  # Libraries choose by `sys.platform`, so they are loaded while all is there.
    socket.socketpair = partial(socket.socketpair, socket.AF_UNIX)  # Windows has one of its own.
    sys.modules.update(dict.fromkeys(MODULES.split()))
    for modules, names in ATTRIBUTES.items():
        for module in modules.split():
            for name in names.split():
                vars(importlib.import_module(module)).pop(name, None)
    asyncio.SelectorEventLoop.add_signal_handler = unsupported
    prometheus_client.REGISTRY.register = lambda _: None  # It refuses to see a metric twice.
    import_tribunal()
    codes = []
    for arguments in json.loads(sys.argv[1]):
        try:
            sys.modules["tribunal.cli"].main(arguments)
        except SystemExit as ending:
            codes.append(ending.code)
    print(codes)
