"""How a command ends when it cannot go on: one message, an exit code, and no traceback."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from tribunal.errors import InputError, TribunalError

_FIXES = {
    errno.EMFILE: "Raise the limit on open files, or run less at once.",
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "Free some space and try again."),
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EROFS), "Check its permissions, or choose another place."
    ),
}


@contextmanager
def reported() -> Iterator[None]:
    """Exit with 2 for bad usage or input, and with 1 for any other failure that is no bug."""
    try:
        yield
    except UnicodeEncodeError:
        _fail("An argument holds bytes that are not text.", 2)
    except TribunalError as error:
        _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        cause = error.strerror or str(error) or type(error).__name__
        _fail(f"{place}{cause}. {_FIXES.get(error.errno or 0, '')}".rstrip(), 1)


def _fail(message: str, code: int) -> NoReturn:
    from tribunal.cli.output import printable

    with suppress(OSError):
        click.echo(f"Error: {printable(message)}", err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, complain, and change the code.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)
