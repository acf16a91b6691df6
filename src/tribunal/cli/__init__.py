"""The `tribunal` command. Commands are thin: they parse, call one action, and print."""

import gc
import io
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from tribunal.cli.failures import reported

if TYPE_CHECKING:
    from pathlib import Path

    from click.shell_completion import CompletionItem

# Each command's place and summary. Help and completion list them from here, importing none.
_BY_HEADING = {
    "Deciding cases": {
        "demo": (
            "cases.demo:demo",
            "See a case go from documents to a letter, and forgeries fail.",
        ),
        "decide": ("cases.decide:decide", "Decide one case."),
        "batch": ("batches.command:batch", "Decide every row of a table."),
        "batches": ("batches.stored:batches", "List past batches."),
        "report": ("batches.stored:report", "Write a batch's report, with charts."),
        "compare": ("batches.stored:compare", "Show which cases change between two batches."),
        "backtest": ("batches.stored:backtest", "Try a changed pack on past cases."),
        "pack": ("cases.pack:pack", "Write, read and try policy packs."),
        "panel": ("cases.panel:panel", "Show which seats are available, and why not."),
    },
    "Acting on a case": {
        "case": ("cases.case:case", "List cases, and show what stands for one."),
        "runs": ("records.runs:runs", "List past runs."),
        "show": ("records.runs:show", "Explain a past run."),
        "docket": ("cases.docket:docket", "List the cases that wait for a person."),
        "confirm": ("cases.decide:confirm", "Settle the facts that a waiting case asks about."),
        "sign": ("cases.docket:sign", "Record a person's decision on a waiting case."),
        "letter": ("cases.letter:letter", "Preview letters, write many, and record their sending."),
        "appeal": ("cases.decide:appeal", "Hear a case again, with a statement and new evidence."),
        "intervene": ("cases.control:intervene", "Object, ask, affirm or veto during a run."),
        "resume": ("cases.control:resume", "Finish a run that was paused or cut off."),
        "cancel": ("cases.control:cancel", "End a run without a verdict."),
    },
    "Auditing": {
        "verify": ("records.verify:verify", "Check a record and recount it."),
        "export": ("records.export:export", "Write a run's record to a file."),
        "period": ("records.period:period", "Export a period for an examiner."),
        "key": ("records.log:key", "Print this installation's verifier key."),
        "log": ("records.log:log", "Checkpoint, anchor, prove and audit the signed log."),
        "schema": ("records.export:schema", "Print the JSON Schema of a procedure's ledgers."),
    },
    "Agents, papers and studies": {
        "guard": ("guard.command:guard", "Guard a coding agent's shell commands."),
        "paper": ("papers.command:paper", "Check, review and write papers."),
        "study": ("studies.command:study", "Register, run and analyse an experiment on the panel."),
    },
    "Running a service": {
        "serve": ("service.serve:serve", "Run the web app and the HTTP, MCP and A2A service."),
        "mcp": ("service.serve:mcp", "Serve MCP on standard input and output."),
        "token": ("access.token:token", "Issue, list and revoke credentials."),
        "call": ("service.call:call", "Perform any action of the service, with JSON in and out."),
        "worker": ("service.worker:worker", "Carry out queued runs."),
        "store": ("service.store:store", "Back up, restore or move the store."),
        "erase": ("records.erase:erase", "Remove a run's content for good."),
    },
}
COMMANDS = {name: entry for group in _BY_HEADING.values() for name, entry in group.items()}


def _load(place: str) -> click.Command:
    module, _, name = f"{__name__}.{place}".partition(":")
    if module not in sys.modules:
        # What is imported lives until exit. Searching it for garbage takes a sixth of a start.
        gc.disable()
        try:
            import_module(module)
        finally:
            gc.freeze()
            gc.enable()
    command: click.Command = getattr(sys.modules[module], name)
    return command


def _own_files() -> "dict[Path, str]":
    from tribunal.actions.own_files import own_files
    from tribunal.settings import load_settings

    return own_files(load_settings())


class _Commands(click.Group):
    """Its `commands` are only names and summaries, from which Click mends a misspelt name."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command = _load(COMMANDS[cmd_name][0])
        if ctx.resilient_parsing:
            from tribunal.cli.completion import offer_values

            offer_values(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, group in _BY_HEADING.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, (_, text) in group.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        summaries = click.Group(commands=self.commands, params=self.params)
        return summaries.shell_complete(
            click.Context(summaries, **self.context_settings), incomplete
        )

    def main(self, *args: Any, **kwargs: Any) -> Any:
        with reported():  # Click itself ends in silence when a pipe is closed, as by `head`.
            return super().main(*args, **kwargs)


@click.group(
    "tribunal",
    cls=_Commands,
    commands=[click.Command(name, short_help=text) for name, (_, text) in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tribunal")
def main() -> None:
    """Due process for AI decisions: seats speak, rules decide, and anyone can recount."""
    from tribunal.intake.protected import protecting

    click.get_current_context().with_resource(protecting(_own_files))
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name must not crash a terminal that lacks it.
        sys.stdout.reconfigure(errors="backslashreplace")
