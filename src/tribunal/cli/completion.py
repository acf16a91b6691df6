"""Shell completion of the values that Click takes for plain text."""

from contextlib import suppress

import click
from click.shell_completion import CompletionItem
from click.types import StringParamType

from tribunal.errors import InputError

_FILES = ("FILE", "FILE_OR_RUN", "CHECKPOINT")


def offer_values(command: click.Command) -> None:
    """Complete each text parameter by its placeholder: files for a FILE, and ids for a PACK."""
    for parameter in command.params:
        if parameter.type is not click.STRING:
            continue
        if parameter.metavar in _FILES:
            parameter.type = click.Path()
        elif parameter.metavar == "PACK" or "--pack" in parameter.opts:
            parameter.type = _Pack()
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            offer_values(subcommand)


class _Pack(StringParamType):
    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from tribunal.decide.files.library import pack_paths
        from tribunal.settings import load_settings

        ids = []
        with suppress(InputError):  # The command itself will say what is wrong with the settings.
            ids = sorted({path.stem for path in pack_paths(load_settings().home)})
        known = [CompletionItem(name) for name in ids if name.startswith(incomplete)]
        return known or [CompletionItem(incomplete, type="file")]
