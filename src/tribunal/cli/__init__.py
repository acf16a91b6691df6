"""The `tribunal` command. Commands are thin: they parse, call one action, and print."""

import io
import sys
from pkgutil import resolve_name

import click

from tribunal.errors import InputError, TribunalError

# Each command's place and summary. `--help` reads only this table, so it imports none of them.
COMMANDS = {
    "demo": ("demo:demo", "Decide a case, verify it, and watch two forgeries fail."),
    "decide": ("decide:decide", "Decide one case."),
    "batch": ("batch.command:batch", "Decide every row of a table."),
    "batches": ("batch.stored:batches", "List past batches."),
    "report": ("batch.stored:report", "Write a batch's report, with charts."),
    "compare": ("batch.stored:compare", "Show which cases change between two batches."),
    "verify": ("verify:verify", "Check a record and recount it."),
    "runs": ("runs:runs", "List past runs."),
    "show": ("runs:show", "Explain a past run."),
    "export": ("export:export", "Write a run's record to a file."),
    "pack": ("pack:pack", "Write, read and try policy packs."),
    "panel": ("panel:panel", "Show which seats are available, and why not."),
    "resume": ("control:resume", "Finish a run that was paused or cut off."),
    "cancel": ("control:cancel", "End a run without a verdict."),
    "intervene": ("control:intervene", "Object, ask, affirm or veto during a run."),
    "docket": ("docket:docket", "List the cases that wait for a person."),
    "sign": ("docket:sign", "Record a person's decision on a waiting case."),
    "appeal": ("decide:appeal", "Hear a case again, with a statement and new evidence."),
    "schema": ("export:schema", "Print the JSON Schema of a procedure's ledgers."),
    "key": ("log:key", "Print this installation's verifier key."),
    "log": ("log:log", "Checkpoint, anchor, prove and audit the signed log."),
    "erase": ("erase:erase", "Remove a run's content for good."),
    "guard": ("guard:guard", "Guard a coding agent's shell commands."),
    "paper": ("paper.command:paper", "Check, review and write papers."),
    "study": ("study.command:study", "Register, run and analyse an experiment on the panel."),
    "serve": ("serve:serve", "Run the web app and the HTTP, MCP and A2A service."),
    "mcp": ("mcp:mcp", "Serve MCP on standard input and output."),
    "token": ("token:token", "Issue, list and revoke credentials."),
    "call": ("call:call", "Perform any action of the service, with JSON in and out."),
    "worker": ("worker:worker", "Carry out queued runs."),
    "store": ("store:store", "Back up, restore or move the store."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        place = COMMANDS.get(cmd_name)
        return resolve_name(f"{__name__}.{place[0]}") if place else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UnicodeEncodeError:
            raise click.UsageError("An argument holds bytes that are not text.") from None
        except TribunalError as error:
            from tribunal.cli.output import printable

            click.echo(f"Error: {printable(str(error))}", err=True)
            sys.exit(2 if isinstance(error, InputError) else 1)


@click.group("tribunal", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tribunal")
def main() -> None:
    """Due process for AI decisions: seats speak, rules decide, and anyone can recount."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name must not crash a terminal that lacks it.
        sys.stdout.reconfigure(errors="backslashreplace")
